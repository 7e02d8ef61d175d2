//! Counting one job: from the journal or by a plan, and then by a cross-check if one is asked for.

use std::path::Path;

use super::choice::{Plan, able};
use super::cross_check;
use crate::base::Result;
use crate::engine::Job;
use crate::engine::frontier::Relay;
use crate::engine::run::{Engine, Method, Note, Run};
use crate::problem::Tally;
use crate::store::{Algorithm, Journal, Total};

/// For one of a range of boards that differ only in their length, which may share most of a sweep.
pub fn count_in_range(job: Job, relay: &Relay, run: &Run) -> Result<Tally> {
    let may_sweep = matches!(able(run.settings.engine, job.problem)?, Engine::Auto | Engine::Frontier);
    if !may_sweep || run.journal.is_some() || run.settings.cross_check || run.settings.scratch.is_some() {
        return count(job, run);
    }
    if let Some(tally) = relay.count(job.problem, run)? {
        return Ok(tally);
    }
    let (tally, algorithm) = Plan::new(run.settings.engine, job, run)?.run(run)?;
    if algorithm == Algorithm::Frontier {
        relay.start(job.problem);
    }
    Ok(tally)
}

pub fn count(job: Job, run: &Run) -> Result<Tally> {
    let Some(journal) = run.journal else {
        let (tally, algorithm) = Plan::new(run.settings.engine, job, run)?.run(run)?;
        let mut total = Total { tally, method: Some(algorithm), check: None, word_of: None };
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
            let (tally, algorithm) = Plan::new(run.settings.engine, job, run)?.run(run)?;
            let method = journal.has_only_cubes_by(problem, algorithm).then_some(algorithm);
            let word_of = if tally.is_empty() { run.trusted() } else { None };
            let total = Total { tally, method, check: None, word_of };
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

/// The whole count, by a sweep in which all the shards take part.
fn count_together(job: Job, journal: &Journal, scratch: &Path, run: &Run) -> Result<Tally> {
    let problem = job.problem.fingerprint();
    if journal.split(problem).is_some() {
        run.note(Note::CubesSetAside { journal: journal.path.clone() });
    }
    let tally =
        journal.share_count(problem, scratch, || Ok(Plan::new(Engine::Frontier, job, run)?.run(run)?.0))?;
    run.used(Method::Frontier { sweep: None });
    journal.discard_layer(problem)?;
    Ok(tally)
}
