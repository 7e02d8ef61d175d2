//! Whether the shown variables determine all the others, so that a formula keeps the count.

use super::prover::Prover;
use crate::base::Result;
use crate::cnf::Cnf;
use crate::engine::plan;
use crate::engine::{Job, Run};
use crate::problem::{Lit, Problem, made};

/// A variable on which two models differ that agree on the defining choices. Each model must be a solution.
pub fn loose_variable(cnf: &Cnf, problem: &Problem, run: &Run) -> Result<Option<u32>> {
    let shown = problem.defining().end;
    if cnf.variables <= shown {
        return Ok(None);
    }
    // A variable that is loose at all is mostly so in every solution, and other engines find one sooner.
    let Some(solution) = plan::find(Job { problem, symmetry: None }, run)? else { return Ok(None) };
    match loose_in(&solution[..shown as usize], cnf, run)? {
        None => loose_anywhere(cnf, shown, run),
        loose => Ok(loose),
    }
}

fn loose_in(solution: &[bool], cnf: &Cnf, run: &Run) -> Result<Option<u32>> {
    let holding = |values: &[bool]| {
        (0..).zip(values).map(|(variable, &value)| Lit::new(variable, !value)).collect::<Vec<_>>()
    };
    let mut prover = Prover::new(cnf, cnf.variables, run)?;
    let Some(first) = prover.model(holding(solution))? else { return Ok(None) };
    prover.extend(|formula| formula.clause(holding(&first).into_iter().map(|lit| !lit)))?;
    let Some(second) = prover.model(holding(solution))? else { return Ok(None) };
    Ok((0..cnf.variables).find(|&variable| first[variable as usize] != second[variable as usize]))
}

/// Padoa's method: two copies of the formula that share the shown variables.
fn loose_anywhere(cnf: &Cnf, shown: u32, run: &Run) -> Result<Option<u32>> {
    let mut prover = Prover::new(cnf, shown, run)?;
    let copy = prover.extend(|formula| formula.copy(cnf, shown, shown))?;
    // Each equality is a lemma for the next variable, which is mostly a gate on those before it.
    for variable in shown..cnf.variables {
        let own = made(variable);
        let twin = copy[variable as usize];
        if prover.against(&[!own, twin])?.is_some() {
            return Ok(Some(variable));
        }
        // The two copies are alike, so the converse holds too.
        prover.extend(|formula| formula.clause([own, !twin]))?;
    }
    Ok(None)
}
