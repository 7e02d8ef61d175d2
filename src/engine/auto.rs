//! Choosing an engine. Every budget is in work or memory, never in time, so that the choice does not
//! depend on how busy the machine is.

use super::frontier::{Budget, Sweep};
use super::split::Tree;
use super::{Finding, Job, sat, search};
use crate::error::Result;
use crate::problem::Problem;
use crate::run::{Method, Run, Tally};

/// All costs are in states of the frontier engine, which take about 20 ns each.
const TRIVIAL: f64 = 1e4;
pub const A_SECOND: f64 = 5e7;
pub const AN_HOUR: f64 = 3600.0 * A_SECOND;

/// The frontier engine goes first, with a share of what a search would cost. It usually either wins by
/// far, or shows within a few steps that it cannot.
pub fn count(job: Job, run: &Run) -> Result<(Tally, Method)> {
    let tree = Tree::new(job);
    Ok(match by_frontier_if_cheaper(&tree, run)? {
        Some(tally) => (tally, Method::Frontier),
        None => (search::count(&tree, run)?, search::method(job)),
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
pub fn budget(search_cost: f64, run: &Run) -> Budget {
    let bytes = if search_cost < 24.0 * AN_HOUR { run.settings.max_memory / 4 } else { u64::MAX };
    Budget { states: search_cost, bytes }
}

pub fn by_frontier_within(budget: Budget, problem: &Problem, run: &Run) -> Result<Option<Tally>> {
    Sweep::best(problem).map_or(Ok(None), |sweep| sweep.count_within(budget, run))
}

/// SAT is best at finding solutions of graph problems, and hopeless at the counting arguments that
/// refute many packings, so a packing meets the other engines first.
pub fn look(job: Job, needs_solution: bool, run: &Run) -> Result<Finding> {
    if job.problem.has_graph() {
        return Ok(Finding::by(Method::Sat, sat::find(job, run)?));
    }
    let tree = Tree::new(job);
    let cost = search::cost(&tree);
    if cost > A_SECOND / 100.0 {
        if let Some(values) = search::dive(&tree, run)? {
            return Ok(Finding::One(values));
        }
        match by_frontier_within(budget(cost.min(10.0 * A_SECOND), run), job.problem, run)? {
            Some(tally) if tally.is_empty() => return Ok(Finding::None(Method::Frontier)),
            Some(_) if !needs_solution => return Ok(Finding::Some),
            _ => {}
        }
    }
    if cost < AN_HOUR {
        return Ok(Finding::by(search::method(job), search::find(&tree, run)?));
    }
    Ok(Finding::by(Method::Sat, sat::find(job, run)?))
}

/// A plain search of a large graph problem can wander for ever before its first solution.
pub fn lists_by_search(problem: &Problem) -> bool {
    !problem.has_graph() || search::cost(&Tree::new(Job { problem, symmetry: None })) < A_SECOND
}
