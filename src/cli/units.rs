//! Times and sizes, as people read them.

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
