//! Groups of cells that must lie together in one piece, or apart in different ones.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Dissection;
use crate::board::{Cell, Frame, Motion};
use crate::puzzle::Fault;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    Together,
    Apart,
}

impl Demand {
    pub const NAMES: [(&str, Demand); 2] = [("together", Demand::Together), ("apart", Demand::Apart)];

    fn name(self) -> &'static str {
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

impl Dissection {
    /// A mark whose image is not among the marks. A mark and its turned copies are one rule.
    pub(super) fn mark_without_image(&self, motion: &Motion) -> Option<&Mark> {
        let rule = |demand: Demand, cells: &[Cell]| {
            (demand, self.copies(cells).map(|copy| copy.into_iter().sorted().collect_vec()).min())
        };
        let rules: BTreeSet<_> = self.marks.iter().map(|mark| rule(mark.demand, &mark.cells)).collect();
        self.marks.iter().find(|mark| {
            let image = mark.cells.iter().map(|&cell| self.board.frame.image(motion, cell)).collect_vec();
            !rules.contains(&rule(mark.demand, &image))
        })
    }

    /// A short reason why no dissection meets this mark, if there is one.
    pub(super) fn rules_out(&self, mark: &Mark) -> Option<String> {
        let frame = self.board.frame;
        match mark.demand {
            Demand::Apart => (mark.cells.len() > self.pieces).then(|| {
                format!("{} cells must be apart, but there are only {} pieces", mark.cells.len(), self.pieces)
            }),
            Demand::Together => mark.cells.iter().find_map(|&cell| {
                let image = self.orbit(cell).skip(1).find(|image| mark.cells.binary_search(image).is_ok())?;
                let [a, b] = [cell, image].map(|cell| frame.name(cell));
                Some(format!("turning the board carries {a} to {b}, so no piece holds both"))
            }),
        }
    }
}
