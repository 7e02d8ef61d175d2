//! A sum, exact or within a range. The counter holds the weight of the choices made so far.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::engine::frontier::memory::{Counter, Memories, NEVER};
use crate::problem::{Choice, Problem, Weighted, heaviest, weight_of};

struct Weight<'a> {
    problem: &'a Problem,
    terms: &'a [Weighted],
    range: RangeInclusive<u32>,
}

pub fn remember<'a>(
    problem: &'a Problem,
    terms: &'a [Weighted],
    range: RangeInclusive<u32>,
    memories: &mut Memories<'a>,
) {
    memories.add_counter(Weight { problem, terms, range });
}

impl Counter for Weight<'_> {
    fn range(&self) -> RangeInclusive<u32> {
        self.range.clone()
    }

    fn gain(&self, made: &[Choice]) -> u32 {
        made.iter().map(|&choice| weight_of(self.terms, choice)).sum()
    }

    /// Each partition bounds what is still to come: one choice from each group that is not yet decided.
    fn floors(&self, step_of: &[u32], steps: usize) -> Vec<u32> {
        let step = |term: &Weighted| step_of[term.0 as usize];
        let terms = self.terms.iter().copied().filter(|term| step(term) != NEVER).collect_vec();
        let mut floors = vec![0; steps];
        for partition in self.problem.partitions(&terms) {
            let mut lost_at = vec![0; steps];
            for group in &partition.0 {
                lost_at[group.iter().map(step).max().unwrap_or(0) as usize] += heaviest(group);
            }
            let mut to_come = partition.capacity();
            for (floor, lost) in floors.iter_mut().zip(lost_at) {
                to_come -= lost;
                *floor = self.range.start().saturating_sub(to_come).max(*floor);
            }
        }
        floors
    }
}
