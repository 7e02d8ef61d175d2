//! Settling `min` and `max`: the first number that fits, coming from a bound.
//!
//! As a rule it cannot come from the other side, since a number may fit where its neighbour does not, as under a symmetry.

use super::instance::{Instance, Purpose};
use super::terms::{Stage, Symmetric};
use super::{solve, statement};
use crate::base::{Result, thresholds};
use crate::engine::plan::{self, Optimum};
use crate::engine::{Hunch, Note, Run, Settings};
use crate::problem::{Goal, Number, Tally};
use crate::store::ON_THE_WORD_OF;

/// What a journal keeps of one board, besides the answer: a number before which all are refuted.
const BOUND: &str = "bound";
const CONFIRMED_BOUND: &str = "confirmed bound";

/// Looks up the values that a journal has for a fact, on whoever's word.
pub type Claims<'a> = &'a dyn Fn(&str) -> Vec<u32>;

/// The instance with a number in place of `min` or `max`, or with `any` if none fits.
pub fn settle<I: Instance>(instance: &I, run: &Run) -> Result<I> {
    descend(instance, usize::MAX, run)
}

/// The same for a count, which an engine may then make on the way. That is neither stored nor checked step by step.
pub fn settle_to_count<I: Instance>(instance: &I, run: &Run) -> Result<I> {
    let tries = match instance.number() {
        _ if run.journal.is_some() || run.settings.cross_check => usize::MAX,
        Number::Max if instance.is_hereditary() => usize::MAX,
        Number::Max => thresholds::TRIES_BEFORE_MAXIMUM.get(),
        _ => 0,
    };
    descend(instance, tries, run)
}

/// After so many tries, the engines are asked for the best of all the numbers that are left.
fn descend<I: Instance>(instance: &I, tries_before_optimum: usize, run: &Run) -> Result<I> {
    if !instance.number().is_extreme() {
        return Ok(instance.clone());
    }
    let name = instance.number().word();
    let mut descent = Descent { instance, run, word_of: None };
    let answer = descent.stored(&name);
    if let Some(number) = answer
        && !run.settings.cross_check
    {
        descent.report(number, Some(number));
        return Ok(with_exactly(instance, number));
    }
    // The last number needs no trying: either some number is known to fit, or 0 is as good as any.
    let any = instance.with_number(Number::Any);
    let numbers = numbers_in_turn(instance, run.settings)?;
    let (Some(&first), Some(&last)) = (numbers.first(), numbers.last()) else { return Ok(any) };
    descent.report(first, None);
    if last != 0 && answer.is_none() && !descent.fits(&any, Hunch::Some)? {
        return Ok(any);
    }
    // A cross-check takes no earlier refutation on trust. That the answer fits was seen on the board.
    let bound = if run.settings.cross_check { CONFIRMED_BOUND } else { BOUND };
    let known = descent.stored(bound);
    let mut open = &numbers[numbers.iter().position(|&number| Some(number) == known).unwrap_or(0)..];
    for tries in 0.. {
        if tries == tries_before_optimum && open.len() > 1 {
            open = narrowed_by_optimum(instance, open, run)?;
        }
        let [best, _, ..] = *open else { break };
        descent.report(best, (last != 0).then_some(last));
        let (tried, narrowed) = trial(instance, open);
        if answer.is_some_and(|answer| tried.contains(&answer)) || descent.fits(&narrowed, Hunch::None)? {
            open = tried;
        } else {
            open = &open[tried.len()..];
            descent.store(bound, open[0])?;
        }
    }
    descent.store(&name, open[0])?;
    descent.report(open[0], Some(open[0]));
    Ok(with_exactly(instance, open[0]))
}

/// The first few of the open numbers, and an instance that has a solution just if one of those fits.
fn trial<'a, I: Instance>(instance: &I, open: &'a [u32]) -> (&'a [u32], I) {
    if instance.number() == Number::Max && instance.is_hereditary() {
        // Finding is far cheaper than refuting, so it climbs by an eighth at a time from the number that is known to fit.
        let known = open[open.len() - 1] as usize;
        let stride = (1 + known / 8).min(open.len() / 2);
        let tried = &open[..open.len() - stride];
        return (tried, with_exactly(instance, tried[tried.len() - 1]));
    }
    let half = &open[..open.len() / 2];
    let [best, middle] = [half[0], half[half.len() - 1]];
    match instance.with_number(Number::Any).with_numbers(best.min(middle)..=best.max(middle)) {
        Some(narrowed) => (half, narrowed),
        None => (&open[..1], with_exactly(instance, best)),
    }
}

