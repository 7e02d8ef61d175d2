//! Choosing how to find one solution, or to list them all.

use super::budget::Budget;
use super::cost::{self, A_SECOND, AN_HOUR};
use super::{count, cross_check};
use crate::engine::split::Tree;
use crate::engine::{Job, Visitor, sat, search};
use crate::error::{Error, Result, input};
use crate::journal::Algorithm;
use crate::problem::{Cube, Problem};
use crate::run::{Engine, Run, cpu};

/// A search that is cheaper than this is not worth trying to avoid.
const A_MOMENT: f64 = A_SECOND / 100.0;
/// An export in cubes has at least so many, if its tree has.
const LEAST_EXPORTED_CUBES: usize = 16;

/// What a look for one solution came to.
pub enum Finding {
    /// This found that there is none.
    None(Algorithm),
    /// There are solutions, but none is at hand.
    Some,
    One(Vec<bool>),
}

impl Finding {
    fn by(algorithm: Algorithm, values: Option<Vec<bool>>) -> Finding {
        values.map_or(Finding::None(algorithm), Finding::One)
    }
}

pub fn exists(job: Job, run: &Run) -> Result<bool> {
    if run.settings.engine == Engine::Frontier {
        return Ok(!count::count(job, run)?.is_empty());
    }
    Ok(!matches!(look(job, false, run)?, Finding::None(_)))
}

/// Never `Finding::Some`.
pub fn find(job: Job, run: &Run) -> Result<Finding> {
    look(job, true, run)
}

fn look(job: Job, needs_solution: bool, run: &Run) -> Result<Finding> {
    cpu::check_request()?;
    let finding = match run.settings.engine {
        Engine::Auto if !job.problem.has_graph() => look_in_packing(job, needs_solution, run)?,
        // SAT is best at finding solutions of graph problems.
        Engine::Auto | Engine::Sat => Finding::by(Algorithm::Sat, sat::find(job, run)?),
        Engine::Search => Finding::by(search::algorithm(job), search::find(&Tree::new(job), run)?),
        Engine::Frontier => return Err(only_counts()),
    };
    if let Some(journal) = run.journal {
        journal.discard_layer(job.problem.fingerprint())?;
    }
    if let Finding::None(algorithm) = finding {
        cross_check::confirm_none(algorithm, job, run)?;
    }
    Ok(finding)
}

/// SAT is hopeless at the counting arguments that refute many packings, so it comes last here.
fn look_in_packing(job: Job, needs_solution: bool, run: &Run) -> Result<Finding> {
    let tree = Tree::new(job);
    let cost = cost::of_search(&tree);
    if cost > A_MOMENT {
        if let Some(values) = search::dive(&tree, run)? {
            return Ok(Finding::One(values));
        }
        match Budget::new(cost.min(10.0 * A_SECOND), run).try_count(job.problem, run)? {
            Some(tally) if tally.is_empty() => return Ok(Finding::None(Algorithm::Frontier)),
            Some(_) if !needs_solution => return Ok(Finding::Some),
            _ => {}
        }
    }
    if cost < AN_HOUR {
        return Ok(Finding::by(search::algorithm(job), search::find(&tree, run)?));
    }
    Ok(Finding::by(Algorithm::Sat, sat::find(job, run)?))
}

/// Visits the solutions in an order that depends on the problem and the engine alone.
pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    cpu::check_request()?;
    // A plain search of a large graph problem can wander for ever before its first solution.
    let suits_search =
        || !problem.has_graph() || cost::of_search(&Tree::new(Job { problem, symmetry: None })) < A_SECOND;
    match run.settings.engine {
        Engine::Auto if suits_search() => search::list(problem, run, visit),
        Engine::Search => search::list(problem, run, visit),
        Engine::Auto | Engine::Sat => sat::list(problem, run, visit),
        Engine::Frontier => Err(only_counts()),
    }
}

/// Disjoint cubes that cover every solution, with no use of symmetry.
pub fn covering_cubes(problem: &Problem, run: &Run) -> Result<Vec<Cube>> {
    Tree::new(Job { problem, symmetry: None }).cubes(sat::NODES_PER_CUBE, LEAST_EXPORTED_CUBES, run)
}

fn only_counts() -> Error {
    input!("the frontier engine only counts; use --engine search or sat")
}
