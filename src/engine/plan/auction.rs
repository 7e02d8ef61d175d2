//! Choosing an engine: the one that was named, or else the best bid.

use itertools::Itertools;

use crate::base::{Result, cpu, refuse};
use crate::engine::interface::{Algorithm, Attempt, Bid, Budget, Halt, Profile, Task};
use crate::engine::roster::ROSTER;
use crate::engine::run::{Engine, Run};
use crate::problem::{Problem, Tally};
use crate::store::Journal;

pub type Entrant = (&'static dyn Algorithm, Bid);

/// The only engine that may read the problem, if there is such a one.
fn claimant(problem: &Problem) -> Option<&'static dyn Algorithm> {
    ROSTER.iter().copied().find(|algorithm| algorithm.claims(problem))
}

/// Whether `auto` has a free hand, and so may also use what is no engine.
pub fn is_open(problem: &Problem, run: &Run) -> bool {
    run.settings.engine == Engine::Auto && claimant(problem).is_none()
}

/// The engines that the problem and the settings allow.
pub fn eligible(problem: &Problem, run: &Run) -> Result<Vec<&'static dyn Algorithm>> {
    cpu::check_request()?;
    let asked = run.settings.engine;
    let is_allowed = |algorithm: &&dyn Algorithm| asked == Engine::Auto || asked == algorithm.engine();
    match claimant(problem) {
        None => Ok(ROSTER.iter().copied().filter(is_allowed).collect()),
        Some(only) if is_allowed(&only) || only.engine() == Engine::Auto => Ok(vec![only]),
        Some(only) => refuse!(
            "the variables that are not counted cannot be resolved away, and --engine {} would count their values too; use --engine {}",
            asked.name(),
            only.engine().name()
        ),
    }
}

/// The bids, the best first. An engine that has no rival makes none, which spares sizing the job up.
pub fn entrants(job: &Profile, task: Task, run: &Run) -> Result<Vec<Entrant>> {
    Ok(match eligible(job.problem, run)?[..] {
        [only] => vec![(only, Bid::firm(0.0))],
        ref several => ranked(several, |algorithm| algorithm.bid(job, task, run)),
    })
}

pub fn ranked(
    algorithms: &[&'static dyn Algorithm],
    bid: impl Fn(&dyn Algorithm) -> Option<Bid>,
) -> Vec<Entrant> {
    let bids = algorithms.iter().filter_map(|&algorithm| Some((algorithm, bid(algorithm)?)));
    bids.sorted_by(|a, b| a.1.cost.total_cmp(&b.1.cost)).collect()
}

/// The first entrant that does not give up, and its answer. That is `None` if it has no way of its own.
pub fn first_to_finish<T>(
    entrants: &[Entrant],
    mut attempt: impl FnMut(&dyn Algorithm, Budget) -> Attempt<T>,
) -> Result<(&'static dyn Algorithm, Option<T>)> {
    for &(algorithm, bid) in entrants {
        match attempt(algorithm, bid.budget) {
            Ok(answer) => return Ok((algorithm, Some(answer))),
            Err(Halt::Unsupported) => return Ok((algorithm, None)),
            Err(Halt::GivenUp) => {}
            Err(Halt::Failed(error)) => return Err(error),
        }
    }
    let names = entrants.iter().map(|(algorithm, _)| algorithm.engine().name()).join(" or ");
    refuse!("this problem is too wide for the {names} engine; use --engine search or sat")
}

/// The count, and the method that made it.
pub fn count(job: &Profile, run: &Run) -> Result<(Tally, &'static str)> {
    let is_first_shard = run.journal.and_then(Journal::shard).is_none_or(|shard| shard.index == 1);
    let (winner, tally) = first_to_finish(&entrants(job, Task::Count, run)?, |algorithm, budget| {
        if is_first_shard || algorithm.shares_work() {
            algorithm.count(job, budget, run)
        } else {
            Ok(Tally::default())
        }
    })?;
    Ok((tally.expect("every engine counts"), winner.method(job)))
}
