//! Whether the shown variables determine all the others, so that a formula keeps the count (Padoa's method).

use super::prover::Prover;
use crate::encode::Cnf;
use crate::error::Result;
use crate::problem::made;
use crate::run::Run;

/// A variable on which two models differ that agree on the shown ones.
pub fn loose_variable(cnf: &Cnf, shown: u32, run: &Run) -> Result<Option<u32>> {
    if cnf.variables <= shown {
        return Ok(None);
    }
    let mut prover = Prover::new(cnf, shown, run)?;
    let copy = prover.extend(|formula| formula.copy(cnf, shown, shown))?;
    // Each equality is a lemma for the next variable, which is mostly a gate on those before it.
    for variable in shown..cnf.variables {
        let (own, twin) = (made(variable), copy[variable as usize]);
        if prover.against(&[!own, twin])?.is_some() {
            return Ok(Some(variable));
        }
        // The two copies are alike, so the converse holds too.
        prover.extend(|formula| formula.clause([own, !twin]))?;
    }
    Ok(None)
}
