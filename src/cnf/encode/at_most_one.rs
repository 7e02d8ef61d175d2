//! Encodings of at-most-one. All but `prefix` are rustsat's.

use rustsat::encodings::am1::{self, Encode};

use super::formula::Formula;
use crate::base::{Error, Result, Stop};
use crate::problem::Lit;

/// Pairs propagate best, but grow with the square: here they are about three times the clauses of `prefix`.
const MOST_FOR_PAIRWISE: usize = 24;

pub fn mixed(lits: &[Lit], formula: &mut Formula) -> Result<()> {
    if lits.len() <= MOST_FOR_PAIRWISE { pairwise(lits, formula) } else { prefix(lits, formula) }
}

pub fn pairwise(lits: &[Lit], formula: &mut Formula) -> Result<()> {
    formula.expect(lits.len() * lits.len() / 2)?;
    by_rustsat::<am1::Pairwise>(lits, formula)
}

/// Sinz's sequential encoding with each step defined both ways: linear in size, and it keeps the count.
pub fn prefix(lits: &[Lit], formula: &mut Formula) -> Result<()> {
    let mut earlier = Formula::FALSE;
    for pair in lits.windows(2) {
        earlier = formula.or([earlier, pair[0]]);
        formula.clause([!earlier, !pair[1]]);
    }
    Ok(())
}

pub fn ladder(lits: &[Lit], formula: &mut Formula) -> Result<()> {
    by_rustsat::<am1::Ladder>(lits, formula)
}

pub fn bitwise(lits: &[Lit], formula: &mut Formula) -> Result<()> {
    by_rustsat::<am1::Bitwise>(lits, formula)
}

pub fn commander(lits: &[Lit], formula: &mut Formula) -> Result<()> {
    formula.expect(lits.len() * lits.len() / 32)?;
    by_rustsat::<am1::Commander>(lits, formula)
}

pub fn bimander(lits: &[Lit], formula: &mut Formula) -> Result<()> {
    by_rustsat::<am1::Bimander>(lits, formula)
}

pub fn product(lits: &[Lit], formula: &mut Formula) -> Result<()> {
    by_rustsat::<am1::TwoProduct>(lits, formula)
}

fn by_rustsat<E: Encode + From<Vec<Lit>>>(lits: &[Lit], formula: &mut Formula) -> Result<()> {
    let encoded =
        formula.with_rustsat(|clauses, variables| E::from(lits.to_vec()).encode(clauses, variables));
    encoded.map_err(|_| Error::Stopped(Stop::Memory))
}
