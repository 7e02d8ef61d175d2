//! Weighing the terms, adding them up, and dividing.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::term::{Element, Stage, Symmetric};
use crate::base::Result;
use crate::engine::{Job, Run, plan};
use crate::problem::{FiniteGroup, Tally, cyclic_classes};

pub type Weight = Ratio<i64>;

pub struct Summand<E> {
    /// Generates the subgroup.
    pub imposed: Vec<E>,
    /// What the term adds to each type of solution. Most counts have only one type.
    pub weights: Vec<Weight>,
}

impl<E> Summand<E> {
    /// The only term of a plain count.
    pub fn whole(imposed: Vec<E>) -> Self {
        Summand { imposed, weights: vec![Weight::ONE] }
    }
}

/// Burnside's lemma: the classes number the average of what each element fixes. `imposing` gives the
/// generators of an element's term.
pub fn burnside<G: FiniteGroup>(
    group: &G,
    imposing: impl Fn(G::Element) -> Vec<G::Element>,
) -> Vec<Summand<G::Element>> {
    let summand = |(element, size)| Summand {
        imposed: imposing(element),
        weights: vec![Weight::new(size as i64, group.order() as i64)],
    };
    // The identity's term is by far the longest, so the short ones are banked first.
    cyclic_classes(group).into_iter().rev().map(summand).collect()
}

/// The least that makes every weight whole.
pub fn denominator<E>(summands: &[Summand<E>]) -> i64 {
    summands.iter().flat_map(|summand| &summand.weights).fold(1, |all, weight| weight.denom().lcm(&all))
}

/// Computes something for each term, once for each different problem.
pub fn for_each_term<S: Symmetric, T>(
    stage: &Stage<S>,
    summands: &[Summand<Element<S>>],
    run: &Run,
    mut compute: impl FnMut(Job) -> Result<T>,
    mut take: impl FnMut(&Summand<Element<S>>, &T),
) -> Result<()> {
    let mut known = FxHashMap::default();
    for summand in summands {
        run.control.check()?;
        let term = stage.term(&summand.imposed);
        let value = match known.entry(term.folded.problem.fingerprint()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(compute(term.job())?),
        };
        take(summand, value);
    }
    Ok(())
}

/// The weighted sum of the terms' counts, times the denominator. `key` says on which line of the answer a
/// type and a grade belong.
pub fn add_up<S: Symmetric>(
    stage: &Stage<S>,
    summands: &[Summand<Element<S>>],
    denominator: i64,
    key: impl Fn(usize, u32) -> u32,

    run: &Run,
) -> Result<BTreeMap<u32, BigInt>> {
    let mut numerators: BTreeMap<u32, BigInt> = BTreeMap::new();
    let add = |summand: &Summand<Element<S>>, tally: &Tally| {
        for (kind, weight) in summand.weights.iter().enumerate() {
            let times = weight * denominator;
            debug_assert!(times.is_integer());
            for (grade, count) in tally.iter() {
                *numerators.entry(key(kind, grade)).or_default() +=
                    BigInt::from(count.clone()) * times.to_integer();
            }
        }
    };
    for_each_term(stage, summands, run, |job| plan::count(job, run), add)?;
    Ok(numerators)
}

/// The counts that are not 0. A remainder would mean that some term is wrong, so it is `None`, never rounded.
pub fn divided(numerators: BTreeMap<u32, BigInt>, denominator: i64) -> Option<BTreeMap<u32, BigUint>> {
    let divide = |(key, numerator): (u32, BigInt)| {
        let (count, rest) = numerator.div_rem(&denominator.max(1).into());
        if rest.is_zero() { Some((key, count.to_biguint()?)) } else { None }
    };
    numerators.into_iter().filter(|(_, numerator)| !numerator.is_zero()).map(divide).collect()
}
