//! What a text should show, and the ways in which it can be understood.

use itertools::Itertools;

use crate::board::{Board, Cell};
use crate::error::{Result, refuse};
use crate::input::field;
use crate::puzzle::{Fault, Figure, Solution};

/// How much of a figure a text is to have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    Whole,
    Part,
    /// Letters on some cells. Like letters are one region, connected or not, and holes may have any.
    Names,
}

#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// The puzzle's board with nothing on it.
    pub blank: &'a Solution,
    pub board: &'a Board,
    pub rows: usize,
    pub columns: usize,
    pub expect: Expect,
    pub is_placement: bool,
    pub is_tour: bool,
    /// Stored words may have short rows, and long names such as `--`.
    pub is_lenient: bool,
}

impl<'a> Target<'a> {
    pub fn new(blank: &'a Solution, expect: Expect, is_lenient: bool) -> Target<'a> {
        let board = &blank.board;
        let [rows, columns] = [board.frame.rows, board.frame.cols].map(|side| side as usize);
        let is_placement = matches!(blank.figure, Figure::Pieces { .. });
        let is_tour = matches!(blank.figure, Figure::Tour { .. });
        Target { blank, board, rows, columns, expect, is_placement, is_tour, is_lenient }
    }

    pub fn has_names(self) -> bool {
        self.blank.figure == Figure::Regions
    }

    pub fn is_army(self) -> bool {
        !self.blank.army.is_empty()
    }

    pub fn covers_board(self) -> bool {
        self.expect == Expect::Whole && !self.blank.has_gaps && !self.is_placement
    }

    pub fn is_blank(self, field: &str) -> bool {
        let is_name = self.is_lenient && self.has_names() && field.chars().count() > 1;
        !is_name && (field::is_blank(field) || field::number(field) == Some(-1) && !self.is_placement)
    }

    /// The columns in which a row of the board has cells.
    pub fn cells_in_row(self, y: usize) -> Vec<usize> {
        (0..self.columns).filter(|x| self.board.has((y * self.columns + x) as Cell)).collect()
    }

    pub fn fault(self, cell: Cell, what: &str) -> Laid {
        Err(Fault::new([cell], format!("{} {what}", self.board.frame.name(cell))))
    }
}

/// One way to understand a text: a figure on the board, or why it does not even lie on it.
pub type Laid = std::result::Result<Solution, Fault>;

/// A figure, unless it does not lie on the board, and what is wrong with it.
type Judged = (Option<Solution>, Option<Fault>);

/// Every way to understand a text, the most natural first. A permutation has several, for one.
pub struct Readings {
    pub(super) all: Vec<Laid>,
    /// What there is to say if they lead to different verdicts.
    pub(super) doubts: Vec<String>,
    pub notes: Vec<String>,
}

impl Readings {
    pub fn one(laid: Laid) -> Readings {
        Readings { all: vec![laid], doubts: Vec::new(), notes: Vec::new() }
    }

    pub fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Readings {
        self.notes.splice(..0, notes);
        self
    }

    pub(super) fn or(mut self, other: Readings, doubt: &str) -> Readings {
        self.all.extend(other.all);
        self.doubts.push(doubt.to_owned());
        self
    }

    pub(super) fn doubt(&self) -> String {
        self.doubts.iter().unique().join("; or ")
    }

    /// Of the first reading, if the others agree on whether anything is wrong.
    pub fn judge(mut self, check: impl Fn(&Solution) -> Option<Fault>) -> Result<Judged> {
        let fault = |laid: &Laid| laid.as_ref().map_or_else(|fault| Some(fault.clone()), &check);
        let mut faults = self.all.iter().map(fault).collect_vec();
        if !faults.iter().map(Option::is_none).all_equal() {
            refuse!("this is a solution in one reading and not in another: {}", self.doubt());
        }
        Ok((self.all.swap_remove(0).ok(), faults.swap_remove(0)))
    }
}
