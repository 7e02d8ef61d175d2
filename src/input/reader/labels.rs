//! The letters and numbers around a grid.

use super::line::{self, regex};
use crate::board::Frame;

/// A way to name some lines, in the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Series {
    /// Only 0 and 1, which are far more often fields.
    Bits,
    Letters,
    Rising,
    Falling,
}

fn series(labels: &[&str]) -> Option<Series> {
    let rising = |first: usize| (first..first + labels.len()).map(|number| number.to_string());
    let letters = || (0..labels.len() as i32).map(Frame::column_name);
    let lower = || labels.iter().map(|label| label.to_ascii_lowercase());
    match labels {
        ["0" | "1"] | ["0", "1"] | ["1", "0"] => Some(Series::Bits),
        _ if lower().eq(letters()) || lower().eq(letters().rev()) => Some(Series::Letters),
        _ if lower().eq(rising(0)) || lower().eq(rising(1)) => Some(Series::Rising),
        _ => (lower().eq(rising(0).rev()) || lower().eq(rising(1).rev())).then_some(Series::Falling),
    }
}

/// How a line names the columns, if it does.
pub fn across(line: &str, columns: Option<usize>) -> Option<Series> {
    let is_packed = line::words(line).count() == 1;
    let labels: Vec<_> = if is_packed { line::symbols(line).collect() } else { line::words(line).collect() };
    let fits = labels.len() > 1 && columns.is_none_or(|columns| columns == labels.len());
    series(&labels).filter(|&series| fits && matches!(series, Series::Letters | Series::Rising))
}

/// Takes the names of the columns from above and below, but leaves `least` lines.
pub fn strip_columns(lines: &mut Vec<&str>, least: usize, columns: Option<usize>) -> Option<Series> {
    let is_filled = |line: &&str| line::width(line) > 0;
    let mut found = None;
    for from_top in [true, false] {
        let end = if from_top { lines.iter().position(is_filled) } else { lines.iter().rposition(is_filled) };
        if let Some(end) = end
            && lines.len() > least
            && let Some(series) = across(lines[end], columns)
        {
            lines.remove(end);
            found = Some(series);
        }
    }
    found
}

/// Takes the names of the rows from both sides. Fields may happen to count up too, so `are_labels` is asked.
pub fn strip_rows(lines: &mut [&str], are_labels: impl Fn(Series, &[&str]) -> bool) -> Option<Series> {
    let mut found = None;
    for split in [split_left, split_right] {
        let (labels, rests): (Vec<_>, Vec<_>) = lines.iter().map(|line| split(line)).unzip();
        if let Some(series) = series(&labels).filter(|&series| are_labels(series, lines)) {
            lines.copy_from_slice(&rests);
            found = Some(series);
        }
    }
    found
}

/// The label, and the rest after the one separator that follows it.
fn split_left(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(|c| line::is_padding(c) || line::is_bar(c));
    let parts = regex!(r#"^(\d{1,8}|[[:alpha:]]{1,5})"?[\t,;: ]?"#).captures(line);
    parts.map(|parts| parts.extract()).map_or(("", line), |(start, [label])| (label, &line[start.len()..]))
}

fn split_right(line: &str) -> (&str, &str) {
    let line = line.trim_end_matches(|c| line::is_padding(c) || line::is_bar(c));
    let rest = line.trim_end_matches(|c: char| c.is_ascii_digit());
    (&line[rest.len()..], rest)
}
