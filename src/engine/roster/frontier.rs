//! When to try a sweep, and for how long. It usually either wins by far, or shows within a few steps that it cannot.

use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use num_bigint::BigUint;

use super::forecast;
use crate::base::{Result, thresholds};
use crate::engine::frontier::{Builder, Prefixes, Purpose, Ranking, Sweep, Wanted};
use crate::engine::interface::{
    A_SECOND, Algorithm, Attempt, Bid, Budget, Estimate, Halt, Hunch, Profile, Rank, Sampler, Task,
};
use crate::engine::job::{Job, Visitor};
use crate::engine::run::{Engine, Run, Settings};
use crate::problem::{Marginals, Tally};
use crate::store::Journal;

/// A search this cheap is over before a sweep is laid out.
const TRIVIAL: f64 = 1e4;
/// What laying out and trying a sweep costs for each choice. It grows with the square of the moves of a step.
const LAYOUT: f64 = 200.0;
/// A large problem has its many orders compared, and is laid out in vain if its opening bid fails.
const OPENING_LAYOUTS: f64 = 4.0;
/// A sweep has to end before the first solution comes, so it may take as long as a search for only so many.
const SOLUTIONS_TO_WAIT_FOR: f64 = 100.0;

pub struct Frontier;

impl Algorithm for Frontier {
    fn engine(&self) -> Engine {
        Engine::Frontier
    }

    fn bid(&self, job: &Profile, task: Task, run: &Run) -> Option<Bid> {
        let stake = |cost: f64| Bid::stake(cost, Budget::new(cost, run));
        let search = || job.search_cost();
        match task {
            Task::Recount("search" | "search-without-symmetry") => Some(stake(4.0 * search() + A_SECOND)),
            Task::Count | Task::Sample | Task::Marginals | Task::Recount(_) => bid_to_count(job, search, run),
            // SAT is best at finding solutions of graph problems, but poor at refuting them and at counting edges.
            Task::Find(hunch) if job.has_graph => {
                (job.has_sum || hunch == Hunch::None).then(|| stake(A_SECOND / 2.0))
            }
            Task::Find(_) => {
                (search() > thresholds::A_MOMENT.get()).then(|| stake(search().min(10.0 * A_SECOND)))
            }
            Task::List => {
                let wait =
                    search().min(SOLUTIONS_TO_WAIT_FOR * search() / job.tree().size.solutions.max(1.0));
                let most = if job.has_graph { A_SECOND / 5.0 } else { 10.0 * A_SECOND };
                (wait > thresholds::A_MOMENT.get()).then(|| stake(wait.min(most)))
            }
            Task::Refute => (search() > A_SECOND).then(|| stake(search().min(10.0 * A_SECOND))),
        }
    }

    /// A long and narrow board is swept sooner than it is sized up.
    fn opening_bid(&self, job: &Profile, task: Task, run: &Run) -> Option<Bid> {
        let cost = OPENING_LAYOUTS * cost_of_layout(job);
        if task != Task::Count || job.sizing_cost() < cost {
            return None;
        }
        bid_to_count(job, || job.sizing_cost(), run).map(|bid| Bid::stake(cost, bid.budget))
    }

    fn count(&self, job: &Profile, budget: Budget, run: &Run) -> Attempt<Tally> {
        let sweep = sweep_for(Purpose::Count, job, budget, run)?;
        let budget = for_counting(budget, run);
        let swept = sweep.try_count(budget.cutoff(), &|builder| budget.is_too_small(builder), run)?;
        let tally = swept.tally.ok_or(Halt::GivenUp)?;
        if let Some(series) = run.series {
            series.state::<Prefixes>().start(job.problem);
        }
        Ok(tally)
    }

    fn shares_work(&self) -> bool {
        true
    }

    fn extend(&self, job: &Profile, run: &Run) -> Result<Option<Tally>> {
        run.series.map_or(Ok(None), |series| series.state::<Prefixes>().count(job.problem, run))
    }

    /// A search shares less with the first sweep, so it goes first if it is short. It also takes over from a second
    /// sweep that proves the longer.
    fn bid_again(&self, job: &Profile, _: Task) -> Option<Bid> {
        let states = (2.0 * job.search_cost()).max(10.0 * A_SECOND);
        Some(Bid::stake(A_SECOND / 2.0, Budget { states, ..Budget::UNLIMITED }))
    }

    fn count_again(&self, job: &Profile, budget: Budget, run: &Run) -> Attempt<Tally> {
        let sweep = Sweep::second_best(job.job, run)?.ok_or(Halt::GivenUp)?;
        sweep.try_count(budget.cutoff(), &|_| false, run)?.tally.ok_or(Halt::GivenUp)
    }

