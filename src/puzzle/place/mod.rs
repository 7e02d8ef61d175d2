//! Placements: sets of cells holding identical pieces, no two attacking.
//!
//! There is a choice for each cell, and an at-most-one for each set of cells that all attack each other.

mod affine;
mod attacks;
pub mod compose;
mod number;
mod regular;
mod thinning;

pub use attacks::Placement;
pub use number::{Number, Quantity};

use itertools::Itertools;

use super::rules::{Label, Meaning, Request, Rules, Statement};
use super::solution::{Fault, Figure, Solution};
use crate::board::{Board, Cell, Motion};
use crate::error::Result;
use crate::problem::{Choice, Problem};
use crate::text;

impl Placement {
    fn state_cells(&self, is_graded: bool) -> Statement {
        let mut problem = Problem::new();
        let (cells, mut choice_of) =
            (self.board.cells().collect_vec(), vec![Choice::MAX; self.board.frame.area()]);
        for &cell in &cells {
            let piece = problem.choice([self.board.frame.centred(cell)]);
            choice_of[cell as usize] = piece;
            if is_graded {
                problem.grade(piece, 1);
            }
        }
        for rivals in self.cliques().iter() {
            problem.at_most_one(rivals.iter().map(|&cell| choice_of[cell as usize]));
        }
        for &cell in &self.given {
            problem.any_of([choice_of[cell as usize]], []);
        }
        if let Number::Exactly(number) = self.number {
            problem.exactly(u32::try_from(number).unwrap_or(u32::MAX), problem.choices());
        }
        let meaning = Cells { blank: Solution::blank(&self.board, self.figure()), cells, choice_of };
        Statement::new(problem, meaning)
    }
}

impl Rules for Placement {
    fn board(&self) -> &Board {
        &self.board
    }

    fn describe(&self) -> String {
        let pieces = match self.number {
            Number::Exactly(number) => self.piece.counted(number),
            Number::Max => format!("the most {}", self.piece.plural()),
            Number::Any => format!("any number of {}", self.piece.plural()),
        };
        let mut text = format!(
            "{}placements of {pieces} on {}",
            if self.regular { "regular " } else { "" },
            self.board.describe()
        );
        if !self.given.is_empty() {
            text += &format!(", given {}", self.board.frame.names(&self.given));
        }
        if self.is_blocked() { text + ", where holes block" } else { text }
    }

    fn lacks(&self, motion: &Motion) -> Option<String> {
        self.piece.lacks(&self.board.frame, motion, self.is_blocked())
    }

    fn marked(&self) -> &[Cell] {
        &self.given
    }

    fn state(&self, request: Request) -> Result<Statement> {
        if self.regular {
            return Ok(regular::state(self));
        }
        self.check_size()?;
        let (mut statement, rules) = (self.state_cells(request.graded), self.clone());
        // Tightening picks its lines greedily, which may hide a symmetry.
        statement.problem.tighten();
        Ok(statement.checked_as(move || rules.state_cells(request.graded)))
    }

    fn obstacle(&self, _imposed: &[Motion]) -> Option<String> {
        if let Some(pair) = self.attacking_pair(&self.given) {
            return Some(format!("the given cells {}", self.attack(pair)));
        }
        match self.number {
            Number::Exactly(number) if number < self.given.len() as i64 => Some(format!(
                "{} given, but the number of pieces is {number}",
                text::plural(self.given.len(), "cell")
            )),
            _ => None,
        }
    }

    fn figure(&self) -> Figure {
        Figure::Pieces { letter: self.piece.letter, symbol: self.piece.symbol }
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        let cells = solution.occupied();
        if let Some(pair) = self.attacking_pair(&cells) {
            return Err(Fault::new(pair, self.attack(pair)));
        }
        if let Some(&cell) = self.given.iter().find(|&&cell| solution.label(cell) != 1) {
            return Err(Fault::new([cell], format!("{} is given, but empty", self.board.frame.name(cell))));
        }
        match self.number {
            Number::Exactly(number) if number != cells.len() as i64 => {
                Err(Fault::new([], format!("it has {}, not {number}", text::plural(cells.len(), "piece"))))
            }
            _ if self.regular && !regular::is_lattice(&self.board.frame, &cells) => {
                Err(Fault::new(cells, "the pieces do not follow one another by a single step".into()))
            }
            _ => Ok(()),
        }
    }
}

struct Cells {
    blank: Solution,
    cells: Vec<Cell>,
    choice_of: Vec<Choice>,
}

impl Meaning for Cells {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        self.choice_of[self.blank.board.frame.image(motion, self.cells[choice as usize]) as usize]
    }

    fn read(&self, values: &[bool]) -> Solution {
        let mut solution = self.blank.clone();
        for (&cell, &value) in self.cells.iter().zip(values) {
            solution.labels[cell as usize] = value.into();
        }
        solution
    }

    fn label(&self, choice: Choice) -> Label {
        let cell = self.cells[choice as usize];
        Label::new("piece", [cell], format!("a piece stands on {}", self.blank.board.frame.name(cell)))
    }
}
