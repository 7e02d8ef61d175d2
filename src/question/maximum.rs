//! Settling `--number max`: the first number that fits, going down from a bound.
//!
//! It does not go up, since under a symmetry a number may fit where a smaller one does not.

use std::ops::RangeInclusive;

use super::definition::Question;
use crate::error::Result;
use crate::puzzle::place::Number;
use crate::run::{Run, Settings};

/// What a journal keeps of one board: the maximum, and a number above which all are refuted.
const MAX: &str = "max";
const BOUND: &str = "bound";
const CONFIRMED_BOUND: &str = "confirmed bound";

impl Question {
    pub(super) fn is_maximum(&self) -> bool {
        self.puzzle.placement().is_some_and(|placement| placement.number == Number::Max)
    }

    /// The question with a number of pieces in place of `max`.
    pub(super) fn settled(&self, run: &Run) -> Result<Question> {
        if !self.is_maximum() {
            return Ok(self.clone());
        }
        let stored = |kind| run.journal.and_then(|journal| journal.fact(&self.fact(kind)));
        let store =
            |kind, number| run.journal.map_or(Ok(()), |journal| journal.save_fact(&self.fact(kind), number));
        // A cross-check takes no earlier refutation on trust. That the maximum fits was seen on the board.
        let (bound, maximum) = (if run.settings.cross_check { CONFIRMED_BOUND } else { BOUND }, stored(MAX));
        let known = stored(bound).into_iter().chain(maximum.filter(|_| !run.settings.cross_check)).min();
        let mut number = known.map_or_else(|| self.capacity(run.settings), Ok)?;

        let settings = Settings { counter: None, progress: None, ..run.settings.clone() };
        while number > maximum.unwrap_or(0)
            && !self.with_pieces(number).has_solution(&run.aside(&settings).keeping(run.journal))?
        {
            number -= 1;
            store(bound, number)?;
        }
        store(MAX, number)?;
        Ok(self.with_pieces(number))
    }

    /// The numbers that a count with these facts in its journal has tried, and whether the least is the maximum.
    pub(super) fn numbers_tried(
        &self,
        fact: &dyn Fn(&str) -> Option<u32>,
        settings: &Settings,
    ) -> Result<(RangeInclusive<u32>, bool)> {
        let capacity = self.capacity(settings)?;
        let least = [MAX, BOUND, CONFIRMED_BOUND].into_iter().filter_map(|kind| fact(&self.fact(kind))).min();
        Ok((least.unwrap_or(capacity)..=capacity, fact(&self.fact(MAX)).is_some()))
    }

    pub(super) fn with_pieces(&self, number: u32) -> Question {
        self.with_number(Number::Exactly(number.into()))
    }

    fn capacity(&self, settings: &Settings) -> Result<u32> {
        Ok(self.with_number(Number::Any).state(settings)?.problem.capacity())
    }

    fn fact(&self, kind: &str) -> String {
        let (rows, cols) = self.sides();
        if self.size.is_some() {
            format!("{kind} {rows}x{cols}")
        } else {
            format!("{kind} {}", self.spec.0.boards.word)
        }
    }
}
