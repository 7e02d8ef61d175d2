//! Reading a solution that `solve` printed or a person typed.
//!
//! Each form has a small reader, which knows its form by its syntax; no text has two forms. Within a form
//! a text may still have several *readings*, as a permutation does, or a grid in two unfamiliar marks.
//! All are returned, and a verdict stands only if they agree on it.

mod army;
mod arrays;
mod cell_list;
mod fen;
mod grid;
mod labels;
mod permutation;
mod readings;
mod source;
mod symbols;
mod table;
mod title;
mod words;

pub use readings::Readings;
pub use source::Expect;

use itertools::Itertools;

use super::solution::Solution;
use crate::error::{Result, refuse};
use crate::text;
use source::Source;

/// More text than this is no solution, however it is padded, and is refused before it is taken apart.
const MOST_BYTES_BESIDE_CELLS: usize = 4 << 20;
const MOST_BYTES_PER_CELL: usize = 64;

/// `blank` is the puzzle's board with nothing on it. Text that has none of the forms, or does not fit the board,
/// is an error.
pub fn read(text: &str, blank: &Solution) -> Result<Readings> {
    read_as(text, blank, if blank.has_gaps { Expect::Gaps } else { Expect::Whole })
}

/// A partial solution or a grid of regions, with notes on how it was read. All its readings must be the same.
pub fn read_part(text: &str, blank: &Solution, expect: Expect) -> Result<(Solution, Vec<String>)> {
    read_as(&text.replace('?', "."), blank, expect)?.only()
}

/// How an error names the value of a key, which is what a file held unless it is one line.
pub fn source_name(key: &str, value: &str) -> String {
    match value.contains('\n') {
        true => format!("--{key}"),
        false => format!("--{key} '{value:.60}' is no file, and as it stands"),
    }
}

fn read_as(text: &str, blank: &Solution, expect: Expect) -> Result<Readings> {
    let board = &blank.board;
    if text.len() > MOST_BYTES_BESIDE_CELLS + MOST_BYTES_PER_CELL * board.frame.area() {
        refuse!("at {} bytes, this is far too long for a solution on {}", text.len(), board.describe());
    }
    let source = Source { text, board, figure: blank.figure, blank, expect };
    let (title, body) = split_title(text);
    for reader in [arrays::read, fen::read, cell_list::read, permutation::read] {
        if let Some(readings) = reader(source, body) {
            let mut readings = readings?;
            readings.notes.splice(..0, title.map(|title| text::skipped("title", title)));
            return Ok(readings);
        }
    }
    grid::read(source)
}

/// The sides that a placement on a square board could have, the likeliest first.
pub fn possible_sides(text: &str) -> Vec<usize> {
    let (_, body) = split_title(text);
    let listed = arrays::rows(body).or_else(|| fen::ranks(body).map(|ranks| ranks.len()));
    let listed = listed.or_else(|| cell_list::names(body).map(|names| names.len()));
    let listed = listed.or_else(|| permutation::entries(body).map(|entries| entries.len()));
    listed.map_or_else(|| grid::possible_heights(text), |side| vec![side])
}

/// The ways in which a text might be several solutions: the items of a JSON array, its paragraphs, and runs of equally
/// many lines, the shortest first. A title alone stays with what follows it.
pub fn splits(text: &str) -> impl Iterator<Item = Vec<String>> {
    let lines = text.lines().filter(|line| !line.starts_with("```")).collect_vec();
    let is_blank = |line: &&str| line.trim_matches(' ').is_empty();
    let (mut paragraphs, mut title) = (Vec::new(), Vec::<&str>::new());
    for paragraph in lines.split(is_blank).filter(|paragraph| !paragraph.is_empty()) {
        title.extend(paragraph);
        if !matches!(paragraph, [line] if is_words(line)) {
            paragraphs.push(title.drain(..).join("\n"));
        }
    }
    let filled = lines.iter().copied().filter(|line| !is_blank(line)).collect_vec();
    let lengths = (1..filled.len()).filter(|&length| filled.len() % length == 0);
    let runs = lengths
        .collect_vec()
        .into_iter()
        .map(move |length| filled.chunks(length).map(|run| run.join("\n")).collect());
    arrays::items(text).into_iter().chain((paragraphs.len() > 1).then_some(paragraphs)).chain(runs)
}

fn is_words(line: &str) -> bool {
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
    has_word && !line.contains(['{', '['])
}

/// A line of words above a list, and the rest without a forum's code fences. A grid finds its own title.
fn split_title(text: &str) -> (Option<&str>, &str) {
    fn unfenced(text: &str) -> &str {
        let inside = text.trim().strip_prefix("```").and_then(|rest| rest.split_once('\n'));
        inside.map_or(text, |(_, rest)| rest.trim_end_matches('`')).trim()
    }
    let text = unfenced(text);
    match text.split_once('\n') {
        Some((title, rest)) if is_words(title) => (Some(title), unfenced(rest)),
        _ => (None, text),
    }
}
