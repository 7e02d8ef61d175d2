//! Encodings of a weighted sum that must equal a total.

use rustsat::encodings::{card, pb};

use super::formula::Formula;
use crate::base::{Error, Result};
use crate::problem::Lit;

pub fn totalizer(terms: &[(Lit, u32)], total: u32, formula: &mut Formula) -> Result<()> {
    use card::{BoundBoth, BoundLower, BoundUpper};
    let lits: Vec<Lit> =
        terms.iter().flat_map(|&(lit, weight)| std::iter::repeat_n(lit, weight as usize)).collect();
    let total = total as usize;
    formula.expect(2 * lits.len() * total.min(lits.len() - total))?;
    let mut tree = card::Totalizer::from(lits);
    let encoded =
        formula.with_rustsat(|clauses, variables| tree.encode_both(total..=total, clauses, variables));
    encoded.map_err(failed)?;
    let bounds = [tree.enforce_ub(total).map_err(failed)?, tree.enforce_lb(total).map_err(failed)?];
    for lit in bounds.into_iter().flatten() {
        formula.clause([lit]);
    }
    Ok(())
}

pub fn adder(terms: &[(Lit, u32)], total: u32, formula: &mut Formula) -> Result<()> {
    use pb::{BoundBoth, BoundLower, BoundUpper};
    let total = total as usize;
    let mut adder: pb::BinaryAdder = terms.iter().map(|&(lit, weight)| (lit, weight as usize)).collect();
    let encoded =
        formula.with_rustsat(|clauses, variables| adder.encode_both(total..=total, clauses, variables));
    encoded.map_err(failed)?;
    let bounds = [adder.enforce_ub(total).map_err(failed)?, adder.enforce_lb(total).map_err(failed)?];
    for lit in bounds.into_iter().flatten() {
        formula.clause([lit]);
    }
    Ok(())
}

/// Literals may repeat.
pub fn sequential(terms: &[(Lit, u32)], total: u32, formula: &mut Formula) -> Result<()> {
    count_up_to(terms, total, true, formula)
}

/// The same counter, for a sum that may be larger.
pub fn at_least(terms: &[(Lit, u32)], least: u32, formula: &mut Formula) -> Result<()> {
    count_up_to(terms, least, false, formula)
}

/// After each term, `reached[k]` holds exactly when the sum so far is at least k.
fn count_up_to(terms: &[(Lit, u32)], total: u32, is_exact: bool, formula: &mut Formula) -> Result<()> {
    let total = total as usize;
    formula.expect(6 * terms.len() * (total + 1))?;
    let mut reached = vec![Formula::FALSE; total + 1];
    reached[0] = Formula::TRUE;
    for &(lit, weight) in terms {
        if is_exact {
            formula.clause([!lit, !reached[(total + 1).saturating_sub(weight as usize)]]);
        }
        for sum in (1..=total).rev() {
            let by_this = formula.and([lit, reached[sum.saturating_sub(weight as usize)]]);
            reached[sum] = formula.or([reached[sum], by_this]);
        }
    }
    formula.clause([reached[total]]);
    Ok(())
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Solver(format!("rustsat could not encode a sum: {cause}"))
}
