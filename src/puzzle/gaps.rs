//! A choice for each cell, that it is left out.
//!
//! Where a packing or a path nearly fills the board, those are what is counted: "4 of 64 cells stay empty" prunes
//! from the first step on, and "15 of 168 tiles are laid" only near the end. They follow all the other choices.

use super::solution::{LEFT_OUT, Solution};
use crate::board::{Board, Cell, Frame, Motion};
use crate::problem::{Choice, Label, Problem};

pub struct Gaps {
    frame: Frame,
    first: Choice,
    cells: Vec<Cell>,
}

impl Gaps {
    /// Whether it pays to have them where at most so many cells are left out. Exports depend on this rule.
    pub fn are_few(most: usize, board: &Board) -> bool {
        0 < most && 2 * most < board.size()
    }

    pub fn new(board: &Board, problem: &mut Problem) -> Gaps {
        let gaps = Gaps { frame: board.frame, first: problem.choices().end, cells: board.cells().collect() };
        for &cell in &gaps.cells {
            problem.choice([board.frame.centred(cell)]);
        }
        gaps
    }

    pub fn choices(&self) -> Vec<Choice> {
        (self.first..).take(self.cells.len()).collect()
    }

    pub fn at(&self, cell: Cell) -> Choice {
        self.first + self.cells.partition_point(|&other| other < cell) as Choice
    }

    pub fn values(&self, figure: &Solution) -> impl Iterator<Item = Option<bool>> {
        self.cells.iter().map(|&cell| Some(figure.label(cell) == LEFT_OUT))
    }

    /// `None`, here and below, for any other choice.
    fn cell(&self, choice: Choice) -> Option<Cell> {
        self.cells.get(choice.checked_sub(self.first)? as usize).copied()
    }

    pub fn image(&self, motion: &Motion, choice: Choice) -> Option<Choice> {
        Some(self.at(self.frame.image(motion, self.cell(choice)?)))
    }

    pub fn label(&self, choice: Choice) -> Option<Label> {
        let cell = self.cell(choice)?;
        Some(Label::new("gap", [cell], format!("{} is left out", self.frame.name(cell))))
    }
}
