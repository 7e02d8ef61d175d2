//! How many solutions use each cell, laying, move or seam.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::definition::Question;
use crate::board::{Cell, Frame};
use crate::verb::BySpot;

/// The answer of [`Inquiry::heat`](crate::Inquiry::heat). [`draw::heat`](crate::draw::heat) makes its picture.
///
/// ```
/// let question = boardsat::Model::new("tile", "2x3").with("tiles", "domino")?.question()?;
/// let heat = question.ask(&Default::default()).heat()?.answer;
/// assert_eq!(*heat.total(), 3u32.into());
/// assert_eq!(heat.lines().nth(1), Some((vec!["a1".into(), "a2".into()], &2u32.into())));
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heat {
    frame: Frame,
    total: BigUint,
    /// By the ranks of the cells, which are in order.
    counts: BTreeMap<Vec<i32>, BigUint>,
}

impl Heat {
    pub(super) fn new(question: &Question, total: BigUint, by_spot: BySpot) -> Heat {
        let board = question.puzzle.board();
        let mut heat = Heat { frame: board.frame, total, counts: BTreeMap::new() };
        // A cell may lie on no regular placement at all.
        if question.puzzle.is_catalogue() {
            heat.counts.extend(board.cells().map(|cell| (vec![board.frame.rank(cell)], BigUint::ZERO)));
        }
        for (cells, count) in by_spot {
            heat.counts
                .insert(cells.iter().map(|&cell| board.frame.rank(cell)).sorted_unstable().collect(), count);
        }
        heat
    }

    /// The number of all the solutions.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The cells of a piece, a laying, a move or a cut seam, and the solutions that have it. Each list is in the
    /// order a1, b1, ..., a2, and so are the lines. Those with no solution are included.
    pub fn lines(&self) -> impl Iterator<Item = (Vec<String>, &BigUint)> {
        self.spots()
            .map(|(cells, count)| (cells.into_iter().map(|cell| self.frame.name(cell)).collect(), count))
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = (Vec<Cell>, &BigUint)> {
        // Ranking turns the board upside down, and so is its own inverse.
        let cell = |&rank: &i32| self.frame.rank(rank as Cell) as Cell;
        self.counts.iter().map(move |(ranks, count)| (ranks.iter().map(cell).collect(), count))
    }
}
