//! What is said about a problem's choices and solutions. A *cell* here is only a number, which the instance can name.

use std::fmt;

/// What one choice says, as `export --map` gives it.
pub struct Label {
    pub kind: &'static str,
    pub cells: Vec<u32>,
    pub name: String,
    /// Whether the same cells in another order would say something else.
    pub is_ordered: bool,
    /// The piece, from 1, that holds the cell, where several are named.
    pub piece: Option<usize>,
}

impl Label {
    pub fn new(kind: &'static str, cells: impl IntoIterator<Item = u32>, name: String) -> Label {
        Label { kind, cells: cells.into_iter().collect(), name, is_ordered: false, piece: None }
    }

    pub fn ordered(self) -> Label {
        Label { is_ordered: true, ..self }
    }
}

/// The pieces of a dissection. Each defining choice cuts the seams that are its spots.
pub struct Pieces {
    pub number: usize,
    /// Each cell with its turns, in order.
    pub orbits: Vec<Vec<u32>>,
    /// Whether the turn carries the pieces into one another, so that each holds one cell of each orbit.
    pub are_turns: bool,
}

impl Pieces {
    /// The kind of a label that puts a cell in a piece.
    pub const HOLDS: &str = "holds";
    /// How a label speaks of the piece that holds the first cell of the first orbit.
    pub const FIRST: &str = "the first piece";
}

/// Why something is not a solution. `Display` names the cells at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    pub(crate) cells: Vec<u32>,
}

impl Fault {
    pub(crate) fn new(cells: impl Into<Vec<u32>>, message: String) -> Fault {
        Fault { message, cells: cells.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}
