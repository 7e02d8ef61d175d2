//! A running total, which starts at 0 and is kept for the whole sweep.

use std::ops::RangeInclusive;

use crate::problem::Choice;

/// What is known of a total after one step.
#[derive(Clone, Copy)]
pub struct Window {
    /// Beyond these two it cannot end within the range.
    pub floor: u32,
    pub ceiling: u32,
    /// The totals from the start of the range up to this one are sure to end within it, and so are all alike.
    pub safe: u32,
}

pub trait Counter: Sync {
    /// The totals that a solution may have.
    fn range(&self) -> RangeInclusive<u32>;

    /// What making these choices adds.
    fn gain(&self, made: &[Choice]) -> u32;

    fn windows(&self, step_of: &[u32], steps: usize) -> Vec<Window>;

    /// Its choices, if they lie in only a part of the board. How long it stays open then depends on the sweep.
    fn local_choices(&self) -> &[Choice];
}
