//! A board with far more cells than pieces, with most of its cells taken away.
//!
//! A solution on what is left is one on the whole board, and there are still plenty. Stating a million cells would
//! take ten times as long as placing a thousand queens on them.

use fastrand::Rng;

use super::placement::{Placement, Switches};
use crate::base::thresholds;
use crate::problem::Number;

impl Placement {
    /// With a few dozen cells for each piece. `None` unless that is under a quarter of them.
    pub(super) fn thin(&self, seed: u64) -> Option<Placement> {
        let Number::Exactly(pieces @ 1..) = self.number else { return None };
        let (area, mut rng) = (self.board.frame.area(), Rng::with_seed(seed));
        let kept = thresholds::CELLS_PER_PIECE.get().saturating_mul(pieces as usize);
        // New holes must not shield the pieces from each other.
        if !self.is_plain()
            || self.switches.regular
            || self.switches.irregular
            || self.is_blocked()
            || kept > area / 4
        {
            return None;
        }
        let drawn = std::iter::repeat_with(|| rng.u32(..area as u32)).take(kept);
        let board = self.board.only(drawn.chain(self.fixed_cells()));
        Some(Placement { board, switches: Switches::default(), ..self.clone() })
    }
}
