//! The trait of an engine: it bids for a job, and counts it. The planner reduces all else to counting, unless the
//! engine has a better way.

use std::time::Duration;

use super::estimate::Estimate;
use super::profile::{AN_HOUR, Profile};
use super::sampler::Sampler;
use crate::base::{Error, Result};
use crate::engine::job::Visitor;
use crate::engine::run::{Engine, Run};
use crate::problem::{Marginals, Problem, Tally};

/// What a job is to be done for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task<'a> {
    /// Also to estimate it.
    Count,
    Sample,
    Marginals,
    /// One solution, or whether there is one.
    Find(Hunch),
    List,
    /// To confirm the count that this [method](Algorithm::method) made.
    Recount(&'a str),
    /// To confirm a SAT solver's word that there is no solution.
    Refute,
}

/// Whether a solution is likely, which decides only what is tried first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hunch {
    Some,
    None,
}

/// The most that an attempt may take, in the units of [`Profile::search_cost`] and in memory.
#[derive(Clone, Copy)]
pub struct Budget {
    pub states: f64,
    pub bytes: u64,
}

impl Budget {
    /// That of an engine that was asked for by name.
    pub const UNLIMITED: Budget = Budget { states: f64::INFINITY, bytes: u64::MAX };

    /// Running out of memory is a reason to give up only if the alternative would end within a day.
    pub fn new(states: f64, run: &Run) -> Budget {
        let bytes = if states < 24.0 * AN_HOUR { run.settings.max_memory / 4 } else { u64::MAX };
        Budget { states, bytes }
    }
}

/// Bids are tried from the cheapest on, until one is not given up.
#[derive(Clone, Copy)]
pub struct Bid {
    /// What the engine expects to spend, or to stake before it gives up.
    pub cost: f64,
    pub budget: Budget,
    is_stake: bool,
}

impl Bid {
    /// One that is seen through, whatever it costs in the end.
    pub fn firm(cost: f64) -> Bid {
        Bid { cost, budget: Budget::UNLIMITED, is_stake: false }
    }

    /// One that is given up once it passes its budget.
    pub fn stake(cost: f64, budget: Budget) -> Bid {
        Bid { cost, budget, is_stake: true }
    }

    /// Beside a rival that is sure of its cost, no more than half of that is staked.
    pub fn beside(self, rival: f64, run: &Run) -> Bid {
        if self.is_stake && rival / 2.0 < self.budget.states {
            return Bid { budget: Budget::new(rival / 2.0, run), ..self };
        }
        self
    }
}

/// Why an attempt has no answer.
pub enum Halt {
    /// The problem is too wide for the engine, or for the budget. No solution has been visited.
    GivenUp,
    /// The engine has no way of its own, and leaves it to the reduction to counting.
    Unsupported,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

pub type Attempt<T> = std::result::Result<T, Halt>;

pub trait Algorithm: Sync {
    fn engine(&self) -> Engine;

    /// What a *specialist* is for, in words. It takes only problems of that structure, and knows their cost from it.
    fn scope(&self) -> Option<&'static str> {
        None
    }

    /// `None` if it should not be tried unless it is named.
    fn bid(&self, job: &Profile, task: Task, run: &Run) -> Option<Bid>;

    /// What it would stake on a job so large that even sizing that up is slow.
    fn opening_bid(&self, _job: &Profile, _task: Task, _run: &Run) -> Option<Bid> {
        None
    }

    fn count(&self, job: &Profile, budget: Budget, run: &Run) -> Attempt<Tally>;

    /// How it counts this job, as a journal keeps that. It starts with the engine's name.
    fn method(&self, _job: &Profile) -> &'static str {
        self.engine().name()
    }

    /// Whether no other engine may be given this problem, where that one is asked for.
    fn claims(&self, _problem: &Problem, _asked: Engine) -> bool {
        false
    }

    /// Whether `count` gives a shard only its share. Otherwise the first shard counts all.
    fn shares_work(&self) -> bool {
        false
    }

    /// The count, if it goes on from an earlier one of the run's [`Series`]. That is asked before any bid.
    fn extend(&self, _job: &Profile, _run: &Run) -> Result<Option<Tally>> {
        Ok(None)
    }

    /// The bid for a check of its own answer, if it has a second method.
    fn bid_again(&self, _job: &Profile, _task: Task) -> Option<Bid> {
        None
    }

    /// The count by that method.
    fn count_again(&self, _job: &Profile, _budget: Budget, _run: &Run) -> Attempt<Tally> {
        Err(Halt::GivenUp)
    }

    fn find(&self, _job: &Profile, _budget: Budget, _run: &Run) -> Attempt<Option<Vec<bool>>> {
        Err(Halt::Unsupported)
    }

    fn exists(&self, job: &Profile, budget: Budget, run: &Run) -> Attempt<bool> {
        Ok(self.find(job, budget, run)?.is_some())
    }

    /// Visits each solution once, in an order that depends neither on the threads nor on the seed.
    fn list(&self, _job: &Profile, _budget: Budget, _run: &Run, _visit: Visitor) -> Attempt<()> {
        Err(Halt::Unsupported)
    }

    fn sampler<'a>(&self, _job: &Profile<'a>, _budget: Budget, _run: &Run) -> Attempt<Box<dyn Sampler + 'a>> {
        Err(Halt::Unsupported)
    }

    fn marginals(&self, _job: &Profile, _budget: Budget, _run: &Run) -> Attempt<Marginals> {
        Err(Halt::Unsupported)
    }

    /// What `count` would take, after sampling it for about `patience`. The planner otherwise goes by the bid.
    fn estimate(
        &self,
        _job: &Profile,
        _budget: Budget,
        _patience: Duration,
        _run: &Run,
    ) -> Attempt<Estimate> {
        Err(Halt::Unsupported)
    }
}
