//! The best grade of a problem and its count, from one sweep that keeps only the best way to each state.
//!
//! A bound on the grade drops states, the more the tighter it is. So it is loosened until some solution is within it,
//! in strides that grow until each pass takes several times the work of the one before. Where the bound is so weak that
//! a pass is long and still fails, a sweep with no bound may be the quicker, since its layers are dense enough to rank.

use std::cell::LazyCell;

use num_bigint::BigUint;

use super::auction;
use crate::base::{Result, thresholds};
use crate::engine::frontier::{self, Builder, Cutoff, Purpose, Sweep};
use crate::engine::interface::{Algorithm, Budget, Profile, Task};
use crate::engine::job::Job;
use crate::engine::roster::Frontier;
use crate::engine::run::{Engine, Run};
use crate::problem::{Goal, Problem, Tally};

/// A stride is doubled unless it has multiplied the work by so much.
const GROWTH: f64 = 2.0;
/// The share of the trial that a sweep with wide keys gets.
const WIDE_SHARE: f64 = 0.02;
/// The states of a sweep with no bound that cost as much as the passes to come, for each state of the latest.
const RANKED_PER_BOUNDED: f64 = 400.0;
/// Such a sweep is given up if a layer of this share of those states is still not ranked.
const KEYED_LAYER: f64 = 0.5;

pub enum Optimum {
    /// The best grade, and how many solutions have it.
    Found(u32, BigUint),
    /// No solution has one of the first so many grades.
    Beyond(usize),
}

/// No solution has a better grade than the first of these, which run from the best to the worst.
pub fn optimum(job: Job, goal: Goal, grades: &[u32], run: &Run) -> Result<Optimum> {
    if auction::eligible(job.problem, run)?.iter().all(|algorithm| algorithm.engine() != Engine::Frontier) {
        return Ok(Optimum::Beyond(0));
    }
    let least = match goal {
        Goal::Least => frontier::least_total(&within(job.problem, goal, None)),
        Goal::Greatest => 0,
    };
    let mut refuted = grades.iter().take_while(|&&grade| grade < least).count();
    let (mut stride, mut last_work) = (1, 0.0);
    while refuted < grades.len() {
        let reach = grades.len().min(refuted + stride);
        let Some((mut best, work)) = bounded_pass(job, goal, grades[reach - 1], run)? else { break };
        if best.is_empty() && work > thresholds::OPTIMUM_TRIAL.get() {
            best = free_pass(job, goal, work, run)?.unwrap_or_default();
        }
        if let Some((grade, count)) = best.iter().next() {
            return Ok(Optimum::Found(grade, count.clone()));
        } else if work < GROWTH * last_work {
            stride *= 2;
        }
        (refuted, last_work) = (reach, work.max(1.0));
    }
    Ok(Optimum::Beyond(refuted))
}

/// It is given up as a count within that bound would be. The search is sized up only if the sweep is no trifle.
fn bounded_pass(job: Job, goal: Goal, bound: u32, run: &Run) -> Result<Option<(Tally, f64)>> {
    let problem = within(job.problem, goal, Some(bound));
    let job = Profile::new(Job { problem: &problem, ..job });
    let budget = LazyCell::new(|| match run.settings.engine {
        Engine::Frontier => Budget::UNLIMITED,
        _ => Frontier.bid(&job, Task::Count, run).map_or(Budget::new(0.0, run), |bid| bid.budget),
    });
    let is_hopeless = |builder: &Builder| {
        // A frontier that needs several words seldom narrows in time, and its states are dearer.
        let share = if builder.layer.key_words == 1 { 1.0 } else { WIDE_SHARE };
        builder.history.states > share * thresholds::OPTIMUM_TRIAL.get() && budget.is_too_small(builder)
    };
    pass(Sweep::best(job.job, Purpose::Optimum(goal), &is_hopeless, run)?, goal, &is_hopeless, run)
}

/// `work` is that of the latest pass with a bound.
fn free_pass(job: Job, goal: Goal, work: f64, run: &Run) -> Result<Option<Tally>> {
    let problem = within(job.problem, goal, None);
    let budget = Budget::new(RANKED_PER_BOUNDED * work, run);
    let is_hopeless = |builder: &Builder| {
        let is_slow = builder.ranked().is_none() && builder.history.last().states > KEYED_LAYER * work;
        is_slow || budget.is_too_small(builder)
    };
    let swept = pass(Sweep::narrowest(&problem, goal), goal, &is_hopeless, run)?;
    Ok(swept.map(|(best, _)| best))
}

/// The best grade with its count, if there is a solution, and the states that it took. `None` if it is given up.
fn pass(
    sweep: Option<Sweep>,
    goal: Goal,
    is_hopeless: &dyn Fn(&Builder) -> bool,
    run: &Run,
) -> Result<Option<(Tally, f64)>> {
    let Some(sweep) = sweep else { return Ok(None) };
    let swept = sweep.try_count(Cutoff::NONE, is_hopeless, run)?;
    Ok(swept.tally.map(|tally| (tally.best(goal), swept.history.states)))
}

/// The problem with a last sum in place of its grades, which is no worse than any bound.
fn within(problem: &Problem, goal: Goal, bound: Option<u32>) -> Problem {
    let terms = problem.graded_choices();
    let all: u32 = terms.iter().map(|term| term.1).sum();
    let (least, most) = match (bound, goal) {
        (None, _) => (0, all),
        (Some(bound), Goal::Least) => (0, bound.min(all)),
        (Some(bound), Goal::Greatest) => (bound, bound.max(all)),
    };
    let mut bounded = problem.clone();
    bounded.grades.clear();
    bounded.weigh(terms, least, most);
    bounded
}
