//! What every reader is given.

use super::readings::Reading;
use crate::board::{Board, Cell};
use crate::error::{Error, Result, refuse};
use crate::puzzle::solution::{Fault, Figure, Solution};
use crate::text;

/// How much of a figure a text is to have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    Whole,
    /// A tiling or a tour that may leave cells out.
    Gaps,
    /// A partial solution.
    Part,
    /// Letters on some cells. Like letters are one region, connected or not, and holes may have any.
    Names,
}

/// A text, and what it should show.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub board: &'a Board,
    pub figure: Figure,
    pub blank: &'a Solution,
    pub expect: Expect,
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

    pub fn is_army(&self) -> bool {
        !self.blank.army.is_empty()
    }

    /// Refuses a text of another height than the board's.
    pub fn check_rows(&self, rows: usize) -> Result<()> {
        if rows != self.rows() {
            let what = if self.expect == Expect::Names { "grid" } else { "solution" };
            refuse!("the {what} has {}, but the board has {}", text::plural(rows, "row"), self.rows());
        }
        Ok(())
    }

    pub fn complain(&self, part: &str, cause: &str) -> Error {
        text::complain_about(self.text, part, cause)
    }

    pub fn fault(&self, cell: Cell, what: &str) -> Fault {
        Fault::new([cell], format!("{} {what}", self.board.frame.name(cell)))
    }

    pub fn placement(&self, cells: impl IntoIterator<Item = Cell>) -> Reading {
        self.army(cells.into_iter().map(|cell| (cell, 1)))
    }

    /// Each cell comes with its kind of piece, from 1.
    pub fn army(&self, pieces: impl IntoIterator<Item = (Cell, u32)>) -> Reading {
        let mut solution = self.blank.clone();
        for (cell, kind) in pieces {
            if !self.board.has(cell) {
                return Err(self.fault(cell, "is not on the board"));
            }
            if solution.label(cell) != 0 {
                return Err(self.fault(cell, "is named twice"));
            }
            solution.labels[cell as usize] = kind;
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
