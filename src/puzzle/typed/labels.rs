//! The letters and numbers around a grid.

use itertools::Itertools;

use super::source::Source;
use super::words::{self, Row, is_padding};
use crate::board::Frame;
use crate::error::{Result, refuse};
use crate::puzzle::solution::Figure;

/// A way to name some lines, in the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Series {
    Letters,
    Rising { from: usize },
    Falling { to: usize },
}

const SERIES: [Series; 5] = [
    Series::Falling { to: 1 },
    Series::Rising { from: 1 },
    Series::Rising { from: 0 },
    Series::Falling { to: 0 },
    Series::Letters,
];

impl Series {
    fn of(labels: &[&str]) -> Option<Series> {
        let label = |series: Series, index: usize| match series {
            Series::Letters => Frame::column_name(index as i32),
            Series::Rising { from } => (from + index).to_string(),
            Series::Falling { to } => (to + labels.len() - 1 - index).to_string(),
        };
        let names = |&series: &Series| {
            labels.iter().enumerate().all(|(index, found)| found.eq_ignore_ascii_case(&label(series, index)))
        };
        SERIES.into_iter().find(names)
    }
}

/// How the columns were labelled, if they were.
pub struct Labels(Option<Series>);

impl Labels {
    pub fn heads_columns(source: Source, line: &str) -> bool {
        column_series(source, line).is_some()
    }

    /// Takes the labels from above and below a grid that has lines to spare.
    pub fn strip_columns(source: Source, lines: &mut Vec<&str>) -> Labels {
        let (mut found, filled) = (None, |line: &&str| words::chunks(line).next().is_some());
        for from_top in [true, false] {
            let end = if from_top { lines.iter().position(filled) } else { lines.iter().rposition(filled) };
            if let Some(end) = end.filter(|_| lines.len() > source.rows())
                && let Some(series) = column_series(source, lines[end])
            {
                lines.remove(end);
                found = Some(series);
            }
        }
        Labels(found)
    }

    /// Takes the labels from both sides of the rows. Returns whether they turn the board upside down.
    pub fn strip_rows(&self, source: Source, lines: &mut [&str]) -> Result<bool> {
        let left = self.strip_side(source, lines, split_left);
        let series = self.strip_side(source, lines, split_right).or(left);
        // Where the labels are of the same sort as the cells, a line of them could be one row too many.
        let could_be_row = match source.figure {
            Figure::Pieces { .. } if !source.is_army() => false,
            Figure::Pieces { .. } | Figure::Tour { .. } => {
                self.0.is_some_and(|series| series != Series::Letters)
            }
            Figure::Regions => self.0.is_some(),
        };
        if could_be_row && series.is_none() {
            refuse!("one line may be labels or a row too many; label the rows as well, or delete it");
        }
        Ok(self.0 == Some(Series::Letters) && series == Some(Series::Rising { from: 1 }))
    }

    fn strip_side<'a>(
        &self,
        source: Source,
        lines: &mut [&'a str],
        split: fn(&'a str) -> (&'a str, &'a str),
    ) -> Option<Series> {
        let (labels, rests): (Vec<_>, Vec<_>) = lines.iter().map(|line| split(line)).unzip();
        let series = Series::of(&labels)?;
        // The first column of a tour, a tiling or an army may happen to count up, but then there is none to spare.
        let is_spare = match (source.is_placement() && !source.is_army(), series) {
            (true, Series::Falling { .. } | Series::Rising { .. }) if lines.len() > 2 => true,
            (_, Series::Letters) if self.0.is_none() => false,
            _ => lines.iter().any(|line| Row::new(source, line).filled().count() > source.columns()),
        };
        is_spare.then(|| lines.copy_from_slice(&rests)).map(|()| series)
    }
}

/// Whether the first lines count up or down at the same end, as labelled rows do.
pub fn follow_on(lines: &[&str]) -> bool {
    [split_left, split_right].into_iter().any(|split| {
        let numbers = lines.iter().take(3).map(|line| split(line).0.parse::<i32>().ok().map(i64::from));
        let mut steps = numbers.tuple_windows().map(|(upper, lower)| Some(lower? - upper?));
        matches!(steps.all_equal_value(), Ok(Some(1 | -1)))
    })
}

fn column_series(source: Source, line: &str) -> Option<Series> {
    let labels = words::chunks(line).collect_vec();
    let labels = if labels.len() == 1 { words::symbols(line).collect() } else { labels };
    let series = Series::of(&labels).filter(|_| labels.len() == source.columns() && labels.len() > 1)?;
    // In a placement 0 and 1 are marks.
    let is_bits = source.is_placement() && labels.iter().all(|label| ["0", "1"].contains(label));
    (!matches!(series, Series::Falling { .. }) && !is_bits).then_some(series)
}

/// The label, and the rest after the one separator that follows it.
fn split_left(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(is_padding);
    let is_digits = line.starts_with(|c: char| c.is_ascii_digit());
    let goes_on = |c: char| if is_digits { c.is_ascii_digit() } else { c.is_ascii_alphabetic() };
    let (label, rest) = line.split_at(line.len() - line.trim_start_matches(goes_on).len());
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    (label, rest.strip_prefix(['\t', ',', ';', ':', ' ']).unwrap_or(rest))
}

fn split_right(line: &str) -> (&str, &str) {
    let line = line.trim_end_matches(is_padding);
    let rest = line.trim_end_matches(|c: char| c.is_ascii_digit());
    (&line[rest.len()..], rest)
}
