//! Reading a solution that `solve` printed or a person typed.
//!
//! Each form has a small reader, which knows its form by its syntax; no text has two forms. Within a form
//! a text may still have several *readings*, as a permutation does, or a grid in two unfamiliar marks.
//! All are returned, and a verdict stands only if they agree on it.

mod arrays;
mod cell_list;
mod fen;
mod grid;
mod labels;
mod permutation;
mod symbols;
mod table;
mod title;
mod words;

use itertools::Itertools;

use super::{Fault, Figure, Solution};
use crate::board::{Board, Cell};
use crate::error::{Error, Result, refuse};
use crate::text;

/// More text than this is no solution, however it is padded, and is refused before it is taken apart.
const MOST_BYTES_BESIDE_CELLS: usize = 4 << 20;
const MOST_BYTES_PER_CELL: usize = 64;

/// One way to understand a text: a figure on the board, or why it does not even lie on it.
pub type Reading = std::result::Result<Solution, Fault>;

/// Every way to understand a text, the most natural first.
pub struct Readings {
    all: Vec<Reading>,
    /// What there is to say if the readings lead to different verdicts.
    doubt: String,
    pub notes: Vec<String>,
}

/// A text, and what it should show.
#[derive(Clone, Copy)]
struct Source<'a> {
    text: &'a str,
    board: &'a Board,
    figure: Figure,
}

impl Source<'_> {
    fn rows(&self) -> usize {
        self.board.frame.rows as usize
    }

    fn columns(&self) -> usize {
        self.board.frame.cols as usize
    }

    fn is_placement(&self) -> bool {
        matches!(self.figure, Figure::Pieces { .. })
    }

    fn complain(&self, part: &str, cause: &str) -> Error {
        text::complain_about(self.text, part, cause)
    }

    fn fault(&self, cell: Cell, what: &str) -> Fault {
        Fault::new([cell], format!("{} {what}", self.board.frame.name(cell)))
    }

    fn placement(&self, cells: impl IntoIterator<Item = Cell>) -> Reading {
        let mut solution = Solution::blank(self.board, self.figure);
        for cell in cells {
            if !self.board.has(cell) {
                return Err(self.fault(cell, "is not on the board"));
            }
            if std::mem::replace(&mut solution.labels[cell as usize], 1) == 1 {
                return Err(self.fault(cell, "is named twice"));
            }
        }
        Ok(solution)
    }
}

impl Readings {
    pub fn one(reading: Reading) -> Readings {
        Readings::several(vec![reading], "")
    }

    fn several(all: Vec<Reading>, doubt: &str) -> Readings {
        Readings { all, doubt: doubt.to_owned(), notes: Vec::new() }
    }

    /// Adds the readings that arise if the text is laid out in another way.
    fn or(mut self, other: Readings, doubt: &str) -> Readings {
        self.all.extend(other.all);
        self.doubt =
            if self.doubt.is_empty() { doubt.to_owned() } else { format!("{}; or {doubt}", self.doubt) };
        self
    }

    /// The first reading and what is wrong with it, if the others agree on whether anything is.
    pub fn judge(
        self,
        check: impl Fn(&Solution) -> std::result::Result<(), Fault>,
    ) -> Result<(Option<Solution>, Option<Fault>)> {
        let judged = self.all.into_iter().map(|reading| match reading {
            Ok(solution) => (check(&solution).err(), Some(solution)),
            Err(fault) => (Some(fault), None),
        });
        let mut judged = judged.collect_vec();
        if !judged.iter().map(|(fault, _)| fault.is_none()).all_equal() {
            refuse!("this is a solution in one reading and not in another: {}", self.doubt);
        }
        let (fault, solution) = judged.swap_remove(0);
        Ok((solution, fault))
    }
}

/// Text that has none of the forms, or does not fit the board, is an error.
pub fn read(text: &str, board: &Board, figure: Figure) -> Result<Readings> {
    if text.len() > MOST_BYTES_BESIDE_CELLS + MOST_BYTES_PER_CELL * board.frame.area() {
        refuse!("at {} bytes, this is far too long for a solution on {}", text.len(), board.describe());
    }
    let source = Source { text, board, figure };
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

/// A line of words above a list, and the rest without a forum's code fences. A grid finds its own title.
fn split_title(text: &str) -> (Option<&str>, &str) {
    fn unfenced(text: &str) -> &str {
        let inside = text.trim().strip_prefix("```").and_then(|rest| rest.split_once('\n'));
        inside.map_or(text, |(_, rest)| rest.trim_end_matches('`')).trim()
    }
    let text = unfenced(text);
    let is_words = |line: &str| {
        let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
        has_word && !line.contains(['{', '['])
    };
    match text.split_once('\n') {
        Some((title, rest)) if is_words(title) => (Some(title), unfenced(rest)),
        _ => (None, text),
    }
}

/// The entries of a flat list, which may be in brackets.
fn list_entries(body: &str, also_separates: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let inside = body.trim_start_matches(['[', '(', '{']).trim_end_matches([']', ')', '}', '.']);
    let separates = move |c: char| c.is_whitespace() || ",;\"'".contains(c) || also_separates(c);
    inside.split(separates).filter(|entry| !entry.is_empty())
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
