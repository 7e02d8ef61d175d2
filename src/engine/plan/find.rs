//! Choosing how to find one solution.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::budget::{Budget, too_wide};
use super::choice::able;
use super::cost::{self, A_MOMENT, A_SECOND, AN_HOUR};
use super::{bound, count, cross_check};
use crate::base::{Result, Threshold, cpu};
use crate::engine::frontier::Wanted;
use crate::engine::local::Local;
use crate::engine::run::{Engine, Run};
use crate::engine::split::Tree;
use crate::engine::{Job, sat, search};
use crate::problem::Problem;
use crate::store::Algorithm;

/// With so many choices, even sizing up the search tree takes longer than a local search.
const LARGE: Threshold<usize> = Threshold { usual: 3000, eager: 0 };
/// The effort of a local search for each choice of a large problem. Easy ones take about a tenth of it.
const EFFORT_PER_CHOICE: f64 = 1000.0;
/// Its effort on a smaller one whose search is long: about 50 ms.
const MOST_EFFORT: f64 = 2e7;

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

/// Whether a solution is likely, which decides only what is tried first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hunch {
    Some,
    None,
}

pub fn exists(job: Job, hunch: Hunch, run: &Run) -> Result<bool> {
    if run.settings.engine == Engine::Frontier {
        return Ok(!count::count(job, run)?.is_empty());
    }
    Ok(!matches!(look(job, false, hunch, run)?, Finding::None(_)))
}

/// Never `Finding::Some`.
pub fn find(job: Job, run: &Run) -> Result<Finding> {
    look(job, true, Hunch::Some, run)
}

fn look(job: Job, needs_solution: bool, hunch: Hunch, run: &Run) -> Result<Finding> {
    cpu::check_request()?;
    let finding = match able(run.settings.engine, job.problem)? {
        Engine::Auto => look_anyhow(job, needs_solution, hunch, run)?,
        Engine::Sat => Finding::by(Algorithm::Sat, sat::find(job, run)?),
        Engine::Search => Finding::by(search::algorithm(job), search::find(&Tree::new(job), run)?),
        Engine::Frontier => walk_back(Budget::UNLIMITED, job.problem, run)?.ok_or_else(too_wide)?,
    };
    if let Some(journal) = run.journal {
        journal.discard_layer(job.problem.fingerprint())?;
    }
    if let Finding::None(algorithm) = finding {
        cross_check::confirm_none(algorithm, job, run)?;
    }
    Ok(finding)
}

/// The local search that goes first on a large problem, and its effort.
pub(super) fn head_start(problem: &Problem) -> Option<(Local<'_>, f64)> {
    if problem.len() < LARGE.get() {
        return None;
    }
    Some((Local::new(problem)?, EFFORT_PER_CHOICE * problem.len() as f64))
}

/// A solution, if the problem is large and easy.
pub fn find_locally(problem: &Problem, run: &Run) -> Result<Option<Vec<bool>>> {
    let Some((local, effort)) = head_start(problem) else { return Ok(None) };
    local.find(effort, &mut Rng::with_seed(run.settings.seed), run)
}

fn look_anyhow(job: Job, needs_solution: bool, hunch: Hunch, run: &Run) -> Result<Finding> {
    if let Some(values) = find_locally(job.problem, run)? {
        return Ok(Finding::One(values));
    }
    if job.problem.has_graph() {
        return look_in_graph(job, needs_solution, hunch, run);
    }
    look_in_packing(job, needs_solution, run)
}

/// SAT is best at finding solutions of graph problems, but poor at refuting them and at counting edges.
fn look_in_graph(job: Job, needs_solution: bool, hunch: Hunch, run: &Run) -> Result<Finding> {
    let has_sum = job.problem.constraints.iter().any(|constraint| constraint.sum().is_some());
    if (has_sum || hunch == Hunch::None)
        && let Some(finding) = by_sweeping(Budget::new(A_SECOND / 2.0, run), job, needs_solution, run)?
    {
        return Ok(finding);
    }
    Ok(Finding::by(Algorithm::Sat, sat::find(job, run)?))
}

/// SAT is hopeless at the counting arguments that refute many packings, so it comes last here.
fn look_in_packing(job: Job, needs_solution: bool, run: &Run) -> Result<Finding> {
    let tree = Tree::new(job);
    let cost = cost::of_search(&tree);
    if cost > A_MOMENT.get() {
        if bound::refutes(job, run)? {
            return Ok(Finding::None(Algorithm::Frontier));
        }
        if let Some(values) = try_luck(&tree, cost, run)? {
            return Ok(Finding::One(values));
        }
        let budget = Budget::new(cost.min(10.0 * A_SECOND), run);
        if let Some(finding) = by_sweeping(budget, job, needs_solution, run)? {
            return Ok(finding);
        }
    }
    if cost < AN_HOUR {
        return Ok(Finding::by(search::algorithm(job), search::find(&tree, run)?));
    }
    Ok(Finding::by(Algorithm::Sat, sat::find(job, run)?))
}

/// The searches that soon succeed where there are many solutions.
fn try_luck(tree: &Tree, cost: f64, run: &Run) -> Result<Option<Vec<bool>>> {
    if let Some(values) = search::dive(tree, run)? {
        return Ok(Some(values));
    }
    match Local::new(tree.job.problem) {
        Some(local) => local.find(cost.min(MOST_EFFORT), &mut Rng::with_seed(run.settings.seed), run),
        None => Ok(None),
    }
}

/// `None`, here and below, if the sweep is given up.
fn by_sweeping(budget: Budget, job: Job, needs_solution: bool, run: &Run) -> Result<Option<Finding>> {
    if needs_solution {
        return walk_back(budget, job.problem, run);
    }
    let tally = budget.try_count(job, run)?;
    Ok(tally.map(|tally| if tally.is_empty() { Finding::None(Algorithm::Frontier) } else { Finding::Some }))
}

fn walk_back(budget: Budget, problem: &Problem, run: &Run) -> Result<Option<Finding>> {
    let mut found = None;
    let mut keep = |values: &[bool]| {
        found = Some(values.to_vec());
        Ok(ControlFlow::Break(()))
    };
    let is_swept = budget.try_visit(problem, Wanted::Any { seed: run.settings.seed }, run, &mut keep)?;
    Ok(is_swept.then(|| Finding::by(Algorithm::Frontier, found)))
}
