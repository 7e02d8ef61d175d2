//! The kinds of constraint, and what each means, in the plainest code.

use std::hash::Hash;
use std::ops::RangeInclusive;

use super::case::Case;
use super::choice::{Choice, Lit, Weighted};
use super::components::Components;
use super::graph::{Bonds, Cycle, Region};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// Sorted and without repeats, as are the next two and the parities.
    Clause(Vec<Lit>),
    AtMostOne(Vec<Choice>),
    ExactlyOne(Vec<Choice>),
    Sum(Sum),
    Between(Between),
    /// An odd number of these are made.
    Odd(Vec<Choice>),
    Even(Vec<Choice>),
    /// One of them holds. They are sorted, and each names a choice.
    Cases(Vec<Case>),
    Connected(Region),
    /// The bonds that are on connect all the vertices, of which there is at least one.
    Spanning(Bonds),
    /// The bonds that are on hold no cycle. None is negated.
    Acyclic(Bonds),
    Cycle(Cycle),
    Components(Box<Components>),
}

/// The weights of the choices made add up to `total`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sum {
    pub terms: Vec<Weighted>,
    pub total: u32,
}

/// The weights of the choices made add up to at least `least` and at most `most`, which is larger.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Between {
    pub terms: Vec<Weighted>,
    pub least: u32,
    pub most: u32,
}

/// 0 for a choice that the terms do not mention.
pub fn weight_of(terms: &[Weighted], choice: Choice) -> u32 {
    terms.binary_search_by_key(&choice, |term| term.0).map_or(0, |index| terms[index].1)
}

impl Constraint {
    pub fn holds(&self, values: &[bool]) -> bool {
        let is_made = |choice: Choice| values[choice as usize];
        let number = |choices: &[Choice]| choices.iter().filter(|&&choice| is_made(choice)).count();
        let weight =
            |terms: &[Weighted]| terms.iter().filter(|term| is_made(term.0)).map(|term| term.1).sum::<u32>();
        match self {
            Constraint::Clause(lits) => lits.iter().any(|lit| values[lit.vidx()] == lit.is_pos()),
            Constraint::AtMostOne(choices) => number(choices) <= 1,
            Constraint::ExactlyOne(choices) => number(choices) == 1,
            Constraint::Odd(choices) => number(choices) % 2 == 1,
            Constraint::Even(choices) => number(choices) % 2 == 0,
            Constraint::Sum(sum) => weight(&sum.terms) == sum.total,
            Constraint::Between(sum) => (sum.least..=sum.most).contains(&weight(&sum.terms)),
            Constraint::Cases(cases) => cases.iter().any(|case| case.holds(values)),
            Constraint::Acyclic(graph) => graph.forest(|on| values[on.vidx()]).is_some(),
            Constraint::Connected(region) => region.parts(is_made).len() == 1,
            Constraint::Spanning(graph) => graph.parts(|on| values[on.vidx()] == on.is_pos()).1 == 1,
            Constraint::Cycle(cycle) => {
                let mut degrees = cycle.degrees(values).into_iter().zip(&cycle.required);
                degrees.all(|(degree, &required)| degree == 2 || (degree == 0 && !required))
                    && cycle.is_one_loop(values)
            }
            Constraint::Components(rules) => rules.holds(values),
        }
    }

    /// The choices that it mentions, perhaps with repeats.
    pub fn choices(&self) -> Vec<Choice> {
        match self {
            Constraint::Clause(lits) => lits.iter().map(|lit| lit.vidx32()).collect(),
            Constraint::AtMostOne(choices) | Constraint::ExactlyOne(choices) => choices.clone(),
            Constraint::Odd(choices) | Constraint::Even(choices) => choices.clone(),
            Constraint::Sum(Sum { terms, .. }) | Constraint::Between(Between { terms, .. }) => {
                terms.iter().map(|&(choice, _)| choice).collect()
            }
            Constraint::Connected(region) => region.members.clone(),
            Constraint::Cases(cases) => cases.iter().flat_map(Case::choices).collect(),
            Constraint::Spanning(graph) | Constraint::Acyclic(graph) => {
                graph.bonds.iter().map(|bond| bond.on.vidx32()).collect()
            }
            Constraint::Cycle(cycle) => cycle.edges.iter().map(|edge| edge.choice).collect(),
            Constraint::Components(rules) => rules.cuts().chain(rules.digits.iter().copied()).collect(),
        }
    }

    /// Its kind, as a message names it.
    pub fn kind(&self) -> &'static str {
        match self {
            Constraint::Clause(_) => "any-of",
            Constraint::AtMostOne(_) => "at-most-one",
            Constraint::ExactlyOne(_) => "exactly-one",
            Constraint::Sum(_) | Constraint::Between(_) => "sum",
            Constraint::Odd(_) | Constraint::Even(_) => "parity",
            Constraint::Connected(_) | Constraint::Spanning(_) => "connectivity",
            Constraint::Cases(_) => "count",
            Constraint::Acyclic(_) => "acyclic",
            Constraint::Cycle(_) => "cycle or path",
            Constraint::Components(_) => "components",
        }
    }

    /// The numbers of vertices and of edges, for a constraint on a graph.
    pub fn graph_size(&self) -> Option<(usize, usize)> {
        match self {
            Constraint::Connected(region) => Some((region.members.len(), region.pairs.len())),
            Constraint::Spanning(graph) | Constraint::Acyclic(graph) => {
                Some((graph.vertices, graph.bonds.len()))
            }
            Constraint::Cycle(cycle) => Some((cycle.required.len(), cycle.edges.len())),
            Constraint::Components(rules) => Some((rules.graph.vertices, rules.graph.bonds.len())),
            _ => None,
        }
    }

    /// The terms of a sum, and the totals that it allows.
    pub fn sum(&self) -> Option<(&[Weighted], RangeInclusive<u32>)> {
        match self {
            Constraint::Sum(sum) => Some((&sum.terms, sum.total..=sum.total)),
            Constraint::Between(sum) => Some((&sum.terms, sum.least..=sum.most)),
            _ => None,
        }
    }

    /// The choices of which one must be made: those of an exactly-one, or of a clause that negates none.
    pub fn demanded(&self) -> Option<Vec<Choice>> {
        match self {
            Constraint::Clause(lits) if lits.iter().all(|lit| lit.is_pos()) => Some(self.choices()),
            Constraint::ExactlyOne(choices) => Some(choices.clone()),
            _ => None,
        }
    }

    /// The choices of an at-most-one or an exactly-one.
    pub fn exclusive(&self) -> Option<&[Choice]> {
        match self {
            Constraint::AtMostOne(choices) | Constraint::ExactlyOne(choices) => Some(choices),
            _ => None,
        }
    }
}
