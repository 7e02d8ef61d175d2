//! Stating a constraint that holds in any of several cases.
//!
//! A count under a condition is one: either the condition fails, or the count is right. So is "no piece can be taken
//! away", with a case for each rule that would then break.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::case::Case;
use super::choice::{Choice, Lit, literal};
use super::constraint::Constraint;
use super::definition::Problem;
use super::hidden::normal;
use super::totals::Totals;
use crate::base::limits;

impl Problem {
    /// Requires that the number of `choices` made lies in one of the ranges of `counts`, wherever all of `if_chosen`
    /// are made and none of `if_unchosen` is. A choice that is listed twice counts twice.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let [host, guests @ ..] = [0, 1, 2, 3].map(|x| problem.choice([(x, 0)]));
    /// problem.count_in([0..=0, 2..=3], guests, [host], []); // The host never has just one guest.
    /// assert_eq!(problem.count(&Default::default())?, 13u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn count_in(
        &mut self,
        counts: impl IntoIterator<Item = RangeInclusive<u32>>,
        choices: impl IntoIterator<Item = Choice>,
        if_chosen: impl IntoIterator<Item = Choice>,
        if_unchosen: impl IntoIterator<Item = Choice>,
    ) {
        let choices = choices.into_iter().collect_vec();
        let chosen = if_chosen.into_iter().map(literal);
        let condition = chosen.chain(if_unchosen.into_iter().map(|choice| !literal(choice))).collect_vec();
        // A count that is sure to be right leaves no constraint behind, in which a slip would be found later.
        let mut mentioned = choices.iter().copied().chain(condition.iter().map(|lit| lit.vidx32()));
        if let Some(choice) = mentioned.find(|choice| !self.choices().contains(choice)) {
            return self.find_fault(self.lacks(choice));
        }
        if let Err(error) = limits::WEIGHT.check(choices.len()) {
            return self.find_fault(error.to_string());
        }
        self.count_if(condition, choices, &Totals::new(counts));
    }

    /// The same, where all the literals of the condition hold.
    pub(crate) fn count_if(
        &mut self,
        condition: impl IntoIterator<Item = Lit>,
        choices: impl IntoIterator<Item = Choice>,
        counts: &Totals,
    ) {
        let failures = condition.into_iter().map(|lit| Case::of([!lit]));
        let count = Case::new([], choices.into_iter().map(|choice| (choice, 1)), counts);
        self.any_case(failures.chain([count]).flatten());
    }

    /// As clauses or an exclusion where that is possible, since the engines do far more with those.
    pub(crate) fn any_case(&mut self, cases: impl IntoIterator<Item = Case>) {
        let mut lits = Vec::new();
        let mut others = Vec::new();
        for case in cases.into_iter().sorted_unstable().dedup() {
            match case.as_clause() {
                Some(clause) => lits.extend(clause),
                None => others.push(case),
            }
        }
        let Some(lits) = normal(lits) else { return };
        if others.iter().any(|case| case.choices().next().is_none()) {
            return;
        }
        let is_plain_count = |case: &Case| case.lits.is_empty() && case.terms.iter().all(|term| term.1 == 1);
        match &others[..] {
            [] => self.short_clause(lits),
            [case] if case.terms.is_empty() => {
                for &lit in &case.lits {
                    self.short_clause([&lits[..], &[lit]].concat());
                }
            }
            [case] if lits.is_empty() && is_plain_count(case) && case.totals.greatest() == Some(1) => {
                self.sum(case.totals.ranges()[0][0]..=1, case.terms.iter().copied());
            }
            _ => {
                others.extend(lits.into_iter().filter_map(|lit| Case::of([lit])));
                others.sort_unstable();
                self.constraints.push(Constraint::Cases(others));
            }
        }
    }

    /// A clause, or an exclusion if it only forbids a pair.
    fn short_clause(&mut self, lits: Vec<Lit>) {
        match lits[..] {
            [a, b] if a != b && a.is_neg() && b.is_neg() => self.at_most_one([a.vidx32(), b.vidx32()]),
            _ => self.clause(lits),
        }
    }
}

/// A clause, an exclusion, a sum or a count under a condition, as cases.
pub(super) fn spelt_as_cases(constraint: &Constraint) -> Vec<Case> {
    let once = |choices: &[Choice]| choices.iter().map(|&choice| (choice, 1)).collect_vec();
    let (terms, totals) = match constraint {
        Constraint::Cases(cases) => return cases.clone(),
        Constraint::Clause(lits) => return lits.iter().filter_map(|&lit| Case::of([lit])).collect(),
        Constraint::AtMostOne(choices) => (once(choices), 0..=1),
        Constraint::ExactlyOne(choices) => (once(choices), 1..=1),
        _ => constraint.sum().map(|(terms, totals)| (terms.to_vec(), totals)).expect("it only counts"),
    };
    Vec::from_iter(Case::new([], terms, &Totals::new([totals])))
}
