//! Counts of solutions, split by grade.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::number::Goal;

/// Grades with no solutions are left out. A problem without grades has only grade 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally(BTreeMap<u32, BigUint>);

impl Tally {
    /// Of a problem without grades.
    pub fn of(count: impl Into<BigUint>) -> Tally {
        let mut tally = Tally::default();
        tally.add(0, count);
        tally
    }

    pub fn add(&mut self, grade: u32, count: impl Into<BigUint>) {
        let count = count.into();
        if !count.is_zero() {
            *self.0.entry(grade).or_default() += count;
        }
    }

    pub fn add_times(&mut self, other: &Tally, weight: u64) {
        for (grade, count) in other.iter() {
            self.add(grade, count * weight);
        }
    }

    pub fn times(mut self, weight: &BigUint) -> Tally {
        for count in self.0.values_mut() {
            *count *= weight;
        }
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &BigUint)> {
        self.0.iter().map(|(&grade, count)| (grade, count))
    }

    /// Only the best grade.
    pub fn best(mut self, goal: Goal) -> Tally {
        let best = if goal == Goal::Least { self.0.pop_first() } else { self.0.pop_last() };
        Tally(best.into_iter().collect())
    }

    pub fn total(&self) -> BigUint {
        self.0.values().sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
