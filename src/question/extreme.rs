//! Settling `min` and `max`: the first number that fits, coming from a bound.
//!
//! It never comes from the other side, since a number may fit where its neighbour does not, as under a symmetry.

use itertools::Itertools;

use super::definition::Question;
use crate::base::Result;
use crate::engine::plan::Hunch;
use crate::engine::{Note, Run, Settings};
use crate::puzzle::Number;
use crate::store::ON_THE_WORD_OF;

/// What a journal keeps of one board, besides the answer: a number before which all are refuted.
const BOUND: &str = "bound";
const CONFIRMED_BOUND: &str = "confirmed bound";

/// Looks up the values that a journal has for a fact, on whoever's word.
pub type Claims<'a> = &'a dyn Fn(&str) -> Vec<u32>;

impl Question {
    pub(super) fn is_extreme(&self) -> bool {
        matches!(self.puzzle.number(), Number::Min | Number::Max)
    }

    /// The question with a number in place of `min` or `max`, or with `any` if none fits.
    pub(super) fn settled(&self, run: &Run) -> Result<Question> {
        if !self.is_extreme() {
            return Ok(self.clone());
        }
        let name = self.puzzle.number().word();
        let mut search = Search { question: self, run, word_of: None };
        let answer = search.stored(&name);
        if let Some(number) = answer.filter(|_| !run.settings.cross_check) {
            search.report(number, Some(number));
            return Ok(self.with_exactly(number));
        }

        // The last number needs no trying: either some number is known to fit, or 0 is as good as any.
        let any = self.with_number(Number::Any);
        let numbers = self.numbers_in_turn(run.settings)?;
        let (Some(&first), Some(&last)) = (numbers.first(), numbers.last()) else { return Ok(any) };
        search.report(first, None);
        if last != 0 && answer.is_none() && !search.fits(&any, Hunch::Some)? {
            return Ok(any);
        }

        // A cross-check takes no earlier refutation on trust. That the answer fits was seen on the board.
        let bound = if run.settings.cross_check { CONFIRMED_BOUND } else { BOUND };
        let known = search.stored(bound);
        let start = numbers.iter().position(|&number| Some(number) == known).unwrap_or(0);
        let mut best = last;
        for (&number, &next) in numbers[start..].iter().tuple_windows() {
            search.report(number, (last != 0).then_some(last));
            if answer == Some(number) || search.fits(&self.with_exactly(number), Hunch::None)? {
                best = number;
                break;
            }
            search.store(bound, next)?;
        }
        search.store(&name, best)?;
        search.report(best, Some(best));
        Ok(self.with_exactly(best))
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
    pub(super) fn tried(&self, claims: Claims, settings: &Settings) -> Result<(Vec<Question>, bool)> {
        let (numbers, name) = (self.numbers_in_turn(settings)?, self.puzzle.number().word());
        let [answers, bounds, confirmed] =
            [&name, BOUND, CONFIRMED_BOUND].map(|kind| claims(&self.fact(kind, None)));
        let is_settled = !answers.is_empty();
        let reached = [answers, bounds, confirmed].concat();
        let furthest = numbers.iter().rposition(|number| reached.contains(number)).unwrap_or(0);
        let fixed = numbers.iter().take(furthest + 1).map(|&number| self.with_exactly(number));
        Ok((fixed.chain([self.with_number(Number::Any)]).collect(), is_settled))
    }

    fn with_exactly(&self, number: u32) -> Question {
        self.with_number(Number::Exactly(number.into()))
    }

    /// The numbers that a solution may have, the best first.
    fn numbers_in_turn(&self, settings: &Settings) -> Result<Vec<u32>> {
        self.check_encodings(settings)?;
        let any = self.with_number(Number::Any);
        any.require_room(settings)?;
        let numbers = any.puzzle.numbers()?;
        Ok(if self.puzzle.number() == Number::Min { numbers.collect() } else { numbers.rev().collect() })
    }

    /// Its name in a journal. What rests on an outside solver's word is kept apart, for that solver alone.
    fn fact(&self, kind: &str, word_of: Option<&str>) -> String {
        let (rows, cols) = self.sides();
        let board =
            if self.size.is_some() { format!("{rows}x{cols}") } else { self.spec.0.boards.word.clone() };
        match word_of {
            Some(solver) => format!("{kind} {board}{ON_THE_WORD_OF}{solver}"),
            None => format!("{kind} {board}"),
        }
    }
}

/// The way to one `min` or `max`.
struct Search<'a> {
    question: &'a Question,
    run: &'a Run<'a>,
    /// The outside solver that has refuted some number so far, unchecked.
    word_of: Option<String>,
}

impl Search<'_> {
    fn fits(&mut self, question: &Question, hunch: Hunch) -> Result<bool> {
        let settings = Settings { counter: None, progress: None, ..self.run.settings.clone() };
        let side = self.run.aside(&settings).keeping(self.run.journal);
        let fits = question.has_solution(hunch, &side)?;
        if !fits && let Some(solver) = side.note_zero() {
            self.word_of = Some(solver);
        }
        Ok(fits)
    }

    fn stored(&mut self, kind: &str) -> Option<u32> {
        let journal = self.run.journal?;
        if let Some(solver) = self.run.settings.solver.outside().filter(|_| !self.run.settings.cross_check) {
            let name = solver.display().to_string();
            if let Some(number) = journal.fact(&self.question.fact(kind, Some(&name))) {
                self.run.note(Note::Unchecked { solver: solver.to_owned() });
                self.word_of = Some(name);
                return Some(number);
            }
        }
        journal.fact(&self.question.fact(kind, None))
    }

    fn store(&self, kind: &str, number: u32) -> Result<()> {
        let Some(journal) = self.run.journal else { return Ok(()) };
        journal.save_fact(&self.question.fact(kind, self.word_of.as_deref()), number)
    }

    /// All that are better than `best` are refuted, and the answer is known to be no worse than `worst`.
    fn report(&self, best: u32, worst: Option<u32>) {
        let (name, towards, away) = match self.question.puzzle.number() {
            Number::Min => ("minimum", "at least", "at most"),
            _ => ("maximum", "at most", "at least"),
        };
        self.run.report_bound(match worst {
            // 0 is the answer even if there is no solution.
            Some(worst) if worst == best && best > 0 => format!("the {name} is {best}"),
            Some(worst) if worst != best => format!("the {name} is {towards} {best} and {away} {worst}"),
            _ => format!("the {name} is {towards} {best}"),
        });
    }
}
