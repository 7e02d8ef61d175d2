//! Finding one solution: by luck if `auto` has a free hand, and then by an engine.

use fastrand::Rng;

use super::{auction, bound, count, cross_check, reduction};
use crate::base::{Result, cpu, thresholds};
use crate::engine::interface::{Algorithm, Attempt, Budget, Hunch, Profile, Task};
use crate::engine::job::Job;
use crate::engine::local::Local;
use crate::engine::run::{Engine, Run};
use crate::engine::search;
use crate::problem::Problem;

/// The effort of a local search for each choice of a large problem. Easy ones take about a tenth of it.
const EFFORT_PER_CHOICE: f64 = 1000.0;
/// That for each cut of a graph's components, of whatever size: an even split takes some hundreds of trees.
const EFFORT_PER_CUT: f64 = 30_000.0;
/// Its effort on a smaller one whose search is long: about 50 ms.
const MOST_EFFORT: f64 = 2e7;

pub fn exists(job: Job, hunch: Hunch, run: &Run) -> Result<bool> {
    // A sweep learns nothing sooner than the count, which a journal then keeps.
    if run.settings.engine == Engine::Frontier {
        return Ok(!count::count(job, run)?.is_empty());
    }
    let pinned = pinned(job, run);
    let job = &Profile::new(pinned.as_ref().map_or(job, Job::plain));
    let attempt = |algorithm: &dyn Algorithm, budget| Ok(algorithm.exists(job, budget, run)?.then(Vec::new));
    Ok(look(job, hunch, attempt, run)?.is_some())
}

pub fn find(job: Job, run: &Run) -> Result<Option<Vec<bool>>> {
    let pinned = pinned(job, run);
    let job = &Profile::new(pinned.as_ref().map_or(job, Job::plain));
    look(job, Hunch::Some, |algorithm, budget| algorithm.find(job, budget, run), run)
}

/// The problem with some interchangeable values fixed, unless a solver is to get it as it was stated.
fn pinned(job: Job, run: &Run) -> Option<Problem> {
    if run.settings.needs_solver() { None } else { Some(job.problem.pinned(job.order())?.problem) }
}

fn look(
    job: &Profile,
    hunch: Hunch,
    attempt: impl FnMut(&dyn Algorithm, Budget) -> Attempt<Option<Vec<bool>>>,
    run: &Run,
) -> Result<Option<Vec<bool>>> {
    cpu::check_request()?;
    let (method, found) = match try_luck(job, run)? {
        Luck::Found(values) => ("", Some(values)),
        Luck::Refuted => (Engine::Frontier.name(), None),
        Luck::None => {
            match auction::first_to_finish(auction::entrants(job, Task::Find(hunch), run)?, attempt)? {
                (winner, Some(found)) => (winner.method(job), found),
                (winner, None) => (winner.method(job), reduction::find(job.job, run)?),
            }
        }
    };
    if let Some(journal) = run.journal {
        journal.discard_layer(job.problem.fingerprint())?;
    }
    if found.is_none() {
        cross_check::confirm_none(method, job, run)?;
    }
    Ok(found)
}

/// What the quick and incomplete methods come to.
enum Luck {
    Found(Vec<bool>),
    /// By a bound, which sweeps its windows.
    Refuted,
    None,
}

fn try_luck(job: &Profile, run: &Run) -> Result<Luck> {
    if !auction::is_open(job.problem, run) {
        return Ok(Luck::None);
    }
    if let Some(values) = find_locally(job.problem, run)? {
        return Ok(Luck::Found(values));
    }
    let by_local = |local: Option<Local>, effort: f64| {
        let found = local.map(|local| local.find(effort, &mut Rng::with_seed(run.settings.seed), run));
        Ok(found.transpose()?.flatten().map_or(Luck::None, Luck::Found))
    };
    if job.has_graph {
        let effort = EFFORT_PER_CUT * job.problem.len() as f64;
        return by_local(job.problem.has_components().then(|| Local::new(job.problem)).flatten(), effort);
    } else if job.search_cost() <= thresholds::A_MOMENT.get() {
        return Ok(Luck::None);
    }
    if bound::refutes(job.job, run)? {
        return Ok(Luck::Refuted);
    }
    match search::dive(job.tree(), run)? {
        Some(values) => Ok(Luck::Found(values)),
        None => by_local(Local::new(job.problem), job.search_cost().min(MOST_EFFORT)),
    }
}

/// The local search that goes first on a large problem, and its effort.
pub(super) fn head_start(problem: &Problem) -> Option<(Local<'_>, f64)> {
    if problem.len() < thresholds::LOCAL_LEAST_CHOICES.get() {
        return None;
    }
    Some((Local::new(problem)?, EFFORT_PER_CHOICE * problem.len() as f64))
}

/// A solution, if the problem is large and easy.
pub fn find_locally(problem: &Problem, run: &Run) -> Result<Option<Vec<bool>>> {
    let Some((local, effort)) = head_start(problem) else { return Ok(None) };
    local.find(effort, &mut Rng::with_seed(run.settings.seed), run)
}
