//! Settling `min` and `max`: the first number that fits, coming from a bound.
//!
//! It never comes from the other side, since a number may fit where its neighbour does not, as under a symmetry.

use super::definition::Question;
use crate::error::Result;
use crate::plan::Hunch;
use crate::puzzle::Number;
use crate::run::{Run, Settings};

/// What a journal keeps of one board, besides the answer: a number before which all are refuted.
const BOUND: &str = "bound";
const CONFIRMED_BOUND: &str = "confirmed bound";

/// Looks up what a journal has settled.
type Facts<'a> = &'a dyn Fn(&str) -> Option<u32>;

impl Question {
    pub(super) fn is_extreme(&self) -> bool {
        matches!(self.puzzle.number(), Number::Min | Number::Max)
    }

    /// The question with a number in place of `min` or `max`, or with `any` if none fits.
    pub(super) fn settled(&self, run: &Run) -> Result<Question> {
        if !self.is_extreme() {
            return Ok(self.clone());
        }
        let stored = |kind| run.journal.and_then(|journal| journal.fact(&self.fact(kind)));
        let store =
            |kind, number| run.journal.map_or(Ok(()), |journal| journal.save_fact(&self.fact(kind), number));
        // A cross-check takes no earlier refutation on trust. That the answer fits was seen on the board.
        let bound = if run.settings.cross_check { CONFIRMED_BOUND } else { BOUND };
        let name = self.puzzle.number().word();
        let answer = stored(&name);
        if let Some(number) = answer.filter(|_| !run.settings.cross_check) {
            return Ok(self.with_exactly(number));
        }
        let settings = Settings { counter: None, progress: None, ..run.settings.clone() };
        let fits = |question: Question, hunch| {
            question.has_solution(hunch, &run.aside(&settings).keeping(run.journal))
        };

        // The last number needs no trying: either some number is known to fit, or 0 is as good as any.
        let (numbers, any) = (self.numbers_in_turn(run.settings)?, self.with_number(Number::Any));
        let Some(&last) = numbers.last() else { return Ok(any) };
        if last != 0 && answer.is_none() && !fits(any.clone(), Hunch::Some)? {
            return Ok(any);
        }
        let mut place =
            stored(bound).and_then(|known| numbers.iter().position(|&own| own == known)).unwrap_or(0);
        while ![answer, Some(last)].contains(&Some(numbers[place]))
            && !fits(self.with_exactly(numbers[place]), Hunch::None)?
        {
            place += 1;
            store(bound, numbers[place])?;
        }
        store(&name, numbers[place])?;
        Ok(self.with_exactly(numbers[place]))
    }

    /// The same, but with `any` also where 0 would do though it has no solution either.
    pub(super) fn settled_strictly(&self, run: &Run) -> Result<Question> {
        let settled = self.settled(run)?;
        let may_have_none = self.is_extreme() && settled.puzzle.number() == Number::Exactly(0);
        if may_have_none && !settled.has_solution(Hunch::Some, run)? {
            return Ok(self.with_number(Number::Any));
        }
        Ok(settled)
    }

    /// The questions that a count with these facts in its journal has tried, and whether the last is the answer.
    pub(super) fn tried(&self, fact: Facts, settings: &Settings) -> Result<(Vec<Question>, bool)> {
        let (numbers, name) = (self.numbers_in_turn(settings)?, self.puzzle.number().word());
        let reached = [&name, BOUND, CONFIRMED_BOUND].map(|kind| fact(&self.fact(kind)));
        let furthest = numbers.iter().rposition(|&number| reached.contains(&Some(number))).unwrap_or(0);
        let fixed = numbers.iter().take(furthest + 1).map(|&number| self.with_exactly(number));
        Ok((fixed.chain([self.with_number(Number::Any)]).collect(), reached[0].is_some()))
    }

    fn with_exactly(&self, number: u32) -> Question {
        self.with_number(Number::Exactly(number.into()))
    }

    /// The numbers that a solution may have, the best first.
    fn numbers_in_turn(&self, settings: &Settings) -> Result<Vec<u32>> {
        self.check_encodings(settings)?;
        let numbers = self.puzzle.with_number(Number::Any).numbers()?;
        Ok(if self.puzzle.number() == Number::Min { numbers.collect() } else { numbers.rev().collect() })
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
