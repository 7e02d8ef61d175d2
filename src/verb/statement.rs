//! The steps that the verbs share: from an instance to the jobs of the engines, and from values back to solutions.

use super::instance::{Element, Instance, Purpose};
use super::terms::{Stage, Summand, Symmetric};
use crate::base::{Error, Result, refuse};
use crate::engine::{Run, Settings};

/// The statement, with the group that the engines may use on it.
pub fn stage<'a, I: Instance>(
    instance: &I,
    statement: &'a I::Statement,
    settings: &Settings,
) -> Stage<'a, I::Statement> {
    let is_wanted = settings.uses_symmetry() && !statement.problem().is_catalogue;
    Stage::new(statement, if is_wanted { instance.engine_group() } else { None })
}

/// Classes are counted or listed only under a group that is shown to keep the constraints.
pub fn require_kept<S: Symmetric>(statement: &S, classes: &S::Group) -> Result<()> {
    match statement.fault(classes) {
        Some(fault) => refuse!("a symmetry of the classes is not one of the puzzle: {fault}"),
        None => Ok(()),
    }
}

pub fn doubts_reasons(instance: &impl Instance, run: &Run) -> bool {
    run.settings.cross_check && instance.is_small()
}

/// Drops the terms that a short reason rules out. Gives the statement unless none is left.
pub fn state_terms<I: Instance>(
    instance: &I,
    summands: &mut Vec<Summand<Element<I>>>,
    classes: &I::Group,
    run: &Run,
) -> Result<Option<I::Statement>> {
    if !doubts_reasons(instance, run) {
        summands.retain(|summand| instance.obstacle(&summand.imposed, run).is_none());
    }
    if summands.is_empty() {
        return Ok(None);
    }
    let statement = instance.state(Purpose::Count, run.settings)?;
    require_kept(&statement, classes)?;
    Ok(Some(statement))
}

/// Every solution that leaves a verb has passed the instance's own check.
pub fn checked<I: Instance>(instance: &I, solution: I::Solution) -> Result<I::Solution> {
    match instance.check(&solution) {
        Ok(()) => Ok(solution),
        Err(fault) => Err(Error::Solver(format!("the answer is not a solution: {fault}"))),
    }
}

pub fn solution<I: Instance>(instance: &I, statement: &I::Statement, values: &[bool]) -> Result<I::Solution> {
    checked(instance, instance.read(statement, values))
}
