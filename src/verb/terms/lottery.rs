//! Drawing from the terms of a count, each in proportion to what it adds.
//!
//! With the terms of Burnside's lemma, that is the method of Dixon and Wilf (1983). Each class has as many pairs of
//! a member and a symmetry of it as the group has elements, so the class of a random pair is a random class.

use std::collections::hash_map::Entry;

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::sum::{Summand, denominator};
use super::term::{Element, Stage, Symmetric, Term};
use crate::base::Result;
use crate::engine::Run;
use crate::engine::plan::{self, Lot, Urn};

pub struct Lottery<'a, S: Symmetric> {
    terms: &'a [Term<'a, S>],
    /// One for each different problem, and for each term its own among those.
    urns: Vec<Urn<'a>>,
    urn_of: Vec<usize>,
    /// For each term, its weighted count and those of all the earlier ones.
    ends: Vec<BigUint>,
    rng: Rng,
}

/// Counts the terms, and lets `work` draw from them. No weight may be negative.
pub fn with_lottery<S: Symmetric, T>(
    stage: &Stage<S>,
    summands: &[Summand<Element<S>>],
    rng: Rng,
    run: &Run,
    work: impl FnOnce(&mut Lottery<S>) -> Result<T>,
) -> Result<T> {
    let terms = summands.iter().map(|summand| stage.term(&summand.imposed)).collect_vec();
    let mut lottery = Lottery { terms: &terms, urns: Vec::new(), urn_of: Vec::new(), ends: Vec::new(), rng };
    let (denominator, mut known, mut end) = (denominator(summands), FxHashMap::default(), BigUint::ZERO);
    for (term, summand) in terms.iter().zip(summands) {
        run.control.check()?;
        let urn = match known.entry(term.folded.problem.fingerprint()) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                lottery.urns.push(Urn::new(term.job(), run)?);
                *entry.insert(lottery.urns.len() - 1)
            }
        };
        let weight =
            u64::try_from((summand.weights[0] * denominator).to_integer()).expect("it is not negative");
        end += lottery.urns[urn].total() * weight;
        lottery.urn_of.push(urn);
        lottery.ends.push(end.clone());
    }
    work(&mut lottery)
}

impl<S: Symmetric> Lottery<'_, S> {
    /// The count of the largest term, which holds all the others.
    pub fn solutions(&self) -> BigUint {
        self.urns.iter().map(Urn::total).max().unwrap_or_default()
    }

    /// So many solutions, with any derived choices unmade. None depends on how many are drawn together.
    pub fn draw(&mut self, number: usize, run: &Run) -> Result<Vec<Vec<bool>>> {
        let all = self.ends.last().expect("there is a solution");
        let (mut lots, mut terms): (Vec<Vec<Lot>>, _) =
            (self.urns.iter().map(|_| Vec::new()).collect(), Vec::new());
        for _ in 0..number {
            let ticket = plan::below(all, &mut self.rng);
            let term = self.ends.partition_point(|end| *end <= ticket);
            lots[self.urn_of[term]].push(self.urns[self.urn_of[term]].lot(&mut self.rng));
            terms.push(term);
        }
        let (mut drawn, mut solutions) = (Vec::new(), Vec::new());
        for (urn, lots) in self.urns.iter_mut().zip(lots) {
            drawn.push(urn.draw(&lots, run)?.into_iter());
        }
        for term in terms {
            let values = drawn[self.urn_of[term]].next().expect("each lot draws a solution");
            solutions.push(self.terms[term].folded.unfold_defining(&values));
        }
        Ok(solutions)
    }
}
