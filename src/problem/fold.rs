//! Imposing a symmetry: the choices of an orbit become one choice.
//!
//! Every constraint is restated over the folded choices with its repeats intact. A choice that then
//! occurs twice in an at-most-one is never made, and in a sum or a degree it weighs two. Graphs stay
//! unfolded, since connectivity belongs to the unfolded graph, unless `quotient` can fold them.

use std::borrow::Cow;

use itertools::Itertools;

use super::choice::{Choice, Lit, Weighted};
use super::components::Components;
use super::constraint::Constraint;
use super::definition::Problem;
use super::graph::{Bond, Bonds, Cycle, Edge, Region};
use super::hidden::{Hidden, Mixed};
use super::quotient;
use crate::base::{Lists, UnionFind};

/// A problem whose solutions are those of another that some permutations leave unchanged.
pub struct Folded<'a> {
    pub problem: Cow<'a, Problem>,
    /// For each original choice, the folded one. Orbits are numbered by their least members.
    pub orbit_of: Vec<Choice>,
    /// For each folded choice, the original ones.
    pub members: Lists<Choice>,
}

impl Folded<'_> {
    pub fn unfold(&self, values: &[bool]) -> Vec<bool> {
        self.orbit_of.iter().map(|&orbit| values[orbit as usize]).collect()
    }

    /// The same for values of only the defining choices. The derived ones are left unmade.
    pub fn unfold_defining(&self, values: &[bool]) -> Vec<bool> {
        self.orbit_of.iter().map(|&orbit| values.get(orbit as usize) == Some(&true)).collect()
    }
}

impl Problem {
    /// Each generator is a permutation of the defining choices.
    pub(crate) fn fold(&self, generators: &[Vec<Choice>]) -> Folded<'_> {
        let mut classes = UnionFind::new(self.len());
        for generator in generators {
            for (choice, &image) in (0..).zip(generator) {
                classes.join(choice, image);
            }
        }
        let (orbit_of, orbits) = classes.numbered();
        let members = Lists::grouped(orbits, orbit_of.iter().copied().zip(0..));
        if orbits == self.len() {
            return Folded { problem: Cow::Borrowed(self), orbit_of, members };
        }

        let mut problem = Problem::new();
        for orbit in members.iter() {
            problem.choice(orbit.iter().flat_map(|&choice| &self.points[choice as usize]).copied());
            if !self.grades.is_empty() {
                problem.grades.push(orbit.iter().map(|&choice| self.grade_at(choice)).sum());
            }
        }
        let first_derived = |first: Choice| orbit_of.get(first as usize).copied().unwrap_or(orbits as Choice);
        problem.first_derived = self.first_derived.map(first_derived);
        problem.is_antichain = self.is_antichain;
        problem.is_literal = self.is_literal;
        let fold_domain = |domain: &Vec<Choice>| domain.iter().map(|&c| orbit_of[c as usize]).collect_vec();
        problem.domains = self.domains.iter().map(fold_domain).unique().collect();
        for constraint in &self.constraints {
            problem.restate(constraint, &orbit_of, generators);
        }
        problem.constraints = problem.constraints.into_iter().unique().collect();
        problem.tighten();
        problem.hidden = self.hidden.as_ref().map(|hidden| {
            let fold = |lit: &Lit| Lit::new(orbit_of[lit.vidx()], lit.is_neg());
            let folded =
                |clause: &Mixed| Mixed::new(clause.choices.iter().map(fold), clause.own.iter().copied());
            Hidden { clauses: hidden.clauses.iter().filter_map(folded).collect(), ..*hidden }
        });
        Folded { problem: Cow::Owned(problem), orbit_of, members }
    }

    fn restate(&mut self, constraint: &Constraint, orbit_of: &[Choice], generators: &[Vec<Choice>]) {
        let fold = |choice: &Choice| orbit_of[*choice as usize];
        let fold_lit = |lit: &Lit| Lit::new(fold(&lit.vidx32()), lit.is_neg());
        let fold_term = |(choice, weight): &Weighted| (fold(choice), *weight);
        let fold_bonds = |graph: &Bonds| {
            let bonds = graph.bonds.iter().map(|bond| Bond { on: fold_lit(&bond.on), ..*bond });
            Bonds { vertices: graph.vertices, bonds: bonds.collect() }
        };
        match constraint {
            Constraint::Clause(lits) => self.clause(lits.iter().map(fold_lit)),
            Constraint::AtMostOne(choices) => self.at_most_one(choices.iter().map(fold)),
            Constraint::ExactlyOne(choices) => self.exactly_one(choices.iter().map(fold)),
            Constraint::Sum(sum) => self.weigh(sum.terms.iter().map(fold_term), sum.total, sum.total),
            Constraint::Between(sum) => self.weigh(sum.terms.iter().map(fold_term), sum.least, sum.most),
            Constraint::Odd(choices) => self.odd(choices.iter().map(fold)),
            Constraint::Even(choices) => self.even(choices.iter().map(fold)),
            Constraint::Connected(region) => {
                let members = region.members.iter().map(fold).collect();
                self.constraints.push(Constraint::Connected(Region { members, pairs: region.pairs.clone() }));
            }
            Constraint::Cases(cases) => {
                self.any_case(cases.iter().filter_map(|case| case.renamed(|c| fold(&c))))
            }
            Constraint::Spanning(graph) => self.constraints.push(Constraint::Spanning(fold_bonds(graph))),
            Constraint::Acyclic(graph) => self.constraints.push(Constraint::Acyclic(fold_bonds(graph))),
            Constraint::Components(rules) => {
                let digits = rules.digits.iter().map(fold).collect();
                let folded = Components { graph: fold_bonds(&rules.graph), digits, ..(**rules).clone() };
                self.constraints.push(Constraint::Components(Box::new(folded)));
            }
            Constraint::Cycle(cycle) => {
                let folded = generators.iter().exactly_one().ok();
                let folded = folded.and_then(|generator| quotient::fold_cycle(cycle, generator, orbit_of));
                self.constraints.extend(folded.unwrap_or_else(|| {
                    let edges = cycle.edges.iter().map(|edge| Edge { choice: fold(&edge.choice), ..*edge });
                    vec![Constraint::Cycle(Cycle {
                        required: cycle.required.clone(),
                        edges: edges.collect(),
                    })]
                }));
            }
        }
    }
}
