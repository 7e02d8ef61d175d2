//! A determinant's cost is known from its matrix, so it bids before the job is sized up.

use crate::engine::determinant::{self, Start};
use crate::engine::interface::{
    A_NANOSECOND, A_SECOND, Algorithm, Attempt, Bid, Budget, Halt, Profile, Task,
};
use crate::engine::run::{Engine, Method, Run};
use crate::problem::{Marginals, Tally};

/// In nanoseconds.
const PRODUCT: f64 = 1.3;
const SETUP_PER_CHOICE: f64 = 500.0;

pub struct Determinant;

fn cost(job: &Profile) -> Option<f64> {
    let products = determinant::Determinant::of(job.problem, Start::First)?.work();
    Some(A_NANOSECOND * (PRODUCT * products + SETUP_PER_CHOICE * job.problem.len() as f64))
}

fn set_up(job: &Profile, start: Start, run: &Run) -> Attempt<determinant::Determinant> {
    let determinant = determinant::Determinant::of(job.problem, start).ok_or(Halt::GivenUp)?;
    run.used(Method::Engine(Engine::Determinant));
    Ok(determinant)
}

impl Algorithm for Determinant {
    fn engine(&self) -> Engine {
        Engine::Determinant
    }

    fn scope(&self) -> Option<&'static str> {
        Some("perfect matchings of a planar graph, such as tilings by dominoes, and spanning trees")
    }

    fn bid(&self, job: &Profile, task: Task, _: &Run) -> Option<Bid> {
        match task {
            Task::Count | Task::Marginals | Task::Recount(_) | Task::Refute => cost(job).map(Bid::firm),
            Task::Sample => Some(Bid::firm(cost(job)? * job.counts_to_sample())),
            Task::Find(_) | Task::List => None,
        }
    }

    fn count(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        Ok(Tally::of(set_up(job, Start::First, run)?.count(run)?))
    }

    /// Where no sweep ends within some seconds, the matrix is eliminated from its other end.
    fn bid_again(&self, job: &Profile, _: Task) -> Option<Bid> {
        Some(Bid::firm(20.0 * A_SECOND + cost(job)?))
    }

    fn count_again(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        Ok(Tally::of(set_up(job, Start::Last, run)?.count(run)?))
    }

    fn marginals(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Marginals> {
        Ok(set_up(job, Start::First, run)?.marginals(&job.job.orbits(), run)?)
    }
}
