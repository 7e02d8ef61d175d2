//! A hash of a problem that is the same on every machine and in every version, for journals.

use std::fmt;
use std::hash::Hash;

use super::case::Case;
use super::components::{Components, Likeness};
use super::constraint::Constraint;
use super::definition::Problem;
use super::graph::Bonds;

/// FNV-1a in 128 bits, fed a number at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Fingerprint {
    pub const EMPTY: Fingerprint = Fingerprint(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d);

    /// Mixes in a list and then its length, so that lists cannot run into each other.
    pub fn and(self, numbers: impl IntoIterator<Item = u32>) -> Fingerprint {
        let mix = |hash: u128, number: u32| (hash ^ u128::from(number)).wrapping_mul((1 << 88) + 0x13b);
        let (hash, len) = numbers.into_iter().fold((self.0, 0), |(hash, len), n| (mix(hash, n), len + 1));
        Fingerprint(mix(hash, len))
    }

    pub fn and_text(self, text: &str) -> Fingerprint {
        self.and(text.bytes().map(u32::from))
    }

    fn and_bonds(self, kind: u32, graph: &Bonds) -> Fingerprint {
        self.and([kind, graph.vertices as u32])
            .and(graph.bonds.iter().map(|bond| bond.on.is_pos().into()))
            .and(graph.bonds.iter().flat_map(|bond| bond.ends))
    }

    fn and_components(self, rules: &Components) -> Fingerprint {
        let ranges = [&rules.number, &rules.sizes].map(|range| [*range.start(), *range.end()]);
        let mut hash = self.and_bonds(13, &rules.graph).and(ranges.concat());
        for groups in [&rules.together, &rules.apart] {
            hash = groups.iter().fold(hash.and([groups.len() as u32]), |hash, group| hash.and(group.clone()));
        }
        match &rules.likeness {
            Likeness::Nothing => hash,
            Likeness::Size => hash.and([]),
            Likeness::Shape(forms) => hash
                .and(forms.places.iter().flatten().flat_map(|&place| [place as u32, (place >> 32) as u32])),
        }
    }

    fn and_case(self, case: &Case) -> Fingerprint {
        self.and(case.lits.iter().map(|lit| lit.is_pos().into()))
            .and(case.terms.iter().map(|term| term.1))
            .and(case.totals.ranges().iter().flatten().copied())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl Problem {
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let grades = self.choices().filter(|_| !self.grades.is_empty()).map(|choice| self.grade_at(choice));
        let mut start = Fingerprint::EMPTY.and([self.len() as u32]).and(grades);
        for clause in self.hidden.iter().flat_map(|hidden| &hidden.clauses) {
            let [choices, own] =
                [&clause.choices, &clause.own].map(|lits| lits.iter().map(|lit| lit.lidx() as u32));
            start = start.and(choices).and([10]).and(own);
        }
        self.constraints.iter().fold(start, |hash, constraint| {
            let hash = hash.and(constraint.choices());
            match constraint {
                Constraint::Clause(lits) => hash.and([0]).and(lits.iter().map(|lit| lit.is_pos().into())),
                Constraint::AtMostOne(_) => hash.and([1]),
                Constraint::ExactlyOne(_) => hash.and([2]),
                Constraint::Sum(sum) => hash.and([3, sum.total]).and(sum.terms.iter().map(|term| term.1)),
                Constraint::Between(sum) => {
                    hash.and([9, sum.least, sum.most]).and(sum.terms.iter().map(|term| term.1))
                }
                Constraint::Odd(_) => hash.and([4]),
                Constraint::Connected(region) => hash.and([5]).and(region.pairs.iter().flatten().copied()),
                Constraint::Cycle(cycle) => hash
                    .and([6])
                    .and(cycle.required.iter().map(|&required| required.into()))
                    .and(cycle.edges.iter().flat_map(|edge| edge.ends)),
                Constraint::Even(_) => hash.and([7]),
                Constraint::Spanning(graph) => hash.and_bonds(8, graph),
                Constraint::Acyclic(graph) => hash.and_bonds(11, graph),
                Constraint::Components(rules) => hash.and_components(rules),
                Constraint::Cases(cases) => cases.iter().fold(hash.and([12]), Fingerprint::and_case),
            }
        })
    }
}
