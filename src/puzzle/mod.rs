//! The puzzles. Each states its rules once as a `Problem`, and checks a solution by other code.

pub mod dissection;
mod gaps;
mod number;
mod obstacle;
pub mod piece;
pub mod place;
mod rules;
mod solution;
mod span;
pub mod tile;
pub mod tour;

pub use number::Number;
pub use obstacle::{Colouring, Obstacle};
pub use rules::{Request, Rules, Statement, unmatched};
pub use solution::{Fault, Figure, LEFT_OUT, Solution};
pub use span::Span;

use std::ops::Deref;

use crate::base::Result;
use crate::board::Cell;

#[derive(Clone)]
pub enum Puzzle {
    Dissection(dissection::Dissection),
    Placement(place::Placement),
    Tiling(tile::Tiling),
    Tour(tour::Tour),
}

impl Deref for Puzzle {
    type Target = dyn Rules;

    fn deref(&self) -> &Self::Target {
        match self {
            Puzzle::Dissection(rules) => rules,
            Puzzle::Placement(rules) => rules,
            Puzzle::Tiling(rules) => rules,
            Puzzle::Tour(rules) => rules,
        }
    }
}

impl Puzzle {
    /// The same puzzle with more holes.
    pub fn without(&self, cells: &[Cell]) -> Puzzle {
        let mut puzzle = self.clone();
        let board = match &mut puzzle {
            Puzzle::Dissection(rules) => &mut rules.board,
            Puzzle::Placement(rules) => &mut rules.board,
            Puzzle::Tiling(rules) => &mut rules.board,
            Puzzle::Tour(rules) => &mut rules.board,
        };
        *board = board.clone().without(cells);
        puzzle
    }

    /// The same puzzle with another number of pieces, tiles or cells. A dissection has none.
    pub fn with_number(&self, number: Number) -> Puzzle {
        let mut puzzle = self.clone();
        match &mut puzzle {
            Puzzle::Dissection(_) => {}
            Puzzle::Placement(rules) => rules.number = number,
            Puzzle::Tiling(rules) => rules.number = number,
            Puzzle::Tour(rules) => rules.length = Some(number),
        }
        puzzle
    }

    /// Keeps only the solutions that extend this partial one.
    pub fn extend(&mut self, part: &Solution, numbers_are_positions: bool) -> Result<()> {
        match self {
            Puzzle::Dissection(rules) => rules.letters = part.regions(),
            Puzzle::Placement(rules) => rules.placed = part.pieces_on_cells(),
            Puzzle::Tiling(rules) => rules.laid = tile::Laid::all_of(part),
            Puzzle::Tour(rules) => rules.numbered = tour::Numbered::new(part, numbers_are_positions)?,
        }
        Ok(())
    }

    pub fn placement(&self) -> Option<&place::Placement> {
        if let Puzzle::Placement(placement) = self { Some(placement) } else { None }
    }
}

/// The name and the summary of each view that some puzzle offers.
pub fn views() -> Vec<(&'static str, &'static str)> {
    dissection::View::NAMES.map(|(name, view)| (name, view.summary())).to_vec()
}
