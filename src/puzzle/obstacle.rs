//! Short arguments that a puzzle has no solution.

use std::fmt;

use crate::board::{Board, Cell};

pub enum Obstacle {
    Words(String),
    Colouring(Colouring),
}

/// An argument by the colours of the cells that there is no solution. `Display` gives it in a sentence, and
/// [`draw::colouring`](crate::draw::colouring) on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colouring {
    pub(super) argument: String,
    pub(crate) board: Board,
    /// For each cell of the frame, unless the argument leaves it out. Of two colours, 0 is the dark one.
    pub(crate) colours: Vec<Option<usize>>,
    /// The given ends of a tour.
    pub(crate) ends: Vec<Cell>,
}

impl fmt::Display for Colouring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.argument)
    }
}
