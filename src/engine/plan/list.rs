//! Choosing how to list the solutions.

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::budget::{Budget, too_wide};
use super::choice::able;
use super::cost::{self, A_MOMENT, A_SECOND};
use super::find;
use crate::base::{Result, Threshold, cpu, limits};
use crate::engine::frontier::Wanted;
use crate::engine::run::{Engine, Run};
use crate::engine::split::Tree;
use crate::engine::{Job, Visitor, sat, search};
use crate::problem::{Cube, Problem};

/// An export in cubes has at least so many, if its tree has.
const LEAST_EXPORTED_CUBES: usize = 16;
/// Solutions from local search are kept, so as not to be listed again, up to so many choices in all.
const MOST_REMEMBERED: usize = 10_000_000;
/// A search that has its first solutions will find more of them much faster than local search.
const MOST_BY_LOCAL_SEARCH: Threshold<usize> = Threshold { usual: 1000, eager: 3 };
/// A sweep has to end before the first solution comes, so it may take as long as a search for only so many.
const SOLUTIONS_TO_WAIT_FOR: f64 = 100.0;

/// Visits each solution once, in an order that depends neither on the threads nor on the seed.
pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    cpu::check_request()?;
    match able(run.settings.engine, problem)? {
        Engine::Auto => list_anyhow(problem, run, visit),
        Engine::Search => search::list(problem, run, visit),
        Engine::Sat => sat::list(problem, run, visit),
        Engine::Frontier if Budget::UNLIMITED.try_visit(problem, Wanted::All, run, visit)? => Ok(()),
        Engine::Frontier => Err(too_wide()),
    }
}

/// A plain search of a large problem can wander for ever before its first solution, so local search goes first.
fn list_anyhow(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    let made = |values: &[bool]| values.iter().positions(|&value| value).collect_vec();
    let (mut shown, mut remembered) = (FxHashSet::default(), 0);
    if let Some((local, effort)) = find::head_start(problem) {
        let mut rng = Rng::with_seed(0);
        while shown.len() < MOST_BY_LOCAL_SEARCH.get()
            && remembered < MOST_REMEMBERED
            && let Some(values) = local.find(effort, &mut rng, run)?
            && shown.insert(made(&values))
        {
            if visit(&values)?.is_break() {
                return Ok(());
            }
            remembered += made(&values).len();
        }
    }
    list_by_engine(problem, run, &mut |values| {
        let is_repeat = !shown.is_empty() && shown.remove(&made(values));
        if is_repeat { Ok(ControlFlow::Continue(())) } else { visit(values) }
    })
}

fn list_by_engine(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    let tree = Tree::new(Job { problem, symmetry: None });
    let cost = cost::of_search(&tree);
    let wait = cost.min(SOLUTIONS_TO_WAIT_FOR * cost / tree.size.solutions.max(1.0));
    // SAT soon has the first solutions of a graph problem, however long a search would take.
    let most = if problem.has_graph() { A_SECOND / 5.0 } else { 10.0 * A_SECOND };
    if wait > A_MOMENT.get()
        && Budget::new(wait.min(most), run).try_visit(problem, Wanted::All, run, visit)?
    {
        return Ok(());
    }
    if problem.has_graph() && cost >= A_SECOND {
        sat::list(problem, run, visit)
    } else {
        search::list(problem, run, visit)
    }
}

/// Disjoint cubes that cover every solution, with no use of symmetry.
pub fn covering_cubes(problem: &Problem, run: &Run) -> Result<Vec<Cube>> {
    let tree = Tree::new(Job { problem, symmetry: None });
    match run.settings.cubes {
        Some(wanted) => limits::CUBES.check(wanted).and_then(|()| tree.cubes(f64::INFINITY, wanted, run)),
        None => tree.cubes(sat::NODES_PER_CUBE, LEAST_EXPORTED_CUBES, run),
    }
}
