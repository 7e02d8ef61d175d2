//! The puzzles. Each states its rules once as a `Problem`, and checks a solution by other code.

mod attacks;
pub mod colour;
pub mod cut;
pub mod dissection;
mod extremity;
mod gaps;
pub mod link;
mod obstacle;
pub mod piece;
pub mod place;
mod rules;
mod solution;
mod span;
pub mod tile;
pub mod tour;

pub use extremity::Extremity;
pub use obstacle::{Colouring, Obstacle};
pub use rules::{Puzzle, Request, Rules, Statement, unmatched};
pub use solution::{Figure, LEFT_OUT, NO_LINKS, Solution};
pub use span::Span;

/// The name and the summary of each view that some puzzle offers.
pub fn views() -> Vec<(&'static str, &'static str)> {
    dissection::View::NAMES.map(|(name, view)| (name, view.summary())).to_vec()
}
