//! A second opinion, by the best bid among the other methods. It is never the first method again.

use itertools::Itertools;

use super::auction;
use crate::base::{Error, Result};
use crate::engine::interface::{Algorithm, Halt, Profile, Task};
use crate::engine::job::Job;
use crate::engine::run::{Engine, Method, Run, Settings};
use crate::engine::sat;
use crate::problem::Tally;
use crate::store::{Check, Total};

/// Checks a total that has no check yet, if the settings ask for one. Returns whether it did.
pub fn complete(total: &mut Total, job: &Profile, run: &Run) -> Result<bool> {
    if !run.settings.cross_check || total.check.is_some() {
        return Ok(false);
    }
    let settings = on_its_own(run.settings);
    let second = run.aside(&settings);
    let tally = match &total.method {
        Some(method) => recount(method, job, &second)?,
        // Of two different methods, at least one is not the one that made the total.
        None => match auction::count(job, &second)? {
            (tally, method) if tally == total.tally => recount(method, job, &second)?,
            (tally, _) => tally,
        },
    };
    total.check = Some(Check { by: in_words(&second), tally });
    total.word_of = None;
    Ok(true)
}

/// The count, unless a check disputes it, be it one of an earlier run.
pub fn accept(Total { tally, method, check, .. }: Total, run: &Run) -> Result<Tally> {
    match check {
        Some(check) if check.tally != tally => {
            let first = method.as_deref().map_or("the journal", engine_of);
            let counts = tally.total();
            let advice =
                if run.journal.is_some() { "; the journal keeps both, so start a new one" } else { "" };
            let message =
                format!("{first} counts {counts}, but {} counts {}{advice}", check.by, check.tally.total());
            return Err(Error::Disagreement(message));
        }
        Some(check) if run.settings.cross_check => run.used(Method::Confirmed { by: check.by }),
        _ => {}
    }
    Ok(tally)
}

/// Confirms that there is no solution, as the method `first` says, if the settings ask for that.
pub fn confirm_none(first: &str, job: &Profile, run: &Run) -> Result<()> {
    if !run.settings.cross_check {
        return Ok(());
    }
    let settings = on_its_own(run.settings);
    let second = run.aside(&settings);
    let exists = if first == Engine::Sat.name() {
        exists_otherwise(job, &second)?
    } else {
        !recount(first, job, &second)?.is_empty()
    };
    let by = in_words(&second);
    if exists {
        return Err(Error::Disagreement(format!(
            "{} finds no solution, but {by} finds one",
            engine_of(first)
        )));
    }
    run.used(Method::Confirmed { by });
    Ok(())
}

fn engine_of(method: &str) -> &str {
    method.split_once('-').map_or(method, |(engine, _)| engine)
}

fn in_words(run: &Run) -> String {
    run.methods().iter().join(" and ")
}

/// Nothing that a counter says may reach the second method, just as no journal does.
fn on_its_own(settings: &Settings) -> Settings {
    Settings { engine: Engine::Auto, counter: None, ..settings.clone() }
}

/// The engine of the first method bids only with a second one.
fn rivals<'a>(
    first: &'a str,
    job: &'a Profile,
    task: Task<'a>,
    run: &'a Run,
) -> Result<auction::Entrants<'a>> {
    let bid = move |algorithm: &dyn Algorithm| {
        if algorithm.engine().name() == engine_of(first) {
            algorithm.bid_again(job, task)
        } else {
            algorithm.bid(job, task, run)
        }
    };
    Ok(auction::in_two_rounds(auction::eligible(job.problem, run)?, job, run, |_| None, bid))
}

fn recount(first: &str, job: &Profile, run: &Run) -> Result<Tally> {
    let (_, tally) =
        auction::first_to_finish(rivals(first, job, Task::Recount(first), run)?, |algorithm, budget| {
            if algorithm.engine().name() == engine_of(first) {
                algorithm.count_again(job, budget, run)
            } else {
                algorithm.count(job, budget, run)
            }
        })?;
    Ok(tally.expect("every engine counts"))
}

/// Where no other engine could finish, another solver gets the formula, with no symmetry broken.
fn exists_otherwise(job: &Profile, run: &Run) -> Result<bool> {
    let entrants = rivals(Engine::Sat.name(), job, Task::Refute, run)?;
    let (_, exists) = auction::first_to_finish(entrants, |algorithm, budget| {
        if algorithm.engine() == Engine::Sat {
            return Ok(run.with_another_solver(|other| sat::find(Job::plain(job.problem), other))?.is_some());
        }
        match algorithm.exists(job, budget, run) {
            Err(Halt::Unsupported) => Ok(!algorithm.count(job, budget, run)?.is_empty()),
            attempt => attempt,
        }
    })?;
    Ok(exists.expect("every engine counts"))
}
