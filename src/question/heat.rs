//! How many solutions use each cell, laying, move or seam.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::definition::Question;
use crate::base::{Result, refuse};
use crate::board::{Cell, Frame};
use crate::engine::{Run, plan};
use crate::problem::{FiniteGroup, Uses};
use crate::puzzle::Statement;
use crate::verb::Stage;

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

    fn at(&mut self, cells: &[Cell]) -> &mut BigUint {
        self.counts
            .entry(cells.iter().map(|&cell| self.frame.rank(cell)).sorted_unstable().collect())
            .or_default()
    }
}

/// The question must be settled for all of these.
impl Question {
    pub(super) fn heat(&self, run: &Run) -> Result<Heat> {
        let Some([all, regular]) = self.as_difference() else {
            return self.heat_by(self.is_explicit(run.settings), run);
        };
        let (mut heat, less) = (all.heat_by(false, run)?, regular.heat_by(true, run)?);
        heat.total -= &less.total;
        for (cells, count) in less.spots() {
            *heat.at(&cells) -= count;
        }
        Ok(heat)
    }

    pub(super) fn refuse_heat_of_classes(&self) -> Result<()> {
        if self.has_classes() {
            refuse!(
                "heat counts solutions and not classes, whose members use different cells; drop --distinct or --up-to"
            );
        }
        Ok(())
    }

    fn heat_by(&self, is_explicit: bool, run: &Run) -> Result<Heat> {
        let (board, statement) = (self.puzzle.board(), self.state_to_count(run.settings)?);
        let Uses { total, of_choice } = match self.obstacle(&self.imposed.generators(), run) {
            Some(_) => Uses::none(statement.problem.defining().len()),
            None if is_explicit => self.explicit_uses(&statement, run)?,
            None => self.uses(&statement, run)?,
        };
        let mut heat = Heat { frame: board.frame, total, counts: BTreeMap::new() };
        // A cell may lie on no regular placement at all.
        for cell in board.cells().filter(|_| self.puzzle.placement().is_some()) {
            heat.at(&[cell]);
        }
        for (choice, count) in (0..).zip(&of_choice) {
            run.control.check()?;
            for cells in statement.meaning.spots(choice) {
                *heat.at(&cells) += count;
            }
        }
        Ok(heat)
    }

    fn uses(&self, statement: &Statement, run: &Run) -> Result<Uses> {
        let stage = Stage::new(statement, self.helpful_group(run.settings));
        let term = stage.term(&self.imposed.generators());
        let Uses { total, of_choice } = plan::heat(term.job(), run)?;
        let orbits = statement.problem.defining().map(|choice| term.folded.orbit_of[choice as usize]);
        Ok(Uses { total, of_choice: orbits.map(|orbit| of_choice[orbit as usize].clone()).collect() })
    }

    fn explicit_uses(&self, statement: &Statement, run: &Run) -> Result<Uses> {
        let mut uses = Uses::none(statement.problem.defining().len());
        for choice in self.explicit_solutions(statement, run)? {
            uses.total += 1u8;
            uses.of_choice[choice as usize] += 1u8;
        }
        Ok(uses)
    }
}
