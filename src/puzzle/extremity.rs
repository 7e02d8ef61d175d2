//! Minimal and maximal solutions: those from which nothing can be taken away, or to which nothing can be added.

use std::ops::Range;

use crate::base::{Result, text};
use crate::board::{Cell, Offset};
use crate::problem::{Choice, Fault, Problem, made};

/// The number and the partial solution only pick among such solutions. They are no rules that a change could break.
#[derive(Clone, Copy, Default)]
pub struct Extremity {
    pub minimal: bool,
    pub maximal: bool,
}

/// The cells of a piece, a move or a tile, and what to call it.
pub type Item = (Vec<Cell>, String);

impl Extremity {
    /// The option that asks for it, if any does.
    pub fn key(self) -> Option<&'static str> {
        [("minimal", self.minimal), ("maximal", self.maximal)].into_iter().find(|key| key.1).map(|key| key.0)
    }

    pub fn is_asked(self) -> bool {
        self.minimal || self.maximal
    }

    /// The words that go before a noun.
    pub fn adjectives(self) -> String {
        text::adjectives([(self.minimal, "minimal"), (self.maximal, "maximal")])
    }

    /// How far the rules reach with it, if they reach so far without it.
    pub fn stretch(self, reach: Offset) -> Offset {
        if self.is_asked() { reach.map(|along| along.saturating_mul(2)) } else { reach }
    }

    /// The problem must have all the rules, and nothing else. Each of the choices is a piece, a move or a tile.
    pub fn require(self, items: Range<Choice>, problem: &mut Problem) -> Result<()> {
        if !self.is_asked() {
            return Ok(());
        }
        let mut changes = Vec::new();
        for item in items.map(made) {
            changes.extend(self.minimal.then_some(!item));
            changes.extend(self.maximal.then_some(item));
        }
        problem.resist(&changes)
    }

    /// The two functions look for an item that can be taken away, or added, with all the rules kept.
    pub fn check(
        self,
        spare: impl FnOnce() -> Option<Item>,
        missing: impl FnOnce() -> Option<Item>,
    ) -> std::result::Result<(), Fault> {
        if self.minimal
            && let Some((cells, name)) = spare()
        {
            return Err(Fault::new(cells, format!("it is not minimal: {name} can be taken away")));
        }
        if self.maximal
            && let Some((cells, name)) = missing()
        {
            return Err(Fault::new(cells, format!("it is not maximal: {name} can be added")));
        }
        Ok(())
    }
}
