//! Counting one job: from the journal or by an engine, and then by a cross-check if one is asked for.

use std::path::Path;
use std::time::Duration;

use super::{auction, cross_check};
use crate::base::Result;
use crate::engine::interface::{A_SECOND, Estimate, Profile, Task};
use crate::engine::job::Job;
use crate::engine::run::{Method, Note, Run, Settings};
use crate::problem::{Reduced, Tally};
use crate::store::{Journal, Total};

pub fn count(job: Job, run: &Run) -> Result<Tally> {
    if let Some(tally) = run.recall(job.problem) {
        return Ok(tally);
    }
    if let Some(Reduced { problem, weight }) = reduced(job, run) {
        return Ok(count(Job::plain(&problem), run)?.times(&weight));
    }
    let job = &Profile::new(job);
    // A catalogue is its own answer, which is neither worth storing nor open to a second method.
    if job.problem.is_catalogue {
        return Ok(auction::count(job, run)?.0);
    }
    let Some(journal) = run.journal else {
        let mut total = count_afresh(job, run)?;
        cross_check::complete(&mut total, job, run)?;
        return cross_check::accept(total, run);
    };
    let problem = job.problem.fingerprint();
    if let (Some(_), Some(scratch)) = (run.shared_sweep(), &run.settings.scratch) {
        return count_together(job, journal, scratch, run);
    }
    let mut total = match journal.total(problem).filter(|total| run.believes(total.word_of.as_deref())) {
        Some(total) => {
            run.used(Method::Journal);
            total
        }
        None => {
            let mut total = count_afresh(job, run)?;
            total.method.take_if(|method| !journal.has_only_cubes_by(problem, method));
            if total.tally.is_empty() {
                total.word_of = run.trusted();
            }
            journal.save_total(problem, &total)?;
            total
        }
    };
    journal.take_up(problem);
    // Also after a stored total: a kill may have come between saving that and removing the layer.
    journal.discard_layer(problem)?;
    if cross_check::complete(&mut total, job, run)? {
        journal.save_total(problem, &total)?;
    }
    cross_check::accept(total, run)
}

/// A solver that is asked for by name gets the problem as it was stated.
fn reduced(job: Job, run: &Run) -> Option<Reduced> {
    if run.settings.needs_solver() { None } else { job.problem.reduced(job.order()) }
}

fn count_afresh(job: &Profile, run: &Run) -> Result<Total> {
    let (tally, method) = match extend_series(job, run)? {
        Some(counted) => counted,
        None => auction::count(job, run)?,
    };
    Ok(Total { tally, method: Some(method.to_owned()), check: None, word_of: None })
}

/// The count by an engine that goes on from the board before, in a range of lengths.
fn extend_series(job: &Profile, run: &Run) -> Result<Option<(Tally, &'static str)>> {
    // Stored work on this very problem is further on.
    if run.series.is_none() || run.journal.is_some_and(|journal| journal.has_begun(job.problem.fingerprint()))
    {
        return Ok(None);
    }
    for algorithm in auction::eligible(job.problem, run)? {
        if let Some(tally) = algorithm.extend(job, run)? {
            return Ok(Some((tally, algorithm.method(job))));
        }
    }
    Ok(None)
}

/// The whole count, by a sweep in which all the shards take part.
fn count_together(job: &Profile, journal: &Journal, scratch: &Path, run: &Run) -> Result<Tally> {
    let problem = job.problem.fingerprint();
    if journal.split(problem).is_some() {
        run.note(Note::CubesSetAside { journal: journal.path.clone() });
    }
    let tally = journal.share_count(problem, scratch, || Ok(auction::count(job, run)?.0))?;
    run.used(Method::Frontier { sweep: None });
    journal.discard_layer(problem)?;
    Ok(tally)
}

/// What [`count`] would take on one thread, after sampling it for about `patience`.
pub fn estimate(job: Job, mut patience: Duration, run: &Run) -> Result<Estimate> {
    if let Some(Reduced { problem, .. }) = reduced(job, run) {
        return estimate(Job::plain(&problem), patience, run);
    }
    let job = &Profile::new(job);
    let settings = Settings { threads: 1, progress: None, ..run.settings.clone() };
    let run = &run.aside(&settings);
    let (winner, estimate) =
        auction::first_to_finish(auction::entrants(job, Task::Count, run)?, |algorithm, budget| {
            let attempt = algorithm.estimate(job, budget, patience, run);
            // An engine that gives up has used some of the time.
            patience /= 2;
            attempt
        })?;
    let cost = || winner.bid(job, Task::Count, run).map_or(f64::INFINITY, |bid| bid.cost);
    Ok(estimate.unwrap_or_else(|| Estimate::of_time(winner.engine(), cost() / A_SECOND)))
}
