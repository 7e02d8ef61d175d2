//! Times and sizes, as people write and read them.

use std::time::Duration;

const TIMES: [(&str, f64); 8] = [
    ("", 1.0),
    ("ms", 1e-3),
    ("s", 1.0),
    ("sec", 1.0),
    ("m", 60.0),
    ("min", 60.0),
    ("h", 3600.0),
    ("d", 86400.0),
];

fn split(word: &str) -> Option<(f64, String)> {
    let word = word.trim().to_lowercase();
    let (number, unit) = word.split_at(word.find(|c: char| c.is_alphabetic()).unwrap_or(word.len()));
    Some((number.trim().parse().ok().filter(|&number: &f64| number > 0.0)?, unit.to_owned()))
}

pub fn parse_duration(word: &str) -> Result<Duration, String> {
    let seconds =
        split(word).and_then(|(number, unit)| Some(number * TIMES.iter().find(|entry| entry.0 == unit)?.1));
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("write a time such as 90s, 5m or 2h".into())
}

pub fn parse_bytes(word: &str) -> Result<u64, String> {
    let bytes = split(word).and_then(|(number, unit)| {
        let prefix = unit.trim_end_matches('b').trim_end_matches('i');
        Some(
            number * 1024f64.powi(["", "k", "m", "g", "t"].iter().position(|&known| known == prefix)? as i32),
        )
    });
    bytes.map(|bytes| bytes as u64).ok_or("write a size such as 500M or 8G".into())
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..10.0 => format!("{seconds:.2} s"),
        ..200.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        ..2e5 => format!("{:.1} hours", seconds / 3600.0),
        ..1e8 => format!("{:.0} days", seconds / 86400.0),
        _ => format!("{:.0e} years", seconds / 3.156e7),
    }
}

pub fn size(bytes: f64) -> String {
    match bytes / f64::from(1 << 20) {
        megabytes @ ..1024.0 => format!("{megabytes:.0} MB"),
        megabytes @ ..1e7 => format!("{:.1} GB", megabytes / 1024.0),
        megabytes => format!("{:.0e} GB", megabytes / 1024.0),
    }
}
