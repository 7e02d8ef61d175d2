//! Counting: one job for each term, and their weighted sum.

use std::collections::BTreeMap;
use std::time::Duration;

use num_bigint::BigInt;

use super::counts::Sums;
use super::instance::{By, Instance};
use super::terms::{self, Symmetric};
use super::{statement, strip};
use crate::base::Result;
use crate::engine::{Estimate, Job, Run, plan};

/// The instance must be settled, here and for every other verb.
pub fn sums<I: Instance>(instance: &I, run: &Run) -> Result<Sums> {
    if let Some(count) = strip::count(instance, run)? {
        return Ok(Sums::new(instance, [(0, count.into())].into(), 1));
    }
    let (whole, excluded) = instance.parts(run.settings);
    let (mut numerators, denominator) = add_up_terms(&whole, run)?;
    if let Some(excluded) = excluded {
        let (less, its_denominator) = add_up_terms(&excluded, run)?;
        assert_eq!(denominator % its_denominator, 0, "what is taken away has whole weights");
        for (key, numerator) in less {
            *numerators.entry(key).or_default() -= numerator * (denominator / its_denominator);
        }
    }
    Ok(Sums::new(instance, numerators, denominator))
}

/// The numerators, and their denominator.
fn add_up_terms<I: Instance>(instance: &I, run: &Run) -> Result<(BTreeMap<u32, BigInt>, i64)> {
    let classes = instance.classes()?;
    let mut summands = instance.summands(&classes)?;
    let denominator = terms::denominator(&summands);
    let Some(statement) = statement::state_terms(instance, &mut summands, &classes, run)? else {
        return Ok((BTreeMap::new(), denominator));
    };
    let stage = statement::stage(instance, &statement, run.settings);
    // A catalogue's grades are the keys of the lines already.
    let key =
        |kind, grade| if statement.problem().is_catalogue { grade } else { line_of(instance, kind, grade) };
    Ok((terms::add_up(&stage, &summands, denominator, key, run)?, denominator))
}

/// The key of the line that solutions of this type and grade belong to.
pub fn line_of(instance: &impl Instance, kind: usize, grade: u32) -> u32 {
    match (instance.by(), instance.number().fixed()) {
        (None | Some(By::Copies), _) => grade,
        (Some(By::Symmetry), _) => kind as u32,
        (_, Some(number)) => number as u32,
        (_, None) => instance.number_at(grade),
    }
}

/// The different terms share about `patience` between them.
pub fn estimate<I: Instance>(instance: &I, patience: Duration, run: &Run) -> Result<Estimate> {
    if let Some(estimate) = strip::estimate(instance, run)? {
        return Ok(estimate);
    }
    let (instance, _) = instance.parts(run.settings);
    let classes = instance.classes()?;
    let mut summands = instance.summands(&classes)?;
    let terms = summands.len() as u32;
    let mut estimates = Vec::new();
    if let Some(statement) = statement::state_terms(&instance, &mut summands, &classes, run)?
        && !statement.problem().is_catalogue
    {
        let estimate = |job: Job| {
            // A term with a symmetry imposed has about half the choices or fewer, and is much shorter.
            let is_long = terms == 1 || 3 * job.problem.len() > 2 * statement.problem().len();
            let patience = if is_long { patience } else { patience / (4 * terms) };
            estimates.push(plan::estimate(job, patience, run)?);
            Ok(())
        };
        terms::for_each_term(
            &statement::stage(&instance, &statement, run.settings),
            &summands,
            run,
            estimate,
            |_, ()| {},
        )?;
    }
    Ok(Estimate::total(&estimates))
}
