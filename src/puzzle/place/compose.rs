//! The product of toroidal placements (Rivin, Vardi and Zimmermann): an inner board stands at each piece of the
//! outer one.

use itertools::Itertools;

use super::placement::Placement;
use crate::base::{Result, refuse, text};
use crate::board::{Board, Cell, Frame, Geometry};
use crate::problem::Fault;
use crate::puzzle::piece::Piece;
use crate::puzzle::rules::Rules;
use crate::puzzle::solution::Solution;

/// The placements of one text, all on one torus. There is at least one.
pub struct Factor<'a> {
    pub name: &'a str,
    pub placements: Vec<Solution>,
}

pub fn torus(side: usize, piece: &Piece) -> Result<Placement> {
    let board = Board::full(Frame::new([side.max(1), side.max(1), 1], Geometry::TORUS)?);
    Ok(Placement::new(board, piece.clone()))
}

impl Factor<'_> {
    fn frame(&self) -> Frame {
        self.placements[0].board.frame
    }

    /// Each piece of the other's one placement, in reading order, with each piece of its own placement of these.
    fn pairs(&self, other: &Factor) -> Result<Vec<[Cell; 2]>> {
        let (pieces, number) = (other.placements[0].occupied(), self.placements.len());
        if number != 1 && number != pieces.len() {
            refuse!(
                "{} holds {number} solutions, but {} has {}; give one solution, or one for each piece",
                self.name,
                other.name,
                text::plural(pieces.len(), "piece")
            );
        }
        let each = pieces.into_iter().zip(self.placements.iter().cycle());
        Ok(each.flat_map(|(piece, own)| own.occupied().into_iter().map(move |cell| [piece, cell])).collect())
    }
}

/// The product, and the pair that attacks if there is one. The theorem is about queens and one inner placement.
pub fn compose(outer: &Factor, inner: &Factor, piece: &Piece) -> Result<(Solution, Option<Fault>)> {
    let pairs = match (outer.placements.len(), inner.placements.len()) {
        (1, _) => inner.pairs(outer)?,
        (_, 1) => outer.pairs(inner)?.into_iter().map(|[small, big]| [big, small]).collect_vec(),
        _ => refuse!("{} and {} both hold several solutions; only one of them may", outer.name, inner.name),
    };
    let (outer, inner) = (outer.frame(), inner.frame());
    let rules = torus(outer.rows as usize * inner.rows as usize, piece)?;
    let mut product = rules.blank();
    for [big, small] in pairs {
        let position = outer.position(big) * inner.rows + inner.position(small);
        product.labels[rules.board.frame.cell(position) as usize] = 1;
    }
    let fault = rules.check(&product).err();
    Ok((product, fault))
}
