//! Choosing an engine: the one that was named, or else the best bid.

use itertools::Itertools;

use crate::base::{Error, Result, Stop, cpu, refuse};
use crate::engine::interface::{Algorithm, Attempt, Bid, Budget, Halt, Profile, Task};
use crate::engine::roster::ROSTER;
use crate::engine::run::{Engine, Run};
use crate::problem::{Problem, Tally};
use crate::store::Journal;

type Entrant = (&'static dyn Algorithm, Bid);
pub type Entrants<'a> = Box<dyn Iterator<Item = Entrant> + 'a>;

/// The only engine that may read the problem, if there is such a one.
fn claimant(problem: &Problem, asked: Engine) -> Option<&'static dyn Algorithm> {
    ROSTER.iter().copied().find(|algorithm| algorithm.claims(problem, asked))
}

/// Whether `auto` has a free hand, and so may also use what is no engine.
pub fn is_open(problem: &Problem, run: &Run) -> bool {
    run.settings.engine == Engine::Auto && claimant(problem, Engine::Auto).is_none()
}

/// The engines that the problem and the settings allow.
pub fn eligible(problem: &Problem, run: &Run) -> Result<Vec<&'static dyn Algorithm>> {
    cpu::check_request()?;
    let asked = run.settings.engine;
    let is_allowed = |algorithm: &&dyn Algorithm| asked == Engine::Auto || asked == algorithm.engine();
    match claimant(problem, asked) {
        None => Ok(ROSTER.iter().copied().filter(is_allowed).collect()),
        Some(only) if is_allowed(&only) || only.engine() == Engine::Auto => Ok(vec![only]),
        Some(only) => refuse!(
            "the variables that are not counted cannot be resolved away, and --engine {} would count their values too; use --engine {}",
            asked.name(),
            only.engine().name()
        ),
    }
}

/// The bids, in the order in which they are to be tried. An engine that has no rival makes none, which spares sizing
/// the job up.
pub fn entrants<'a>(job: &'a Profile, task: Task<'a>, run: &'a Run) -> Result<Entrants<'a>> {
    let mut algorithms = eligible(job.problem, run)?;
    if let [only] = algorithms[..] {
        return Ok(Box::new([(only, Bid::firm(0.0))].into_iter()));
    }
    // Stored work is another engine's to finish, and so is what the other shards have begun.
    if run.is_shard() || run.journal.is_some_and(|journal| journal.has_begun(job.problem.fingerprint())) {
        algorithms.retain(|algorithm| algorithm.scope().is_none());
    }
    let opening = move |algorithm: &dyn Algorithm| algorithm.opening_bid(job, task, run);
    Ok(in_two_rounds(algorithms, job, run, opening, move |algorithm| algorithm.bid(job, task, run)))
}

/// The job is sized up only if neither an opening bid nor a specialist does it for less than that would cost.
pub fn in_two_rounds<'a>(
    algorithms: Vec<&'static dyn Algorithm>,
    job: &Profile,
    run: &'a Run,
    opening_bid: impl Fn(&dyn Algorithm) -> Option<Bid>,
    bid: impl Fn(&dyn Algorithm) -> Option<Bid> + 'a,
) -> Entrants<'a> {
    let (specialists, others): (Vec<_>, Vec<_>) =
        algorithms.into_iter().partition(|own| own.scope().is_some());
    let sure = bids(&specialists, &bid).min_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
    let ranked = move |bids: &mut dyn Iterator<Item = Entrant>| {
        let rival = sure.map_or(f64::INFINITY, |(_, bid)| bid.cost);
        let bids = bids.map(|(algorithm, bid)| (algorithm, bid.beside(rival, run)));
        bids.sorted_by(|a, b| a.1.cost.total_cmp(&b.1.cost))
    };
    let cheap = sure.filter(|(_, bid)| bid.cost <= job.sizing_cost());
    let first = ranked(&mut bids(&others, &opening_bid).chain(cheap));
    let second = std::iter::once_with(move || ranked(&mut bids(&others, &bid).chain(sure)));
    Box::new(first.chain(second.flatten()))
}

fn bids(
    algorithms: &[&'static dyn Algorithm],
    bid: &impl Fn(&dyn Algorithm) -> Option<Bid>,
) -> impl Iterator<Item = Entrant> {
    algorithms.iter().filter_map(|&algorithm| Some((algorithm, bid(algorithm)?)))
}

/// The first entrant that does not give up, and its answer. That is `None` if it has no way of its own.
pub fn first_to_finish<T>(
    entrants: Entrants,
    mut attempt: impl FnMut(&dyn Algorithm, Budget) -> Attempt<T>,
) -> Result<(&'static dyn Algorithm, Option<T>)> {
    let mut tried = Vec::new();
    for (algorithm, bid) in entrants {
        match attempt(algorithm, bid.budget) {
            Ok(answer) => return Ok((algorithm, Some(answer))),
            Err(Halt::Unsupported) => return Ok((algorithm, None)),
            Err(Halt::GivenUp) => tried.push(algorithm),
            Err(Halt::Failed(error)) => return Err(error),
        }
    }
    let names = tried.iter().map(|algorithm| algorithm.engine().name()).unique().join(" or ");
    match tried.iter().find_map(|algorithm| algorithm.scope()) {
        Some(scope) => refuse!("the {names} engine counts only {scope}; use --engine auto"),
        None => refuse!("this problem is too wide for the {names} engine; use --engine search or sat"),
    }
}

/// The count, and the method that made it.
pub fn count(job: &Profile, run: &Run) -> Result<(Tally, &'static str)> {
    let is_first_shard = run.journal.and_then(Journal::shard).is_none_or(|shard| shard.index == 1);
    let (winner, tally) = first_to_finish(entrants(job, Task::Count, run)?, |algorithm, budget| {
        if is_first_shard || algorithm.shares_work() {
            algorithm.count(job, budget, run)
        } else if run.follows_a_sweep() && !job.problem.is_catalogue {
            // What this shard returned would be posted as the whole count. That of a catalogue never is.
            Err(Error::Stopped(Stop::Waiting).into())
        } else {
            Ok(Tally::default())
        }
    })?;
    Ok((tally.expect("every engine counts"), winner.method(job)))
}
