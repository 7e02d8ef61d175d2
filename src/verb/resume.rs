//! What a journal holds of some instances: which of its problems they still state, and a shard's share of their counts.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::counts::Sums;
use super::extreme::{self, Claims};
use super::instance::{Instance, Purpose};
use super::strip;
use super::terms::{Stage, Symmetric};
use crate::base::Result;
use crate::engine::Run;

/// The last record of a finished shard's journal.
#[derive(Serialize, Deserialize)]
pub struct Share {
    pub offset: Option<i32>,
    pub boards: Vec<Sums>,
    /// An outside solver on whose word a `min` or a `max` rests.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub word_of: Option<String>,
}

/// Those of the `problems` that no term of these counts has, under the run's settings.
pub fn unstated<I: Instance>(
    mut instances: impl Iterator<Item = Result<I>>,
    mut problems: BTreeSet<String>,
    claims: Claims,
    run: &Run,
) -> Result<BTreeSet<String>> {
    // The boards of a range are counted in order, so work ends before one that is refused or unsettled.
    while !problems.is_empty()
        && let Some(Ok(instance)) = instances.next()
    {
        if !instance.number().is_extreme() {
            strike_out(&instance, &mut problems, run)?;
            continue;
        }
        let (tried, is_settled) = extreme::tried(&instance, claims, run.settings)?;
        for number in tried {
            strike_out(&instance.with_number(number), &mut problems, run)?;
        }
        if !is_settled {
            break;
        }
    }
    Ok(problems)
}

/// Removes the problems that this instance states, to be counted or to be refuted.
fn strike_out<I: Instance>(instance: &I, problems: &mut BTreeSet<String>, run: &Run) -> Result<()> {
    if problems.is_empty() || problems.remove(&strip::name(instance).to_string()) {
        return Ok(());
    }
    if let (whole, Some(_)) = instance.parts(run.settings) {
        strike_out(&whole, problems, run)?;
    }
    problems.remove(&instance.state(Purpose::One, run.settings)?.problem().fingerprint().to_string());
    let statement = instance.state(Purpose::Count, run.settings)?;
    let stage = Stage::new(&statement, None);
    let summands = instance.summands(&instance.classes()?)?;
    for imposed in summands.into_iter().map(|summand| summand.imposed).chain([instance.imposed()]) {
        run.control.check()?;
        let problem = stage.term(&imposed).folded.problem;
        problems.remove(&problem.fingerprint().to_string());
        if let Some(reduced) = problem.reduced(1) {
            problems.remove(&reduced.problem.fingerprint().to_string());
        }
    }
    Ok(())
}