    fn find(&self, job: &Profile, budget: Budget, run: &Run) -> Attempt<Option<Vec<bool>>> {
        let mut found = None;
        walk_back(job, Wanted::Any { seed: run.settings.seed }, budget, run, &mut |values| {
            found = Some(values.to_vec());
            Ok(ControlFlow::Break(()))
        })?;
        Ok(found)
    }

    fn exists(&self, job: &Profile, budget: Budget, run: &Run) -> Attempt<bool> {
        Ok(!self.count(job, budget, run)?.is_empty())
    }

    fn list(&self, job: &Profile, budget: Budget, run: &Run, visit: Visitor) -> Attempt<()> {
        walk_back(job, Wanted::All, budget, run, visit)
    }

    fn sampler<'a>(&self, job: &Profile<'a>, budget: Budget, run: &Run) -> Attempt<Box<dyn Sampler + 'a>> {
        let sweep = sweep_for(Purpose::Ranks, job, budget, run)?;
        let ranking = sweep.try_rank(budget.cutoff(), &|builder| budget.is_too_small(builder), run)?;
        Ok(Box::new(ranking.ok_or(Halt::GivenUp)?))
    }

    fn marginals(&self, job: &Profile, budget: Budget, run: &Run) -> Attempt<Marginals> {
        let sweep = sweep_for(Purpose::Ranks, job, budget, run)?;
        // Merged twins have forgotten who made a choice, but such a count takes only polynomial time.
        if sweep.merges_twins() {
            sweep
                .try_count(budget.cutoff(), &|builder| budget.is_too_small(builder), run)?
                .tally
                .ok_or(Halt::GivenUp)?;
            return Err(Halt::Unsupported);
        }
        let is_hopeless = |builder: &Builder| budget.is_too_small(builder);
        sweep.try_marginals(&job.job.orbits(), budget.cutoff(), &is_hopeless, run)?.ok_or(Halt::GivenUp)
    }

    fn estimate(&self, job: &Profile, budget: Budget, patience: Duration, run: &Run) -> Attempt<Estimate> {
        let in_memory = Settings { scratch: None, ..run.settings.clone() };
        forecast::estimate(
            &sweep_for(Purpose::Count, job, budget, run)?,
            for_counting(budget, run),
            patience,
            &run.aside(&in_memory),
        )
    }
}

impl Sampler for Ranking<'_> {
    fn total(&self) -> BigUint {
        Ranking::total(self)
    }

    fn unrank(&mut self, ranks: &[Rank], run: &Run) -> Result<Vec<Vec<bool>>> {
        Ranking::unrank(self, &ranks.iter().map(|rank| rank.number.clone()).collect_vec(), run)
    }
}

/// It bids its layout, and stakes half of what the alternative would cost.
fn bid_to_count(job: &Profile, alternative: impl FnOnce() -> f64, run: &Run) -> Option<Bid> {
    let has_cubes = |journal: &Journal| journal.split(job.problem.fingerprint()).is_some();
    if run.is_shard() || run.journal.is_some_and(has_cubes) {
        return None;
    }
    let (alternative, layout) = (alternative(), cost_of_layout(job));
    let mut budget = Budget::new(alternative / 2.0 / job.state_cost, run);
    if job.is_rich_tiling() {
        // Its first layers grow fast and hardly merge, which says nothing of the rest.
        budget.states = f64::INFINITY;
    }
    (alternative >= TRIVIAL + layout).then_some(Bid::stake(layout, budget))
}

fn cost_of_layout(job: &Profile) -> f64 {
    let moves = if job.is_rich_tiling() { 1.0 } else { job.state_cost };
    LAYOUT * job.problem.len() as f64 * moves * moves
}

/// A count, unlike a walk back, may go on in a scratch folder.
fn for_counting(budget: Budget, run: &Run) -> Budget {
    if run.settings.scratch.is_some() { Budget { bytes: u64::MAX, ..budget } } else { budget }
}

/// The journal's sweep if that can be continued, and otherwise the best.
fn sweep_for<'a>(purpose: Purpose, job: &Profile<'a>, budget: Budget, run: &Run) -> Attempt<Sweep<'a>> {
    if let Some(sweep) = Sweep::resumed(job.job, run)? {
        return Ok(sweep);
    }
    Sweep::best(job.job, purpose, &|builder| budget.is_too_small(builder), run)?.ok_or(Halt::GivenUp)
}

fn walk_back(job: &Profile, wanted: Wanted, budget: Budget, run: &Run, visit: Visitor) -> Attempt<()> {
    let is_hopeless = |builder: &Builder| budget.is_too_small(builder);
    let sweep =
        Sweep::best(Job::plain(job.problem), Purpose::Solutions, &is_hopeless, run)?.ok_or(Halt::GivenUp)?;
    let is_swept = sweep.try_visit(wanted, budget.cutoff(), &is_hopeless, run, visit)?;
    if is_swept { Ok(()) } else { Err(Halt::GivenUp) }
}
