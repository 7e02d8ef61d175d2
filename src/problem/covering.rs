//! What at-least-one constraints say about a sum.
//!
//! Let each choice spread its weight evenly over the clauses that it meets, and give each clause the least share
//! that any of its choices offers. Whatever meets some clauses then weighs at least their shares together. That
//! is a solution of the dual of the linear programme, and the mirror image of what `partition` does.

use std::iter::Sum;
use std::ops::Add;

use itertools::Itertools;

use super::choice::{Choice, Weighted};
use super::constraint::{Constraint, weight_of};
use super::definition::Problem;

/// A weight in fixed point. It is always rounded down, so that a bound is never too high.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(u64);

impl Share {
    const ONE: u64 = 1 << 30;

    pub fn of(weight: u32, parts: u32) -> Share {
        Share(u64::from(weight) * Share::ONE / u64::from(parts))
    }

    /// The least whole weight that is as much.
    pub fn rounded_up(self) -> u32 {
        u32::try_from(self.0.div_ceil(Share::ONE)).unwrap_or(u32::MAX)
    }
}

impl Add for Share {
    type Output = Share;

    fn add(self, other: Share) -> Share {
        Share(self.0.saturating_add(other.0))
    }
}

impl Sum for Share {
    fn sum<I: Iterator<Item = Share>>(shares: I) -> Share {
        shares.fold(Share::default(), Share::add)
    }
}

impl Problem {
    /// The choices and the share of each clause and exactly-one that only these terms can meet.
    pub(crate) fn shares(&self, terms: &[Weighted]) -> Vec<(Vec<Choice>, Share)> {
        let is_within = |choices: &Vec<Choice>| choices.iter().all(|&choice| weight_of(terms, choice) > 0);
        let demands =
            self.constraints.iter().filter_map(Constraint::demanded).filter(is_within).collect_vec();
        let mut met = vec![0; self.len()];
        for &choice in demands.iter().flatten() {
            met[choice as usize] += 1;
        }
        let offer = |&choice: &Choice| Share::of(weight_of(terms, choice), met[choice as usize]);
        demands
            .into_iter()
            .filter_map(|choices| choices.iter().map(offer).min().map(|share| (choices, share)))
            .collect()
    }

    /// A lower bound on what these terms weigh in a solution.
    pub(crate) fn least_weight(&self, terms: &[Weighted]) -> u32 {
        self.shares(terms).into_iter().map(|(_, share)| share).sum::<Share>().rounded_up()
    }
}
