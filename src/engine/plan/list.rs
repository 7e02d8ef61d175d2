//! Choosing how to list the solutions.

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{auction, find, reduction};
use crate::base::{Result, limits, thresholds};
use crate::engine::interface::{Algorithm, Profile, Task};
use crate::engine::job::{Job, Visitor};
use crate::engine::run::Run;
use crate::engine::sat;
use crate::engine::split::Tree;
use crate::problem::{Cube, Problem};

/// An export in cubes has at least so many, if its tree has.
const LEAST_EXPORTED_CUBES: usize = 16;
/// Solutions from local search are kept, so as not to be listed again, up to so many choices in all.
const MOST_REMEMBERED: usize = 10_000_000;

/// Visits each solution once, in an order that depends neither on the threads nor on the seed.
pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    if auction::is_open(problem, run) {
        list_anyhow(problem, run, visit)
    } else {
        list_by_engine(problem, run, visit)
    }
}

fn list_by_engine(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    let job = &Profile::new(Job::plain(problem));
    let attempt = |algorithm: &dyn Algorithm, budget| algorithm.list(job, budget, run, visit);
    match auction::first_to_finish(auction::entrants(job, Task::List, run)?, attempt)? {
        (_, Some(())) => Ok(()),
        (_, None) => reduction::list(problem, run, visit),
    }
}

/// A plain search of a large problem can wander for ever before its first solution, so local search goes first.
fn list_anyhow(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    let made = |values: &[bool]| values.iter().positions(|&value| value).collect_vec();
    let mut shown = FxHashSet::default();
    let mut remembered = 0;
    if let Some((local, effort)) = find::head_start(problem) {
        let mut rng = Rng::with_seed(0);
        while shown.len() < thresholds::LOCAL_MOST_TO_LIST.get()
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

/// Disjoint cubes that cover every solution, with no use of symmetry.
pub fn covering_cubes(problem: &Problem, run: &Run) -> Result<Vec<Cube>> {
    let tree = Tree::new(Job::plain(problem));
    match run.settings.cubes {
        Some(wanted) => limits::CUBES.check(wanted).and_then(|()| tree.cubes(f64::INFINITY, wanted, run)),
        None => tree.cubes(sat::NODES_PER_CUBE, LEAST_EXPORTED_CUBES, run),
    }
}
