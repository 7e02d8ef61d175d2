//! What every reader is given.

use super::readings::Reading;
use crate::board::{Board, Cell};
use crate::error::Error;
use crate::puzzle::solution::{Fault, Figure, Solution};
use crate::text;

/// A text, and what it should show.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub board: &'a Board,
    pub figure: Figure,
}

impl Source<'_> {
    pub fn rows(&self) -> usize {
        self.board.frame.rows as usize
    }

    pub fn columns(&self) -> usize {
        self.board.frame.cols as usize
    }

    pub fn is_placement(&self) -> bool {
        matches!(self.figure, Figure::Pieces { .. })
    }

    pub fn complain(&self, part: &str, cause: &str) -> Error {
        text::complain_about(self.text, part, cause)
    }

    pub fn fault(&self, cell: Cell, what: &str) -> Fault {
        Fault::new([cell], format!("{} {what}", self.board.frame.name(cell)))
    }

    pub fn placement(&self, cells: impl IntoIterator<Item = Cell>) -> Reading {
        let mut solution = Solution::blank(self.board, self.figure);
        for cell in cells {
            if !self.board.has(cell) {
                return Err(self.fault(cell, "is not on the board"));
            }
            if solution.label(cell) == 1 {
                return Err(self.fault(cell, "is named twice"));
            }
            solution.labels[cell as usize] = 1;
        }
        Ok(solution)
    }
}

/// The entries of a flat list, which may be in brackets.
pub fn list_entries(body: &str, also_separates: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let inside = body.trim_start_matches(['[', '(', '{']).trim_end_matches([']', ')', '}', '.']);
    let separates = move |c: char| c.is_whitespace() || ",;\"'".contains(c) || also_separates(c);
    inside.split(separates).filter(|entry| !entry.is_empty())
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
