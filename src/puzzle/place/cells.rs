//! What the choices of a placement stand for: there is one for each kind of piece on each cell.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::placement::Placement;
use crate::board::{Cell, Motion};
use crate::problem::{Choice, Label, Problem};
use crate::puzzle::rules::Meaning;
use crate::puzzle::solution::Solution;

/// The choices of one kind follow those of the kind before, each in the order of the cells.
pub struct Cells {
    pub blank: Solution,
    first: Choice,
    kinds: usize,
    cells: Vec<Cell>,
    /// For each cell of the board, its index among those.
    index_of: Vec<Choice>,
}

impl Cells {
    /// Adds the choices, of which a cell has at most one.
    pub fn new(rules: &Placement, problem: &mut Problem) -> Cells {
        let board = &rules.board;
        let choices = Cells {
            blank: rules.empty_board(),
            first: problem.choices().end,
            kinds: rules.kinds(),
            cells: board.cells().collect(),
            index_of: board.indices(),
        };
        for (_, &cell) in iproduct!(choices.kinds(), &choices.cells) {
            problem.choice([board.frame.centred(cell)]);
        }
        if choices.kinds > 1 {
            for &cell in &choices.cells {
                problem.at_most_one(choices.on(cell));
            }
        }
        choices
    }

    pub fn all(&self) -> Range<Choice> {
        self.first..self.of_kind(self.kinds).start
    }

    pub fn of_kind(&self, kind: usize) -> Range<Choice> {
        let start = self.first + (kind * self.cells.len()) as Choice;
        start..start + self.cells.len() as Choice
    }

    pub fn kinds(&self) -> Range<usize> {
        0..self.kinds
    }

    pub fn of(&self, cell: Cell, kind: usize) -> Choice {
        self.of_kind(kind).start + self.index_of[cell as usize]
    }

    pub fn on(&self, cell: Cell) -> impl Iterator<Item = Choice> {
        self.kinds().map(move |kind| self.of(cell, kind))
    }

    pub fn placed(&self, choice: Choice) -> (Cell, usize) {
        let index = (choice - self.first) as usize;
        // Symmetries ask for very many images, so one kind is spared the division.
        match self.cells.get(index) {
            Some(&cell) => (cell, 0),
            None => (self.cells[index % self.cells.len()], index / self.cells.len()),
        }
    }
}

impl Meaning for Cells {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let (cell, kind) = self.placed(choice);
        self.of(self.blank.board.frame.image(motion, cell), kind)
    }

    fn read(&self, values: &[bool]) -> Solution {
        let mut solution = self.blank.clone();
        for choice in values.iter().positions(|&value| value) {
            let (cell, kind) = self.placed(choice as Choice);
            solution.labels[cell as usize] = kind as u32 + 1;
        }
        solution
    }

    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        iproduct!(1..=self.kinds as u32, &self.cells)
            .map(|(kind, &cell)| Some(figure.label(cell) == kind))
            .collect()
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        vec![vec![self.placed(choice).0]]
    }

    fn label(&self, choice: Choice) -> Label {
        let (cell, kind) = self.placed(choice);
        let piece = self.blank.army.get(kind).map_or("piece", |badge| &badge.name);
        Label::new("piece", [cell], format!("a {piece} stands on {}", self.blank.board.frame.name(cell)))
    }
}