/// What is left of these numbers. If an engine finds the best, the run keeps its count.
fn narrowed_by_optimum<'a, I: Instance>(instance: &I, open: &'a [u32], run: &Run) -> Result<&'a [u32]> {
    let goal = if instance.number() == Number::Min { Goal::Least } else { Goal::Greatest };
    let any = instance.with_number(Number::Any);
    let graded = any.state(Purpose::Optimum, run.settings)?;
    let Some(grades) =
        open.iter().map(|number| number.checked_sub(any.number_at(0))).collect::<Option<Vec<_>>>()
    else {
        return Ok(open);
    };
    let stage = statement::stage(&any, &graded, run.settings);
    let side = run.aside(run.settings);
    match plan::optimum(stage.term(&any.imposed()).job(), goal, &grades, &side)? {
        Optimum::Beyond(refuted) => Ok(&open[refuted.min(open.len() - 1)..]),
        Optimum::Found(grade, count) => {
            let place =
                grades.iter().position(|&own| own == grade).expect("the better grades have been refuted");
            let settled = with_exactly(instance, open[place]).state(Purpose::Count, run.settings)?;
            // A count that is split by something else needs more than this total.
            if settled.problem().grades.is_empty() {
                run.remember(
                    &Stage::new(&settled, None).term(&any.imposed()).folded.problem,
                    Tally::of(count),
                );
            }
            run.credit(&side);
            Ok(&open[place..=place])
        }
    }
}

/// The same, but with `any` also where 0 would do though it has no solution either.
pub fn settle_strictly<I: Instance>(instance: &I, run: &Run) -> Result<I> {
    let settled = settle(instance, run)?;
    let may_have_none = instance.number().is_extreme() && settled.number() == Number::Exactly(0);
    if may_have_none && !solve::exists(&settled, Hunch::Some, run)? {
        return Ok(instance.with_number(Number::Any));
    }
    Ok(settled)
}

/// The numbers that a count with these facts in its journal has tried, the latest first, and whether it is settled.
pub fn tried(instance: &impl Instance, claims: Claims, settings: &Settings) -> Result<(Vec<Number>, bool)> {
    let numbers = numbers_in_turn(instance, settings)?;
    let [answers, bounds, confirmed] =
        [&instance.number().word(), BOUND, CONFIRMED_BOUND].map(|kind| claims(&fact(instance, kind, None)));
    let is_settled = !answers.is_empty();
    let reached = [answers, bounds, confirmed].concat();
    let furthest = numbers.iter().rposition(|number| reached.contains(number)).unwrap_or(0);
    // A trial of several numbers has stated none of those that it passed.
    let first = if instance.is_hereditary() || instance.with_numbers(0..=0).is_some() { furthest } else { 0 };
    let fixed =
        numbers.iter().take(furthest + 1).skip(first).rev().map(|&number| Number::Exactly(number.into()));
    Ok((fixed.chain([Number::Any]).collect(), is_settled))
}

fn with_exactly<I: Instance>(instance: &I, number: u32) -> I {
    instance.with_number(Number::Exactly(number.into()))
}

/// The numbers that a solution may have, the best first.
fn numbers_in_turn(instance: &impl Instance, settings: &Settings) -> Result<Vec<u32>> {
    let numbers = instance.with_number(Number::Any).numbers(settings)?;
    Ok(if instance.number() == Number::Min { numbers.collect() } else { numbers.rev().collect() })
}

/// Its name in a journal. What rests on an outside solver's word is kept apart, for that solver alone.
fn fact(instance: &impl Instance, kind: &str, word_of: Option<&str>) -> String {
    match word_of {
        Some(solver) => format!("{kind} {}{ON_THE_WORD_OF}{solver}", instance.place()),
        None => format!("{kind} {}", instance.place()),
    }
}

/// The way to one `min` or `max`.
struct Descent<'a, I> {
    instance: &'a I,
    run: &'a Run<'a>,
    /// The outside solver that has refuted some number so far, unchecked.
    word_of: Option<String>,
}

impl<I: Instance> Descent<'_, I> {
    fn fits(&mut self, instance: &I, hunch: Hunch) -> Result<bool> {
        let settings = Settings { counter: None, progress: None, ..self.run.settings.clone() };
        let side = self.run.aside(&settings).keeping(self.run.journal);
        let fits = solve::exists(instance, hunch, &side)?;
        if !fits && let Some(solver) = side.note_zero() {
            self.word_of = Some(solver);
        }
        Ok(fits)
    }

    fn stored(&mut self, kind: &str) -> Option<u32> {
        let journal = self.run.journal?;
        if let Some(solver) = self.run.settings.solver.outside()
            && !self.run.settings.cross_check
        {
            let name = solver.display().to_string();
            if let Some(number) = journal.fact(&fact(self.instance, kind, Some(&name))) {
                self.run.note(Note::Unchecked { solver: solver.to_owned() });
                self.word_of = Some(name);
                return Some(number);
            }
        }
        journal.fact(&fact(self.instance, kind, None))
    }

    fn store(&self, kind: &str, number: u32) -> Result<()> {
        let Some(journal) = self.run.journal else { return Ok(()) };
        journal.save_fact(&fact(self.instance, kind, self.word_of.as_deref()), number)
    }

    /// All that are better than `best` are refuted, and the answer is known to be no worse than `worst`.
    fn report(&self, best: u32, worst: Option<u32>) {
        let (name, towards, away) = match self.instance.number() {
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
