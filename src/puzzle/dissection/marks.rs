//! Groups of cells that must lie together in one piece, or apart in different ones.

use itertools::Itertools;

use crate::board::{Cell, Frame};
use crate::problem::Fault;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    Together,
    Apart,
}

impl Demand {
    pub const NAMES: [(&str, Demand); 2] = [("together", Demand::Together), ("apart", Demand::Apart)];

    pub fn name(self) -> &'static str {
        Demand::NAMES[self as usize].0
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub demand: Demand,
    /// In order, and at least one.
    pub cells: Vec<Cell>,
}

impl Mark {
    /// Such as "a1, b2 together".
    pub fn describe(&self, frame: &Frame) -> String {
        let cells = self.cells.iter().copied().sorted_by_key(|&cell| frame.rank(cell)).collect_vec();
        format!("{} {}", frame.names(&cells), self.demand.name())
    }

    /// `piece_of` is indexed by cell.
    pub fn check(&self, frame: &Frame, piece_of: &[usize]) -> Result<(), Fault> {
        let shares_piece = |[a, b]: [Cell; 2]| piece_of[a as usize] == piece_of[b as usize];
        let (wrong_pair, found) = match self.demand {
            Demand::Together => {
                let mut pairs = self.cells.iter().map(|&cell| [self.cells[0], cell]);
                (pairs.find(|&pair| !shares_piece(pair)), "different pieces")
            }
            Demand::Apart => (
                self.cells.iter().copied().array_combinations().find(|&pair| shares_piece(pair)),
                "one piece",
            ),
        };
        let Some(pair) = wrong_pair else { return Ok(()) };
        let [a, b] = pair.map(|cell| frame.name(cell));
        Err(Fault::new(pair, format!("{a} and {b} lie in {found}, but must be {}", self.demand.name())))
    }
}
