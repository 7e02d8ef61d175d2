//! Counting one job: from the journal or by a plan, and then by a cross-check if one is asked for.

use super::choice::Plan;
use super::cross_check;
use crate::engine::Job;
use crate::error::Result;
use crate::journal::Total;
use crate::problem::Tally;
use crate::run::{Method, Run};

pub fn count(job: Job, run: &Run) -> Result<Tally> {
    let Some(journal) = run.journal else {
        let (tally, algorithm) = Plan::new(run.settings.engine, job, run)?.run(run)?;
        let mut total = Total { tally, method: Some(algorithm), check: None };
        cross_check::complete(&mut total, job, run)?;
        return cross_check::accept(total, run);
    };
    let problem = job.problem.fingerprint();
    let mut total = match journal.total(problem) {
        Some(total) => {
            run.used(Method::Journal);
            total
        }
        None => {
            let (tally, algorithm) = Plan::new(run.settings.engine, job, run)?.run(run)?;
            let method = journal.has_only_cubes_by(problem, algorithm).then_some(algorithm);
            let total = Total { tally, method, check: None };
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
