//! The puzzles. Each states its rules once as a `Problem`, and checks a solution by other code.

pub mod dissection;
pub mod piece;
pub mod place;
mod rules;
mod solution;
pub mod tile;
pub mod tour;
pub mod typed;

pub use rules::{Request, Rules, Statement, unmatched};
pub use solution::{Fault, Figure, Solution};

use std::ops::Deref;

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

    pub fn placement(&self) -> Option<&place::Placement> {
        if let Puzzle::Placement(placement) = self { Some(placement) } else { None }
    }
}

/// The name and the summary of each view that some puzzle offers.
pub fn views() -> Vec<(&'static str, &'static str)> {
    dissection::View::NAMES.map(|(name, view)| (name, view.summary())).to_vec()
}
