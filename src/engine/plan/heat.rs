//! Choosing how to count the solutions with each choice.

use num_bigint::BigUint;

use super::budget::Budget;
use super::choice::{Plan, cube_solver};
use super::cost;
use super::count::count;
use crate::base::{Lists, Result, Threshold};
use crate::engine::Job;
use crate::engine::frontier::Sweep;
use crate::engine::run::{Engine, Run, Settings};
use crate::engine::search::Mode;
use crate::engine::split::Tree;
use crate::problem::{Choice, Uses};

/// The counts with one choice made, one for each orbit, cost about so many whole ones.
const COUNTS_FOR_ALL_ORBITS: f64 = 8.0;
/// In the units of `cost`, for each choice of a problem: stating and probing it, and adding up one solution.
const SETTING_UP: Threshold<f64> = Threshold { usual: 300.0, eager: 0.0 };
const ADDING_UP: f64 = 0.07;

pub fn heat(job: Job, run: &Run) -> Result<Uses> {
    let orbits = job.orbits();
    let by_sweep = |sweep: Sweep, budget: Budget| {
        if !sweep.merges_twins() {
            return sweep.try_heat(&orbits, budget.cutoff(), &|builder| budget.is_too_small(builder), run);
        }
        // Merged twins have forgotten who made a choice, but such a count takes only polynomial time.
        match budget.try_sweep(&sweep, run)? {
            Some(tally) => Ok(Some(Uses::by_orbits(tally.total(), &orbits, count_each(job, &orbits, run)?))),
            None => Ok(None),
        }
    };
    let by_cubes = |tree: Tree, engine: Engine| {
        if engine == Engine::Search && are_too_many_to_list(&tree, orbits.len()) {
            return Ok(Uses::by_orbits(count(job, run)?.total(), &orbits, count_each(job, &orbits, run)?));
        }
        tree.heat(&*cube_solver(engine, &tree, run)?, &orbits, run)
    };
    Plan::new(run.settings.engine, job, run)?.either(by_sweep, by_cubes)
}

/// A search may count its last choices in bulk, and so far faster than it could meet each solution.
fn are_too_many_to_list(tree: &Tree, orbits: usize) -> bool {
    let (choices, share) = (tree.job.problem.len() as f64, tree.nodes_to_visit() / tree.size.nodes.max(1.0));
    let listing = share * tree.size.solutions * choices * ADDING_UP;
    listing > SETTING_UP.get() * choices * orbits as f64
        && (matches!(Mode::of(tree), Mode::Subsets)
            || listing > COUNTS_FOR_ALL_ORBITS * cost::of_search(tree))
}

/// For each orbit, the solutions that make its first choice.
fn count_each(job: Job, orbits: &Lists<Choice>, run: &Run) -> Result<Vec<BigUint>> {
    let (settings, mut counts) = (Settings { progress: None, ..run.settings.clone() }, Vec::new());
    for orbit in orbits.iter() {
        let (done, all) = (counts.len(), orbits.len());
        run.report(done as f64 / all as f64, || format!("{done} of {all} choices"));
        run.control.check()?;
        let (mut problem, aside) = (job.problem.clone(), run.aside(&settings));
        problem.any_of([orbit[0]], []);
        counts.push(count(Job { problem: &problem, symmetry: None }, &aside)?.total());
        run.credit(&aside);
    }
    Ok(counts)
}
