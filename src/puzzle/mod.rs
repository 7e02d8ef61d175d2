//! The puzzles. Each states its rules once as a `Problem`, and checks a solution by other code.

pub mod dissection;
mod gaps;
mod obstacle;
pub mod piece;
pub mod place;
mod rules;
mod solution;
mod span;
pub mod tile;
pub mod tour;

pub use obstacle::{Colouring, Obstacle};
pub use rules::{Puzzle, Request, Rules, Statement, unmatched};
pub use solution::{Figure, LEFT_OUT, Solution};
pub use span::Span;

/// The name and the summary of each view that some puzzle offers.
pub fn views() -> Vec<(&'static str, &'static str)> {
    dissection::View::NAMES.map(|(name, view)| (name, view.summary())).to_vec()
}
