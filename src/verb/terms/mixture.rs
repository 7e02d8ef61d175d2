//! Drawing from the terms of a count, each in proportion to what it adds.
//!
//! With the terms of Burnside's lemma, that is the method of Dixon and Wilf (1983). Each class has as many pairs of
//! a member and a symmetry of it as the group has elements, so the class of a random pair is a random class.

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::sum::{Summand, denominator};
use super::term::{Element, Symmetric, Term};
use crate::base::Result;
use crate::engine::{Rank, Run, Sampler, below, plan};

pub struct Mixture<'a, S: Symmetric> {
    terms: &'a [Term<'a, S>],
    /// One for each different problem, and for each term its own among those.
    samplers: Vec<Box<dyn Sampler + 'a>>,
    sampler_of: Vec<usize>,
    /// For each term, its weighted count and those of all the earlier ones.
    ends: Vec<BigUint>,
}

impl<'a, S: Symmetric> Mixture<'a, S> {
    /// Counts the term of each summand. No weight may be negative.
    pub fn new(terms: &'a [Term<'a, S>], summands: &[Summand<Element<S>>], run: &Run) -> Result<Self> {
        let mut mixture = Mixture { terms, samplers: Vec::new(), sampler_of: Vec::new(), ends: Vec::new() };
        let denominator = denominator(summands);
        let mut known = FxHashMap::default();
        let mut end = BigUint::ZERO;
        for (term, summand) in terms.iter().zip_eq(summands) {
            run.control.check()?;
            let index = *known.entry(term.folded.problem.fingerprint()).or_insert(mixture.samplers.len());
            if index == mixture.samplers.len() {
                mixture.samplers.push(plan::sampler(term.job(), run)?);
            }
            let weight =
                u64::try_from((summand.weights[0] * denominator).to_integer()).expect("it is not negative");
            end += mixture.samplers[index].total() * weight;
            mixture.sampler_of.push(index);
            mixture.ends.push(end.clone());
        }
        Ok(mixture)
    }

    pub fn is_empty(&self) -> bool {
        self.ends.last().is_none_or(BigUint::is_zero)
    }

    /// So many solutions, with any derived choices unmade. None depends on how many are drawn together.
    pub fn draw(&mut self, number: usize, rng: &mut Rng, run: &Run) -> Result<Vec<Vec<bool>>> {
        let all = self.ends.last().expect("there is a solution");
        let mut ranks: Vec<Vec<Rank>> = self.samplers.iter().map(|_| Vec::new()).collect();
        let mut terms = Vec::new();
        for _ in 0..number {
            let ticket = below(all, rng);
            let term = self.ends.partition_point(|end| *end <= ticket);
            let sampler = self.sampler_of[term];
            ranks[sampler].push(self.samplers[sampler].random_rank(rng));
            terms.push(term);
        }
        let mut drawn = Vec::new();
        for (sampler, ranks) in self.samplers.iter_mut().zip(ranks) {
            let solutions = if ranks.is_empty() { Vec::new() } else { sampler.unrank(&ranks, run)? };
            drawn.push(solutions.into_iter());
        }
        let unfolded = |term: usize| {
            let folded = &self.terms[term].folded;
            let values = drawn[self.sampler_of[term]].next().expect("each rank has a solution");
            folded.unfold_defining(&values[..folded.problem.defining().len()])
        };
        Ok(terms.into_iter().map(unfolded).collect())
    }
}
