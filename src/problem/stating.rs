//! Stating the constraints that count choices: clauses, exclusions, sums and parities.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use itertools::Itertools;

use super::choice::{Choice, Lit, Weighted, literal, merged};
use super::constraint::{Between, Constraint, Sum};
use super::definition::Problem;
use super::hidden::normal;
use crate::base::limits;

impl Problem {
    /// Requires that one of `chosen` is made, or one of `unchosen` is not.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let [rain, wet] = [problem.choice([]), problem.choice([])];
    /// problem.any_of([wet], [rain]); // Rain implies wet.
    /// assert_eq!(problem.count(&Default::default())?, 3u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn any_of(
        &mut self,
        chosen: impl IntoIterator<Item = Choice>,
        unchosen: impl IntoIterator<Item = Choice>,
    ) {
        self.clause(
            chosen.into_iter().map(literal).chain(unchosen.into_iter().map(|choice| !literal(choice))),
        );
    }

    /// Allows at most one of these choices. One that is listed twice counts twice, and so is never made.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let row = [0, 1, 2].map(|x| problem.choice([(x, 0)]));
    /// problem.at_most_one(row);
    /// assert_eq!(problem.count(&Default::default())?, 4u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn at_most_one(&mut self, choices: impl IntoIterator<Item = Choice>) {
        let choices = self.without_repeats(choices);
        if choices.len() > 1 {
            self.constraints.push(Constraint::AtMostOne(choices));
        }
    }

    /// Requires exactly one of these choices. One that is listed twice counts twice, and so is never made.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let row = [0, 1, 2].map(|x| problem.choice([(x, 0)]));
    /// problem.exactly_one(row);
    /// assert_eq!(problem.count(&Default::default())?, 3u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn exactly_one(&mut self, choices: impl IntoIterator<Item = Choice>) {
        let choices = self.without_repeats(choices);
        self.constraints.push(Constraint::ExactlyOne(choices));
    }

    /// Requires exactly `number` of these choices. One that is listed twice counts twice.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let row = [0, 1, 2, 3].map(|x| problem.choice([(x, 0)]));
    /// problem.exactly(2, row);
    /// assert_eq!(problem.count(&Default::default())?, 6u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn exactly(&mut self, number: u32, choices: impl IntoIterator<Item = Choice>) {
        self.weigh(choices.into_iter().map(|choice| (choice, 1)), number, number);
    }

    /// Requires that the weights of the choices made add up to a number in `range`. Each term is a choice
    /// and its weight, and a choice that is listed twice has both weights.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let coins = [1, 2, 5].map(|value| (problem.choice([]), value));
    /// problem.sum(3..=6, coins); // 1 + 2, 5, or 1 + 5.
    /// assert_eq!(problem.count(&Default::default())?, 3u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn sum(&mut self, range: impl RangeBounds<u32>, terms: impl IntoIterator<Item = (Choice, u32)>) {
        let terms = terms.into_iter().collect_vec();
        let all: u64 = terms.iter().map(|term| u64::from(term.1)).sum();
        if let Err(error) = limits::WEIGHT.check(all) {
            return self.find_fault(error.to_string());
        }
        let (least, most) = inclusive(range).into_inner();
        let (all, choices) = (all as u32, terms.iter().map(|term| term.0));
        let is_unweighted = terms.iter().all(|term| term.1 == 1);
        // The engines and the encodings do far more with the special cases.
        match most.min(all) {
            most if most < least => self.any_of([], []),
            1 if is_unweighted && least == 0 => self.at_most_one(choices),
            1 if is_unweighted => self.exactly_one(choices),
            most if is_unweighted && (least, most) == (1, all) => self.any_of(choices, []),
            most => self.weigh(terms, least, most),
        }
    }

    /// Requires an odd number of these choices. Two mentions of one cancel.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let switches = [0, 1, 2].map(|x| problem.choice([(x, 0)]));
    /// problem.odd(switches);
    /// assert_eq!(problem.count(&Default::default())?, 4u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn odd(&mut self, choices: impl IntoIterator<Item = Choice>) {
        self.constraints.push(Constraint::Odd(unpaired(choices)));
    }

    /// Requires an even number of these choices. Two mentions of one cancel.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let [a, b] = [problem.choice([]), problem.choice([])];
    /// problem.even([a, b]); // Both or neither.
    /// assert_eq!(problem.count(&Default::default())?, 2u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn even(&mut self, choices: impl IntoIterator<Item = Choice>) {
        self.constraints.push(Constraint::Even(unpaired(choices)));
    }

    pub(crate) fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.constraints.extend(normal(lits).map(Constraint::Clause));
    }

    /// A sum as it stands, with no special cases.
    pub(crate) fn weigh(&mut self, mentions: impl IntoIterator<Item = Weighted>, least: u32, most: u32) {
        debug_assert!(least <= most);
        let terms = merged(mentions);
        self.constraints.push(if least == most {
            Constraint::Sum(Sum { terms, total: most })
        } else {
            Constraint::Between(Between { terms, least, most })
        });
    }

    /// Forbids the choices that occur twice, and returns the others in order.
    fn without_repeats(&mut self, choices: impl IntoIterator<Item = Choice>) -> Vec<Choice> {
        let mut choices: Vec<Choice> = choices.into_iter().collect();
        choices.sort_unstable();
        let mut single = Vec::with_capacity(choices.len());
        for run in choices.chunk_by(|a, b| a == b) {
            match run {
                [choice] => single.push(*choice),
                _ => self.any_of([], [run[0]]),
            }
        }
        single
    }
}

/// The same numbers, short of the very greatest.
pub(super) fn inclusive(range: impl RangeBounds<u32>) -> RangeInclusive<u32> {
    let least = match range.start_bound() {
        Bound::Included(&least) => least,
        Bound::Excluded(&below) => below.saturating_add(1),
        Bound::Unbounded => 0,
    };
    match range.end_bound() {
        Bound::Included(&most) => least..=most,
        Bound::Excluded(0) => RangeInclusive::new(1, 0),
        Bound::Excluded(&above) => least..=above - 1,
        Bound::Unbounded => least..=u32::MAX,
    }
}

fn unpaired(choices: impl IntoIterator<Item = Choice>) -> Vec<Choice> {
    let runs = choices.into_iter().sorted().dedup_with_count();
    runs.filter(|(times, _)| times % 2 == 1).map(|(_, choice)| choice).collect()
}
