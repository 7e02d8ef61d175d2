//! Telling a title above a grid from one row too many. A line that could be a row is never skipped.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::labels;
use super::source::{Source, is_number};
use super::symbols::{is_gap, is_mark};
use super::words::{self, Row};
use crate::puzzle::solution::Figure;

/// Whether the first of these lines, of which there are at least two, is a title.
pub fn is_first(source: Source, lines: &[&str]) -> bool {
    let (first, below) = (lines[0], &lines[1..]);
    let words = Row::new(source, first).filled().collect_vec();
    let is_size = || {
        let sides = [source.rows(), source.columns()].map(|side| side.to_string());
        let numbers = first.split(|c| words::is_padding(c) || c == 'x').filter(|word| !word.is_empty());
        (1..=2).contains(&numbers.clone().count()) && numbers.zip(&sides).all(|(found, side)| found == side)
    };
    if words.is_empty() || (is_size() && words.len() != source.columns()) {
        return !words.is_empty();
    }
    if labels::follow_on(lines) && words.len() > source.columns() {
        return false;
    }
    match source.figure {
        Figure::Pieces { .. } => heads_placement(source, &words, below),
        Figure::Tour { .. } => words.iter().any(|word| !is_number(word) && !is_gap(word)),
        Figure::Regions => heads_regions(source, first, words.len(), below),
    }
}

/// A row has only marks, and at most one that the other rows lack.
fn heads_placement(source: Source, words: &[&str], below: &[&str]) -> bool {
    let known: FxHashSet<String> =
        below.iter().flat_map(|line| words::symbols(line)).map(str::to_lowercase).collect();
    let strangers = words.iter().filter(|word| !is_gap(word) && !known.contains(&word.to_lowercase()));
    let is_letter = words.len() == 1 && source.columns() > 1;
    let is_on_cell = |word: &str| is_mark(word) || (source.is_army() && is_number(word));
    words.iter().any(|word| !is_on_cell(word)) || strangers.unique().count() >= if is_letter { 1 } else { 2 }
}

/// Any letters may be a row, so a title must show itself by its width, its spelling or its spacing.
fn heads_regions(source: Source, first: &str, width: usize, below: &[&str]) -> bool {
    let has_both_cases = |line: &&str| line.contains(char::is_uppercase) && line.contains(char::is_lowercase);
    let is_capitalised = has_both_cases(&first) && !below.iter().any(has_both_cases);
    let is_long = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let is_spelt_out =
        words::chunks(first).any(is_long) && !below.iter().flat_map(|line| words::chunks(line)).any(is_long);
    let has_own_width = width != source.columns() && width != Row::new(source, below[0]).filled().count();
    let is_varied = words::symbols(first).unique().count() > 2;
    is_capitalised || is_spelt_out || first.contains(':') || (has_own_width && is_varied)
}
