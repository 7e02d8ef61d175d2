//! Minimal and maximal solutions: those to which no small change can be made without breaking a constraint.

use itertools::Itertools;

use super::cases::{Case, spelt_as_cases};
use super::choice::{Choice, Lit};
use super::constraint::Constraint;
use super::definition::Problem;
use crate::base::{Lists, Result, limits};

impl Problem {
    /// Requires that each change would break one of the constraints so far. A change is the literals that it makes
    /// true, and can be made only where the first of them is false. No constraint may be a parity or a graph.
    pub(crate) fn resist(&mut self, changes: &[Vec<Lit>]) -> Result<()> {
        let mentioned = self.constraints.iter().map(Constraint::choices).collect_vec();
        let mentions = (0..).zip(&mentioned).flat_map(|(index, own)| own.iter().map(move |&c| (c, index)));
        let constraints_of: Lists<usize> = Lists::grouped(self.len(), mentions);
        let touched = |change: &Vec<Lit>| {
            change.iter().flat_map(|lit| &constraints_of[lit.vidx()]).copied().unique().collect_vec()
        };
        let entries = changes.iter().flat_map(touched).map(|index| mentioned[index].len());
        limits::ENTRIES.check(entries.sum::<usize>())?;

        let rules = self.constraints.iter().map(spelt_as_cases).collect_vec();
        for change in changes {
            let breaches = touched(change).into_iter().filter_map(|index| breach(&rules[index], change));
            self.any_case(breaches.chain(Case::of([change[0]])));
        }
        Ok(())
    }
}

/// The case in which none of these holds after the change. Each is one literal, but for at most one plain count.
fn breach(cases: &[Case], change: &[Lit]) -> Option<Case> {
    let value = |choice: Choice| change.iter().find(|lit| lit.vidx32() == choice).map(|lit| lit.is_pos());
    let mut failures = Vec::new();
    let mut count = None;
    for case in cases {
        match case.lits[..] {
            [lit] if case.terms.is_empty() => match value(lit.vidx32()) {
                None => failures.push(!lit),
                Some(value) if value == lit.is_pos() => return None,
                Some(_) => {}
            },
            [] => assert!(count.replace(case).is_none(), "a rule has one count"),
            // A sum that leaves its choices no freedom is a rule by itself.
            _ => {
                assert!(cases.len() == 1 && case.terms.is_empty(), "a count has no literals");
                let is_broken = change.iter().any(|&lit| case.lits.contains(&!lit));
                return if is_broken { Case::of([]) } else { None };
            }
        }
    }
    let Some(count) = count else { return Case::of(failures) };
    let held = count.terms.iter().filter(|term| value(term.0) == Some(true)).map(|term| term.1).sum();
    let rest = count.terms.iter().copied().filter(|term| value(term.0).is_none());
    Case::new(failures, rest, &count.totals.complement().less(held))
}
