//! Nothing predicts a SAT solver's time, so its bids are the costs beyond which the others are no better hope.

use std::time::Duration;

use super::cubes;
use crate::base::Result;
use crate::engine::interface::{
    A_SECOND, AN_HOUR, Algorithm, Attempt, Bid, Budget, Estimate, Profile, Sampler, Task,
};
use crate::engine::job::{Job, Visitor};
use crate::engine::run::{Engine, Run};
use crate::engine::sat;
use crate::engine::split::{CubeSolver, Tree};
use crate::problem::{Marginals, Problem, Tally};

pub struct Sat;

fn start<'a>(tree: &'a Tree, run: &'a Run) -> Result<Box<dyn CubeSolver + 'a>> {
    Ok(Box::new(sat::CubeCounter::new(tree.job.problem, run)?))
}

impl Algorithm for Sat {
    fn engine(&self) -> Engine {
        Engine::Sat
    }

    fn bid(&self, job: &Profile, task: Task, _: &Run) -> Option<Bid> {
        Some(Bid::firm(match task {
            // Only a solver learns from the clauses of a general formula.
            Task::Find(_) | Task::List if job.is_general_formula() => A_SECOND / 10.0,
            // It is hopeless at the counting arguments that refute many packings.
            Task::Find(_) => AN_HOUR,
            // It soon has the first solutions of a graph problem, however long a search would take.
            Task::List if job.has_graph => A_SECOND,
            _ => f64::INFINITY,
        }))
    }

    fn count(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        Ok(sat::count(job.job, run)?)
    }

    /// Another engine would count the values of the hidden variables too.
    fn claims(&self, problem: &Problem, _: Engine) -> bool {
        problem.hidden.is_some()
    }

    fn shares_work(&self) -> bool {
        true
    }

    fn bid_again(&self, job: &Profile, task: Task) -> Option<Bid> {
        Some(Bid::firm(match task {
            Task::Refute if job.has_graph => 10.0 * A_SECOND,
            Task::Refute => AN_HOUR,
            _ => f64::INFINITY,
        }))
    }

    /// By another solver, with the default encodings and no symmetry.
    fn count_again(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        Ok(run.with_another_solver(|other| sat::count(Job::plain(job.problem), other))?)
    }

    fn find(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Option<Vec<bool>>> {
        Ok(sat::find(job.job, run)?)
    }

    fn list(&self, job: &Profile, _: Budget, run: &Run, visit: Visitor) -> Attempt<()> {
        Ok(sat::list(job.problem, run, visit)?)
    }

    fn sampler<'a>(&self, job: &Profile<'a>, _: Budget, run: &Run) -> Attempt<Box<dyn Sampler + 'a>> {
        cubes::sampler(job, start, run)
    }

    fn marginals(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Marginals> {
        Ok(job.tree().marginals(&*start(job.tree(), run)?, &job.job.orbits(), run)?)
    }

    fn estimate(&self, job: &Profile, _: Budget, patience: Duration, run: &Run) -> Attempt<Estimate> {
        cubes::estimate(job, Engine::Sat, start, patience, run)
    }
}
