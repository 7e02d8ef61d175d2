//! The search engine is the yardstick: it bids what its sampled tree would cost.

use std::time::Duration;

use super::cubes;
use crate::base::{Result, thresholds};
use crate::engine::interface::{
    A_SECOND, Algorithm, Attempt, Bid, Budget, Estimate, Halt, Profile, Sampler, Task,
};
use crate::engine::job::{Job, Visitor};
use crate::engine::run::{Engine, Method, Run};
use crate::engine::search::{self, Mode};
use crate::engine::split::{CubeSolver, Tree};
use crate::problem::{Marginals, Tally};

/// The counts with one choice made, one for each orbit, cost about so many whole ones.
const COUNTS_FOR_ALL_ORBITS: f64 = 8.0;
/// The cost, for each choice, of adding one solution to the marginals.
const ADDING_UP: f64 = 0.07;

pub struct Search;

fn start<'a>(tree: &'a Tree, run: &'a Run) -> Result<Box<dyn CubeSolver + 'a>> {
    Ok(Box::new(search::CubeCounter::new(tree, run)))
}

impl Algorithm for Search {
    fn engine(&self) -> Engine {
        Engine::Search
    }

    fn bid(&self, job: &Profile, task: Task, _: &Run) -> Option<Bid> {
        // Propagation sees little of a graph, so a search for one solution may wander for ever.
        let is_blind = job.has_graph && matches!(task, Task::Find(_));
        (!is_blind).then(|| Bid::firm(job.search_cost()))
    }

    fn count(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        Ok(job.tree().count(self.method(job), &*start(job.tree(), run)?, run)?)
    }

    fn method(&self, job: &Profile) -> &'static str {
        if job.job.symmetry.is_some() { "search" } else { "search-without-symmetry" }
    }

    fn shares_work(&self) -> bool {
        true
    }

    /// Without its symmetry, after any sweep, and only if SAT would be slow.
    fn bid_again(&self, job: &Profile, task: Task) -> Option<Bid> {
        let cost = job.search_cost();
        (task == Task::Recount("search") && cost >= A_SECOND / 10.0).then(|| Bid::firm(8.0 * cost + A_SECOND))
    }

    fn count_again(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        run.used(Method::NoSymmetry);
        self.count(&Profile::new(Job::plain(job.problem)), Budget::UNLIMITED, run)
    }

    fn find(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Option<Vec<bool>>> {
        Ok(search::find(job.tree(), run)?)
    }

    fn list(&self, job: &Profile, _: Budget, run: &Run, visit: Visitor) -> Attempt<()> {
        Ok(search::list(job.problem, run, visit)?)
    }

    fn sampler<'a>(&self, job: &Profile<'a>, _: Budget, run: &Run) -> Attempt<Box<dyn Sampler + 'a>> {
        cubes::sampler(job, start, run)
    }

    fn marginals(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Marginals> {
        let orbits = job.job.orbits();
        if are_too_many_to_list(job, orbits.len()) {
            return Err(Halt::Unsupported);
        }
        Ok(job.tree().marginals(&*start(job.tree(), run)?, &orbits, run)?)
    }

    fn estimate(&self, job: &Profile, _: Budget, patience: Duration, run: &Run) -> Attempt<Estimate> {
        cubes::estimate(job, Engine::Search, start, patience, run)
    }
}

/// A search may count its last choices in bulk, and so far faster than it could meet each solution.
fn are_too_many_to_list(job: &Profile, orbits: usize) -> bool {
    let tree = job.tree();
    let choices = job.problem.len() as f64;
    let share = tree.nodes_to_visit() / tree.size.nodes.max(1.0);
    let listing = share * tree.size.solutions * choices * ADDING_UP;
    listing > thresholds::MARGINAL_SETUP.get() * choices * orbits as f64
        && (matches!(Mode::of(tree), Mode::Subsets) || listing > COUNTS_FOR_ALL_ORBITS * job.search_cost())
}
