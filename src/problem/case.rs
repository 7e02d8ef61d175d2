//! One case of a constraint that holds in any of several. It fixes some choices, and counts others.

use super::choice::{Choice, Lit, Weighted, literal, merged};
use super::hidden::normal;
use super::totals::Totals;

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
