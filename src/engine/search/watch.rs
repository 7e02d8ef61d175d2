//! Polling the limits from a hot loop, which cannot afford to pass errors up.

use crate::base::{Control, Result};

/// Under a millisecond of work.
const NODES_BETWEEN_CHECKS: u32 = 1 << 15;

/// Remembers why the search has to end.
pub struct Watch<'a> {
    control: &'a Control,
    nodes: u32,
    outcome: Result<bool>,
}

impl<'a> Watch<'a> {
    pub fn new(control: &'a Control) -> Self {
        Watch { control, nodes: 0, outcome: Ok(false) }
    }

    #[inline(always)]
    pub fn must_end_after(&mut self, nodes: u32) -> bool {
        self.nodes += nodes;
        self.nodes >= NODES_BETWEEN_CHECKS && self.poll()
    }

    #[cold]
    fn poll(&mut self) -> bool {
        if let Ok(false) = self.outcome {
            self.outcome = self.control.check().map(|()| false);
        }
        let must_end = !matches!(self.outcome, Ok(false));
        self.nodes = if must_end { NODES_BETWEEN_CHECKS } else { 0 };
        must_end
    }

    pub fn end_with(&mut self, outcome: Result<bool>) {
        (self.outcome, self.nodes) = (outcome, NODES_BETWEEN_CHECKS);
    }

    /// Whether a visitor broke off.
    pub fn outcome(self) -> Result<bool> {
        self.outcome
    }
}
