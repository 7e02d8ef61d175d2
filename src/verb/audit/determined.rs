//! Whether the shown variables determine all the others, so that a formula keeps the count.

use itertools::Itertools;

use super::prover::Prover;
use crate::base::Result;
use crate::cnf::Cnf;
use crate::engine::plan;
use crate::engine::{Job, Run};
use crate::problem::{Lit, Problem, made};

const SOLUTIONS_TO_TRY: usize = 32;

/// Whether each solution, or each class, is one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeepsCount {
    Yes,
    /// The choices do not determine this variable, numbered from 0.
    No(u32),
    Unknown,
}

/// In how many ways the named variables can spell one solution, for each of those that were tried.
#[derive(Clone, Copy)]
pub struct Labellings {
    pub tried: usize,
    pub least: usize,
    pub most: usize,
}

impl Labellings {
    /// Counting stops here. Four pieces have 24.
    pub const LIMIT: usize = 100;
}

fn holding(values: &[bool]) -> impl Iterator<Item = Lit> {
    (0..).zip(values).map(|(variable, &value)| Lit::new(variable, !value))
}

fn block(values: &[bool], prover: &mut Prover) -> Result<()> {
    prover.extend(|formula| formula.clause(holding(values).map(|lit| !lit)))
}

/// `None` if there is no model.
pub fn labellings(cnf: &Cnf, shown: u32, named: u32, run: &Run) -> Result<Option<Labellings>> {
    let mut prover = Prover::new(cnf, named, run)?;
    let mut numbers = Vec::new();
    while numbers.len() < SOLUTIONS_TO_TRY
        && let Some(first) = prover.model([])?
    {
        let solution = &first[..shown as usize];
        let mut number = 0;
        while number < Labellings::LIMIT
            && let Some(labelling) = prover.model(holding(solution))?
        {
            block(&labelling, &mut prover)?;
            number += 1;
        }
        block(solution, &mut prover)?;
        numbers.push(number);
    }
    let range = numbers.iter().copied().minmax().into_option();
    Ok(range.map(|(least, most)| Labellings { tried: numbers.len(), least, most }))
}

/// A variable on which two models differ that agree on the first `given`. Each model must be a solution.
pub fn loose_variable(cnf: &Cnf, problem: &Problem, given: u32, run: &Run) -> Result<Option<u32>> {
    if cnf.variables <= given {
        return Ok(None);
    }
    // A variable that is loose at all is mostly so in every solution, and other engines find one sooner.
    let Some(solution) = plan::find(Job { problem, symmetry: None }, run)? else { return Ok(None) };
    match loose_in(&solution[..problem.defining().len()], cnf, given, run)? {
        None => loose_anywhere(cnf, given, run),
        loose => Ok(loose),
    }
}

fn loose_in(solution: &[bool], cnf: &Cnf, given: u32, run: &Run) -> Result<Option<u32>> {
    let mut prover = Prover::new(cnf, cnf.variables, run)?;
    let Some(first) = prover.model(holding(solution))? else { return Ok(None) };
    block(&first, &mut prover)?;
    let Some(second) = prover.model(holding(&first[..given as usize]))? else { return Ok(None) };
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
