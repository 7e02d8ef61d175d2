//! The cost of clusters is known from the degrees of a graph, so they bid before the job is sized up.

use crate::engine::clusters;
use crate::engine::interface::{A_NANOSECOND, Algorithm, Attempt, Bid, Budget, Halt, Profile, Task};
use crate::engine::run::{Engine, Method, Run};
use crate::problem::Tally;

pub struct Clusters;

impl Algorithm for Clusters {
    fn engine(&self) -> Engine {
        Engine::Clusters
    }

    fn scope(&self) -> Option<&'static str> {
        Some("a few pieces or tiles that only keep out of each other's way, and short tours")
    }

    fn bid(&self, job: &Profile, task: Task, _: &Run) -> Option<Bid> {
        let cost = || Some(A_NANOSECOND * clusters::Clusters::of(job.problem)?.work());
        match task {
            Task::Count | Task::Recount(_) | Task::Refute => cost().map(Bid::firm),
            Task::Marginals => Some(Bid::firm(cost()? * job.job.orbits().len() as f64)),
            Task::Sample => Some(Bid::firm(cost()? * job.counts_to_sample())),
            Task::Find(_) | Task::List => None,
        }
    }

    fn count(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        let clusters = clusters::Clusters::of(job.problem).ok_or(Halt::GivenUp)?;
        run.used(Method::Engine(Engine::Clusters));
        Ok(Tally::of(clusters.count(run)?))
    }
}
