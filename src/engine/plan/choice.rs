//! Choosing how to count.

use super::budget::{Budget, too_wide};
use super::cost;
use crate::base::{Result, cpu, refuse};
use crate::engine::frontier::Sweep;
use crate::engine::run::{Engine, Run};
use crate::engine::split::{CubeSolver, Tree};
use crate::engine::{Job, sat, search};
use crate::problem::{Problem, Tally};
use crate::store::{Algorithm, Journal};

/// A search this cheap is over before a sweep is laid out.
const TRIVIAL: f64 = 1e4;
/// What laying out and trying a sweep costs for each choice. It grows with the square of the moves of a step.
const LAYOUT: f64 = 200.0;

pub enum Plan<'a> {
    Sat(Job<'a>),
    Search(Tree<'a>),
    Sweep(Sweep<'a>),
    /// The sweep goes first, with half of what the search would cost. It usually either wins by far, or shows
    /// within a few steps that it cannot.
    SweepOrSearch(Sweep<'a>, Budget, Tree<'a>),
}

/// The engine that was asked for, or the only one that can read the problem.
pub fn able(engine: Engine, problem: &Problem) -> Result<Engine> {
    match engine {
        _ if problem.hidden.is_none() => Ok(engine),
        Engine::Auto | Engine::Sat => Ok(Engine::Sat),
        _ => refuse!(
            "the own variables of --with cannot be resolved away, and --engine {} would count their values too; use --engine sat",
            engine.name()
        ),
    }
}

/// That of `sat`, or else of `search`.
pub fn cube_solver<'a>(engine: Engine, tree: &'a Tree, run: &'a Run) -> Result<Box<dyn CubeSolver + 'a>> {
    Ok(match engine {
        Engine::Sat => Box::new(sat::CubeCounter::new(tree.job.problem, run)?),
        _ => Box::new(search::CubeCounter::new(tree, run)),
    })
}

impl<'a> Plan<'a> {
    pub fn new(engine: Engine, job: Job<'a>, run: &Run) -> Result<Plan<'a>> {
        cpu::check_request()?;
        Ok(match able(engine, job.problem)? {
            Engine::Sat => Plan::Sat(job),
            Engine::Search => Plan::Search(Tree::new(job)),
            Engine::Frontier => Plan::Sweep(Budget::UNLIMITED.sweep_for(job, run)?.ok_or_else(too_wide)?),
            Engine::Auto => Plan::probe(Tree::new(job), run)?,
        })
    }

    fn probe(tree: Tree<'a>, run: &Run) -> Result<Plan<'a>> {
        let (problem, cost) = (tree.job.problem, cost::of_search(&tree));
        let of_a_state = cost::of_a_state(problem);
        let has_cubes =
            |journal: &Journal| journal.shard().is_some() || journal.split(problem.fingerprint()).is_some();
        let (mut layout, mut budget) =
            (LAYOUT * problem.len() as f64, Budget::new(cost / 2.0 / of_a_state, run));
        if cost::is_rich_tiling(tree.job) {
            // Its first layers grow fast and hardly merge, which says nothing of the rest.
            budget.states = f64::INFINITY;
        } else {
            layout *= of_a_state * of_a_state;
        }
        if cost < TRIVIAL + layout || run.journal.is_some_and(has_cubes) {
            return Ok(Plan::Search(tree));
        }
        Ok(match budget.sweep_for(tree.job, run)? {
            Some(sweep) => Plan::SweepOrSearch(sweep, budget, tree),
            None => Plan::Search(tree),
        })
    }

    /// What the plan's sweep gives, or its search if it has no sweep or that is given up.
    pub fn either<T>(
        self,
        by_sweep: impl FnOnce(Sweep<'a>, Budget) -> Result<Option<T>>,
        by_cubes: impl FnOnce(Tree<'a>, Engine) -> Result<T>,
    ) -> Result<T> {
        match self {
            Plan::Sat(job) => by_cubes(Tree::new(job), Engine::Sat),
            Plan::Search(tree) => by_cubes(tree, Engine::Search),
            Plan::Sweep(sweep) => {
                Ok(by_sweep(sweep, Budget::UNLIMITED)?.expect("it has no limit to give up at"))
            }
            Plan::SweepOrSearch(sweep, budget, tree) => match by_sweep(sweep, budget)? {
                Some(answer) => Ok(answer),
                None => by_cubes(tree, Engine::Search),
            },
        }
    }

    /// The count, and what made it.
    pub fn run(self, run: &Run) -> Result<(Tally, Algorithm)> {
        // A counter or a plain run has no use for a tree.
        if let Plan::Sat(job) = self {
            return Ok((sat::count(job, run)?, Algorithm::Sat));
        }
        self.either(
            |sweep, budget| Ok(budget.try_sweep(&sweep, run)?.map(|tally| (tally, Algorithm::Frontier))),
            |tree, _| Ok((search::count(&tree, run)?, search::algorithm(tree.job))),
        )
    }
}
