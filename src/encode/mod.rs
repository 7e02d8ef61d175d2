//! From a [`Problem`] to CNF. Choice `i` is variable `i`, and auxiliary variables follow.

mod at_most_one;
mod cardinality;
mod conformance;
mod connectivity;
mod formula;
pub mod lazy;
pub mod lex;
mod network;
mod registry;

pub use conformance::check;
pub use formula::{Cnf, Formula};
pub use network::{Link, Network};
pub use registry::{AtMostOne, Cardinality, Connectivity, Encoding, Encodings, Kind};

use itertools::Itertools;

use crate::error::{Result, refuse};
use crate::problem::{Choice, Constraint, Cycle, Lit, Problem, made};

/// Above this degree, listing every triple of edges costs more than a counter.
const MOST_EDGES_FOR_TRIPLES: usize = 10;

/// A problem with an encoding settled for each kind of constraint.
pub struct Encoder<'a> {
    pub problem: &'a Problem,
    at_most_one: &'a Encoding,
    cardinality: &'a Encoding,
    connectivity: &'a Encoding,
}

impl<'a> Encoder<'a> {
    /// With `complete`, the default for connectivity is one that needs no cuts later.
    pub fn new(problem: &'a Problem, encodings: &'a Encodings, complete: bool) -> Self {
        let vertices = problem.constraints.iter().map(|constraint| match constraint {
            Constraint::Cycle(cycle) => cycle.required.len(),
            Constraint::Connected(region) => region.members.len(),
            _ => 0,
        });
        let whole_graph = complete.then(|| vertices.sum());
        Encoder {
            problem,
            at_most_one: encodings.chosen(Kind::AtMostOne, whole_graph),
            cardinality: encodings.chosen(Kind::Cardinality, whole_graph),
            connectivity: encodings.chosen(Kind::Connectivity, whole_graph),
        }
    }

    /// The encodings that this problem's constraints call on.
    pub fn used(&self) -> Vec<&'a Encoding> {
        let used = self.problem.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::AtMostOne(_) | Constraint::ExactlyOne(_) => Some(self.at_most_one),
            Constraint::Sum(_) => Some(self.cardinality),
            Constraint::Connected(_) | Constraint::Cycle(_) => Some(self.connectivity),
            Constraint::Clause(_) | Constraint::Odd(_) => None,
        });
        used.unique_by(|encoding| encoding.kind()).sorted_by_key(|encoding| encoding.kind()).collect()
    }

    /// Whether models must still be checked for connectivity.
    pub fn is_lazy(&self) -> bool {
        self.used().iter().any(|encoding| !encoding.is_exportable())
    }

    pub fn require_complete(&self) -> Result<()> {
        if self.is_lazy() {
            refuse!(
                "connectivity=lazy adds clauses while solving, so it has no whole formula; use order, flow or crt"
            );
        }
        Ok(())
    }

    pub fn keeps_count(&self) -> bool {
        self.used().iter().all(|encoding| encoding.keeps_count())
    }

    pub fn cnf(&self) -> Result<Cnf> {
        Cnf::collect(self.problem.len() as u32, |formula| self.encode(formula))
    }

    pub fn encode(&self, formula: &mut Formula) -> Result<()> {
        self.expect_exclusions(formula)?;
        self.problem.constraints.iter().try_for_each(|constraint| self.constraint(constraint, formula))
    }

    /// Long at-most-one constraints can pass the limit together though none does alone. Trying the
    /// encoding on a few lengths, rounded down, shows that before the work.
    fn expect_exclusions(&self, formula: &mut Formula) -> Result<()> {
        let lengths = self.problem.constraints.iter().filter_map(Constraint::exclusive).map(<[Choice]>::len);
        let rounded = lengths.filter(|&length| length >= 128).map(|length| {
            let dropped = length.ilog2() - 2;
            length >> dropped << dropped
        });
        let mut clauses = 0;
        for (length, times) in rounded.counts().into_iter().sorted().filter(|&(_, times)| times >= 16) {
            let (lits, mut discard) = ((0..length as u32).map(made).collect_vec(), |_: &[Lit]| Ok(()));
            let mut trial = Formula::new(length as u32, &mut discard);
            self.at_most_one.encode_at_most_one(&lits, &mut trial)?;
            clauses += trial.size().1 as usize * times;
            formula.expect(clauses)?;
        }
        Ok(())
    }

    pub fn constraint(&self, constraint: &Constraint, formula: &mut Formula) -> Result<()> {
        let lits = |choices: &[Choice]| choices.iter().map(|&choice| made(choice)).collect_vec();
        match constraint {
            Constraint::Clause(lits) => formula.clause(lits.iter().copied()),
            Constraint::AtMostOne(choices) => self.at_most_one.encode_at_most_one(&lits(choices), formula)?,
            Constraint::ExactlyOne(choices) => {
                formula.clause(lits(choices));
                self.at_most_one.encode_at_most_one(&lits(choices), formula)?;
            }
            Constraint::Sum(sum) => {
                let terms = sum.terms.iter().map(|&(choice, weight)| (made(choice), weight)).collect_vec();
                self.cardinality.encode_sum(&terms, sum.total, formula)?;
            }
            Constraint::Odd(choices) => {
                let parity = lits(choices).into_iter().reduce(|a, b| formula.xor(a, b));
                formula.clause(parity);
            }
            Constraint::Connected(region) => {
                formula.clause(lits(&region.members));
                if self.connectivity.is_exportable() {
                    self.connectivity.encode_network(&Network::of_region(region, formula), formula)?;
                }
            }
            Constraint::Cycle(cycle) => {
                degrees(cycle, formula)?;
                if self.connectivity.is_exportable() {
                    self.connectivity.encode_network(&Network::of_cycle(cycle, formula), formula)?;
                }
            }
        }
        formula.status()
    }
}

/// Each vertex has two chosen edges, or none if it is optional. An edge's literal may occur twice.
fn degrees(cycle: &Cycle, formula: &mut Formula) -> Result<()> {
    for (edges, &required) in cycle.incidence().iter().zip(&cycle.required) {
        let lits: Vec<Lit> = edges.iter().map(|&edge| made(cycle.edges[edge as usize].choice)).collect();
        if lits.len() > MOST_EDGES_FOR_TRIPLES {
            let missed = if required { Formula::FALSE } else { !formula.or(lits.iter().copied()) };
            let terms = lits.iter().map(|&lit| (lit, 1)).chain([(missed, 2)]).collect_vec();
            cardinality::sequential(&terms, 2, formula)?;
            continue;
        }
        for [&a, &b, &c] in lits.iter().array_combinations() {
            formula.clause([!a, !b, !c]);
        }
        if required && lits.is_empty() {
            formula.clause([]);
        }
        for (index, &lit) in lits.iter().enumerate() {
            let others = lits[..index].iter().chain(&lits[index + 1..]).copied();
            formula.clause(others.chain((!required).then_some(!lit)));
        }
    }
    Ok(())
}
