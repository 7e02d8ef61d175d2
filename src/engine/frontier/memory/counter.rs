//! A running total, which starts at 0 and is kept for the whole sweep.

use std::ops::RangeInclusive;

use crate::problem::Choice;

pub trait Counter: Sync {
    /// The totals that a solution may have.
    fn range(&self) -> RangeInclusive<u32>;

    /// What making these choices adds.
    fn gain(&self, made: &[Choice]) -> u32;

    /// After each step, the least total that can still reach the range.
    fn floors(&self, step_of: &[u32], steps: usize) -> Vec<u32>;
}
