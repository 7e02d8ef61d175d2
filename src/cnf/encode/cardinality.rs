//! Encodings of a weighted sum that must equal a total, and counters that only tell how large it is.
//!
//! A counter gives a literal for each number from 0 to its cap, which holds exactly when the sum is at least that.

use std::iter::repeat_n;

use itertools::iproduct;
use rustsat::encodings::{card, pb};

use super::formula::Formula;
use crate::base::{Error, Result};
use crate::problem::Lit;

pub fn totalizer(terms: &[(Lit, u32)], total: u32, formula: &mut Formula) -> Result<()> {
    use card::{BoundBoth, BoundLower, BoundUpper};
    let lits: Vec<Lit> = terms.iter().flat_map(|&(lit, weight)| repeat_n(lit, weight as usize)).collect();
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
    let reached = count_up_to(terms, total, true, formula)?;
    formula.clause([reached[total as usize]]);
    Ok(())
}

/// The same counter, for a sum that may be larger.
pub fn at_least(terms: &[(Lit, u32)], least: u32, formula: &mut Formula) -> Result<()> {
    let reached = sequential_counter(terms, least, formula)?;
    formula.clause([reached[least as usize]]);
    Ok(())
}

pub fn sequential_counter(terms: &[(Lit, u32)], cap: u32, formula: &mut Formula) -> Result<Vec<Lit>> {
    count_up_to(terms, cap, false, formula)
}

/// After each term, `reached[k]` holds exactly when the sum so far is at least k.
fn count_up_to(terms: &[(Lit, u32)], cap: u32, is_limit: bool, formula: &mut Formula) -> Result<Vec<Lit>> {
    let cap = cap as usize;
    formula.expect(6 * terms.len() * (cap + 1))?;
    let mut reached = vec![Formula::FALSE; cap + 1];
    reached[0] = Formula::TRUE;
    for &(lit, weight) in terms {
        if is_limit {
            formula.clause([!lit, !reached[(cap + 1).saturating_sub(weight as usize)]]);
        }
        for sum in (1..=cap).rev() {
            let by_this = formula.and([lit, reached[sum.saturating_sub(weight as usize)]]);
            reached[sum] = formula.or([reached[sum], by_this]);
        }
    }
    Ok(reached)
}

/// A tree of unary sums, none of which goes past the cap. That is at most what the terms weigh.
pub fn totalizer_counter(terms: &[(Lit, u32)], cap: u32, formula: &mut Formula) -> Result<Vec<Lit>> {
    if let [(lit, weight)] = *terms {
        return Ok([Formula::TRUE].into_iter().chain(repeat_n(lit, weight.min(cap) as usize)).collect());
    }
    let (left, right) = terms.split_at(terms.len() / 2);
    let left = totalizer_counter(left, cap, formula)?;
    let right = totalizer_counter(right, cap, formula)?;
    formula.expect(2 * left.len() * right.len())?;
    let mut reached = vec![Formula::TRUE];
    reached.extend((0..(left.len() + right.len() - 2).min(cap as usize)).map(|_| formula.variable()));
    let next = |counter: &[Lit], sum: usize| counter.get(sum + 1).copied().unwrap_or(Formula::FALSE);
    for (a, b) in iproduct!(0..left.len(), 0..right.len()).filter(|(a, b)| a + b < reached.len()) {
        formula.clause([!left[a], !right[b], reached[a + b]]);
        formula.clause([next(&left, a), next(&right, b), !next(&reached, a + b)]);
    }
    Ok(reached)
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Solver(format!("rustsat could not encode a sum: {cause}"))
}
