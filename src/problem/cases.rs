//! A constraint that holds in any of several cases, each of which fixes some choices and counts others.
//!
//! A count under a condition is one: either the condition fails, or the count is right. So is "no piece can be taken
//! away", with a case for each rule that would then break.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::choice::{Choice, Lit};
use super::constraint::{Constraint, Weighted};
use super::definition::Problem;
use super::hidden::normal;
use super::stating::{literal, merged};
use super::totals::Totals;
use crate::base::limits;

/// All the literals hold, and the weights of the terms that are made add up to one of the totals.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Case {
    /// Sorted and without repeats.
    pub lits: Vec<Lit>,
    pub terms: Vec<Weighted>,
    /// None is more than the terms weigh together.
    pub totals: Totals,
}

impl Case {
    /// In its plainest spelling. `None` if it can never hold.
    pub fn new(
        lits: impl IntoIterator<Item = Lit>,
        mentions: impl IntoIterator<Item = Weighted>,
        totals: &Totals,
    ) -> Option<Case> {
        let mut case = Case { lits: Vec::from_iter(lits), terms: merged(mentions), totals: totals.clone() };
        let all = case.weight();
        case.totals = totals.up_to(all);
        let implied = match *case.totals.ranges() {
            [] => return None,
            [[0, most]] if most == all => Some(Vec::new()),
            [[0, 0]] => Some(case.terms.iter().map(|term| !literal(term.0)).collect()),
            [[least, _]] if least == all => Some(case.terms.iter().map(|term| literal(term.0)).collect()),
            _ => None,
        };
        if let Some(implied) = implied {
            case.lits.extend(implied);
            case.terms.clear();
            case.totals = Totals::exactly(0);
        }
        case.lits = normal(case.lits)?;
        Some(case)
    }

    /// One that counts nothing.
    pub fn of(lits: impl IntoIterator<Item = Lit>) -> Option<Case> {
        Case::new(lits, [], &Totals::exactly(0))
    }

    /// That of all the terms.
    pub fn weight(&self) -> u32 {
        self.terms.iter().map(|term| term.1).sum()
    }

    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        self.lits.iter().map(|lit| lit.vidx32()).chain(self.terms.iter().map(|term| term.0))
    }

    pub fn holds(&self, values: &[bool]) -> bool {
        let total = self.terms.iter().filter(|term| values[term.0 as usize]).map(|term| term.1).sum();
        self.lits.iter().all(|lit| values[lit.vidx()] == lit.is_pos()) && self.totals.contains(total)
    }

    pub fn renamed(&self, name: impl Fn(Choice) -> Choice) -> Option<Case> {
        let lits = self.lits.iter().map(|lit| Lit::new(name(lit.vidx32()), lit.is_neg()));
        Case::new(lits, self.terms.iter().map(|&(choice, weight)| (name(choice), weight)), &self.totals)
    }

    /// The literals of a clause that says the same, if there is one.
    pub(super) fn as_clause(&self) -> Option<Vec<Lit>> {
        let terms = self.terms.iter().map(|term| literal(term.0));
        match (&self.lits[..], self.totals.ranges()) {
            (&[lit], _) if self.terms.is_empty() => Some(vec![lit]),
            ([], &[[1, most]]) if most == self.weight() => Some(terms.collect()),
            ([], &[[0, most]]) if most + 1 == self.weight() => Some(terms.map(|lit| !lit).collect()),
            _ => None,
        }
    }
}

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
