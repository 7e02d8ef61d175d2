//! What a text should show, and the ways in which it can be understood.

use itertools::Itertools;

use crate::base::{Result, refuse};
use crate::board::{Board, Cell};
use crate::input::reader::field;
use crate::problem::Fault;
use crate::puzzle::{Figure, Solution};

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
    /// Of all the layers together.
    pub rows: usize,
    pub columns: usize,
    pub expect: Expect,
    pub is_placement: bool,
    pub is_tour: bool,
    pub is_army: bool,
    pub covers_board: bool,
    /// Stored words may have short rows, and long names such as `--`.
    pub is_lenient: bool,
}

impl<'a> Target<'a> {
    pub fn new(blank: &'a Solution, expect: Expect, is_lenient: bool) -> Target<'a> {
        let board = &blank.board;
        let [rows, columns] =
            [board.frame.rows * board.frame.layers, board.frame.cols].map(|side| side as usize);
        let is_placement = matches!(blank.figure, Figure::Pieces { .. });
        let is_tour = matches!(blank.figure, Figure::Tour { .. });
        let is_army = !blank.army.is_empty();
        let covers_board = expect == Expect::Whole && !blank.has_gaps && !is_placement;
        Self { blank, board, rows, columns, expect, is_placement, is_tour, is_army, covers_board, is_lenient }
    }

    pub fn has_names(self) -> bool {
        matches!(self.blank.figure, Figure::Regions | Figure::Colours(_))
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

/// Every way to understand a text, the most natural first. A permutation has several, for one.
pub struct Readings {
    pub(super) all: Vec<Laid>,
    /// What there is to say if they lead to different verdicts.
    pub(super) doubt: String,
    pub notes: Vec<String>,
}

impl Readings {
    pub fn one(laid: Laid) -> Readings {
        Readings { all: vec![laid], doubt: String::new(), notes: Vec::new() }
    }

    pub fn noting(mut self, notes: impl IntoIterator<Item = String>) -> Readings {
        self.notes.splice(..0, notes);
        self
    }

    pub(super) fn or(mut self, other: Readings, doubt: &str) -> Readings {
        self.all.extend(other.all);
        if !self.doubt.contains(doubt) {
            self.doubt = if self.doubt.is_empty() { doubt.into() } else { self.doubt + "; or " + doubt };
        }
        self
    }

    /// The first reading and what is wrong with it, if the others agree on whether anything is.
    pub fn judge(mut self, check: impl Fn(&Solution) -> Option<Fault>) -> Result<(Laid, Option<Fault>)> {
        let fault = |laid: &Laid| laid.as_ref().map_or_else(|fault| Some(fault.clone()), &check);
        let mut faults = self.all.iter().map(fault).collect_vec();
        if !faults.iter().map(Option::is_none).all_equal() {
            refuse!("this is a solution in one reading and not in another: {}", self.doubt);
        }
        Ok((self.all.swap_remove(0), faults.swap_remove(0)))
    }
}
