//! Choosing an engine. Every budget is counted in work, never in time, so that a resumed count and a
//! repeated `solve` make the same choice.

use super::frontier::{Budget, Sweep};
use super::split::Tree;
use super::{Job, sat, search};
use crate::error::Result;
use crate::problem::Problem;
use crate::run::{Engine, Run, Tally};

/// All costs are in states of the frontier engine, which take about 20 ns each.
const TRIVIAL: f64 = 1e4;
pub const A_SECOND: f64 = 5e7;
const AN_HOUR: f64 = 3600.0 * A_SECOND;

/// The frontier engine goes first, with a share of what a search would cost. It usually either wins by
/// far, or shows within a few steps that it cannot.
pub fn count(job: Job, run: &Run) -> Result<(Tally, Engine)> {
    let tree = Tree::new(job);
    Ok(match by_frontier_if_cheaper(&tree, run)? {
        Some(tally) => (tally, Engine::Frontier),
        None => (search::count(&tree, run)?, Engine::Search),
    })
}

fn by_frontier_if_cheaper(tree: &Tree, run: &Run) -> Result<Option<Tally>> {
    let cost = search::cost(tree);
    let must_search = run.journal().is_some_and(|journal| {
        journal.shard().is_some() || journal.split(tree.job.problem.fingerprint()).is_some()
    });
    if must_search || cost < TRIVIAL {
        return Ok(None);
    }
    by_frontier_within(frontier_budget(tree, run), tree.job.problem, run)
}

pub fn frontier_budget(tree: &Tree, run: &Run) -> Budget {
    budget(search::cost(tree) / 2.0, run)
}

/// Running out of memory is a reason to search instead only if the search would end.
fn budget(search_cost: f64, run: &Run) -> Budget {
    let bytes = if search_cost < 24.0 * AN_HOUR { run.settings.max_memory / 4 } else { u64::MAX };
    Budget { states: search_cost, bytes }
}

fn by_frontier_within(budget: Budget, problem: &Problem, run: &Run) -> Result<Option<Tally>> {
    Sweep::best(problem).map_or(Ok(None), |sweep| sweep.count_within(budget, run))
}

/// Counts by the most different method that can be afforded, given the engine that counted first.
pub fn count_otherwise(first: Engine, job: Job, run: &Run) -> Result<Tally> {
    let tree = Tree::new(job);
    let cost = search::cost(&tree);
    match first {
        Engine::Frontier if cost < 10.0 * A_SECOND => search::count(&tree, run),
        Engine::Frontier => Sweep::second_best(job.problem)?.count(run),
        Engine::Search => match by_frontier_within(budget(4.0 * cost + A_SECOND, run), job.problem, run)? {
            Some(tally) => Ok(tally),
            None if cost < A_SECOND / 10.0 => sat::count(job, run),
            None => {
                run.used("no symmetry");
                search::count(&Tree::new(Job { symmetry: None, ..job }), run)
            }
        },
        _ => Ok(count(job, run)?.0),
    }
}

pub fn exists(job: Job, run: &Run) -> Result<bool> {
    Ok(!matches!(look(job, false, run)?, Finding::None))
}

pub fn find(job: Job, run: &Run) -> Result<Option<Vec<bool>>> {
    Ok(if let Finding::One(values) = look(job, true, run)? { Some(values) } else { None })
}

enum Finding {
    None,
    /// There are solutions, but none is at hand.
    Some,
    One(Vec<bool>),
}

/// SAT is best at finding solutions of graph problems, and hopeless at the counting arguments that
/// refute many packings, so a packing meets the other engines first.
fn look(job: Job, needs_solution: bool, run: &Run) -> Result<Finding> {
    let finding = |values: Option<Vec<bool>>| values.map_or(Finding::None, Finding::One);
    if job.problem.has_graph() {
        return Ok(finding(sat::find(job, run)?));
    }
    let tree = Tree::new(job);
    let cost = search::cost(&tree);
    if cost > A_SECOND / 100.0 {
        if let Some(values) = search::dive(&tree, run)? {
            return Ok(Finding::One(values));
        }
        match by_frontier_within(budget(cost.min(10.0 * A_SECOND), run), job.problem, run)? {
            Some(tally) if tally.is_empty() => return Ok(Finding::None),
            Some(_) if !needs_solution => return Ok(Finding::Some),
            _ => {}
        }
    }
    Ok(finding(if cost < AN_HOUR { search::find(&tree, run)? } else { sat::find(job, run)? }))
}

/// A plain search of a large graph problem can wander for ever before its first solution.
pub fn lists_by_search(problem: &Problem) -> bool {
    !problem.has_graph() || search::cost(&Tree::new(Job { problem, symmetry: None })) < A_SECOND
}
