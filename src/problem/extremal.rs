//! Minimal and maximal solutions: those in which no one choice can be changed without breaking a constraint.

use itertools::Itertools;

use super::case::Case;
use super::choice::Lit;
use super::conditions::spelt_as_cases;
use super::constraint::{Constraint, weight_of};
use super::definition::Problem;
use crate::base::{Lists, Result, limits};

impl Problem {
    /// Requires of each literal that it holds, or that making it hold would break one of the constraints so far. Those
    /// must be clauses, exclusions, sums and counts under a condition.
    pub(crate) fn resist(&mut self, changes: &[Lit]) -> Result<()> {
        let mentioned = self.constraints.iter().map(Constraint::choices).collect_vec();
        let mentions = (0..).zip(&mentioned).flat_map(|(index, own)| own.iter().map(move |&c| (c, index)));
        let constraints_of: Lists<usize> = Lists::grouped(self.len(), mentions);
        let touched = |change: &Lit| constraints_of[change.vidx()].iter().copied().dedup();
        limits::ENTRIES
            .check(changes.iter().flat_map(touched).map(|index| mentioned[index].len()).sum::<usize>())?;

        let rules = self.constraints.iter().map(spelt_as_cases).collect_vec();
        for &change in changes {
            let breaches = touched(&change).filter_map(|index| breach(&rules[index], change));
            self.any_case(breaches.chain(Case::of([change])));
        }
        Ok(())
    }
}

/// The case in which none of these holds after the change, though one does before it.
fn breach(cases: &[Case], change: Lit) -> Option<Case> {
    let mut failures = Vec::new();
    let mut count = None;
    for case in cases {
        match case.lits[..] {
            [] => assert!(count.replace(case).is_none(), "a rule has one count"),
            [lit] if lit == change => return None,
            [lit] if lit == !change => {}
            [lit] => failures.push(!lit),
            // A sum that leaves its choices no freedom is broken by any change to them.
            _ => {
                assert!(cases.len() == 1, "a condition is no conjunction");
                return if case.lits.contains(&!change) { Case::of([]) } else { None };
            }
        }
        assert!(case.lits.is_empty() || case.terms.is_empty(), "a count has no literals");
    }
    let Some(count) = count else { return Case::of(failures) };
    let held = if change.is_pos() { weight_of(&count.terms, change.vidx32()) } else { 0 };
    let rest = count.terms.iter().copied().filter(|term| term.0 != change.vidx32());
    Case::new(failures, rest, &count.totals.complement().less(held))
}
