//! Finding one solution, or whether there is one.

use super::instance::{Found, Instance, Purpose};
use super::reason::Reason;
use super::statement;
use super::terms::{Stage, Symmetric};
use crate::base::{Error, Result};
use crate::engine::{Hunch, Run, plan};

pub fn exists<I: Instance>(instance: &I, hunch: Hunch, run: &Run) -> Result<bool> {
    if !statement::doubts_reasons(instance, run) && instance.obstacle(&instance.imposed(), run).is_some() {
        return Ok(false);
    }
    if quick_solution(instance, run)?.is_some() {
        return Ok(true);
    }
    let instance = in_one_part(instance, run);
    let statement = instance.state(Purpose::One, run.settings)?;
    plan::exists(stage(&instance, &statement, run)?.term(&instance.imposed()).job(), hunch, run)
}

pub fn solve<I: Instance>(instance: &I, run: &Run) -> Result<Found<I>> {
    let Some(reason) = instance.obstacle(&instance.imposed(), run) else {
        return by_engine(instance, run);
    };
    if statement::doubts_reasons(instance, run) && by_engine(instance, run)?.is_ok() {
        return Err(Error::Disagreement(format!("there is a solution, although {reason}")));
    }
    Ok(Err(reason))
}

fn by_engine<I: Instance>(instance: &I, run: &Run) -> Result<Found<I>> {
    if let Some(solution) = quick_solution(instance, run)? {
        return Ok(Ok(solution));
    }
    let instance = in_one_part(instance, run);
    let statement = instance.state(Purpose::One, run.settings)?;
    let stage = stage(&instance, &statement, run)?;
    let term = stage.term(&instance.imposed());
    match plan::find(term.job(), run)? {
        Some(values) => statement::solution(&instance, &statement, &term.folded.unfold(&values)).map(Ok),
        None => Ok(Err(Reason::of_search(run))),
    }
}

/// A solution of a narrower instance that is far easier than the whole.
fn quick_solution<I: Instance>(instance: &I, run: &Run) -> Result<Option<I::Solution>> {
    if let Some(known) = instance.known_solutions(run.settings)
        && let Ok(solution) = solve(&known, run)?
    {
        return Ok(Some(instance.adopt(solution)));
    }
    let Some(thinned) = instance.thinned(run.settings) else { return Ok(None) };
    let statement = thinned.state(Purpose::One, run.settings)?;
    let Some(values) = plan::find_locally(statement.problem(), run)? else { return Ok(None) };
    statement::checked(instance, instance.adopt(thinned.read(&statement, &values))).map(Some)
}

/// A difference helps to count, but not to find.
fn in_one_part<I: Instance>(instance: &I, run: &Run) -> I {
    match instance.parts(run.settings) {
        (whole, None) => whole,
        _ => instance.clone(),
    }
}

fn stage<'a, I: Instance>(
    instance: &I,
    statement: &'a I::Statement,
    run: &Run,
) -> Result<Stage<'a, I::Statement>> {
    if run.settings.asks_to_break_symmetry() {
        return Ok(Stage::new(statement, Some(instance.breaking_group()?)));
    }
    Ok(statement::stage(instance, statement, run.settings))
}
