//! Showing that each model of a formula is a solution, rule by rule.

use std::borrow::Cow;
use std::ops::Range;

use super::exclusions::Lines;
use super::inclusion::{Escape, Inclusion};
use super::prover::{Clauses, Prover};
use super::sweep::{self, Bound};
use crate::base::Result;
use crate::cnf::{Cnf, Encoder, Encodings};
use crate::engine::{Method, Run};
use crate::problem::{Constraint, Problem, made};

/// What would follow if a counter in the formula had certain bounds.
enum Gain {
    /// These clauses of the rules, which encode a sum.
    Sum(Range<u32>),
    FilledLines,
}

/// What is shown stays so, whatever stops the work on the rest.
pub struct Soundness<'a> {
    problem: &'a Problem,
    formula: &'a Cnf,
    /// All but the demands and the graphs.
    rules: Inclusion<'a>,
    /// The clauses "at least one" of the exactly-one constraints on defining choices.
    demands: Inclusion<'a>,
    lines: Option<Lines>,
    /// Each model makes at least so many choices.
    pigeons: usize,
    counters: Vec<Cnf>,
    unswept: Vec<(Vec<Bound>, Gain)>,
}

impl<'a> Soundness<'a> {
    pub fn new(problem: &'a Problem, formula: &'a Cnf, in_formula: &Clauses) -> Result<Self> {
        let shown = problem.defining().end;
        // In these encodings each variable is a gate on earlier ones, so the first guess holds for every solution.
        let encodings = Encodings::of_gates();
        let encoder = Encoder::new(problem, &encodings, false);
        let mut unswept = Vec::new();
        let mut demands = Cnf::default();
        let rules = Cnf::collect(problem.len() as u32, |rules| {
            encoder.encode_hidden(rules);
            for constraint in &problem.constraints {
                let first = rules.size().1 as u32;
                encoder.constraint_but_for_breaches(constraint, rules)?;
                match (constraint, constraint.sum()) {
                    _ if constraint.choices().iter().any(|&choice| choice >= shown) => {}
                    (Constraint::ExactlyOne(choices), _) => demands.push(choices.iter().copied().map(made)),
                    (_, Some((terms, totals))) => {
                        let bounds = vec![
                            Bound::at_least(terms, *totals.start()),
                            Bound::at_most(terms, *totals.end()),
                        ];
                        unswept.push((bounds, Gain::Sum(first..rules.size().1 as u32)));
                    }
                    _ => {}
                }
            }
            Ok(())
        })?;

        let lines = (!in_formula.has_all(&demands)).then(|| Lines::of(problem));
        let pigeons = lines.as_ref().map_or(0, |lines| lines.pigeons_in(formula));
        if let Some(lines) = lines.as_ref().filter(|lines| pigeons < lines.fewest()) {
            unswept.push((vec![lines.bound()], Gain::FilledLines));
        }
        Ok(Soundness {
            problem,
            formula,
            rules: Inclusion::new(in_formula, Cow::Owned(rules), shown).without(&Clauses::of(&demands)),
            demands: Inclusion::new(in_formula, Cow::Owned(demands), shown),
            lines,
            pigeons,
            counters: if unswept.is_empty() { Vec::new() } else { sweep::counters(formula, shown) },
            unswept,
        })
    }

    pub fn is_swept(&self) -> bool {
        self.unswept.is_empty() || self.counters.is_empty()
    }

    /// This finds no fault, but spares the solver what it cannot do.
    pub fn by_sweeps(&mut self, run: &Run) -> Result<()> {
        let shown = self.problem.defining().end;
        while let Some((bounds, gain)) = self.unswept.last_mut() {
            while let Some(bound) = bounds.last()
                && bound.follows_from(&self.counters, shown, &run.control)?
            {
                bounds.pop();
            }
            if bounds.is_empty() {
                run.used(Method::Counters);
                match gain {
                    Gain::Sum(clauses) => self.rules.settle(clauses.clone()),
                    Gain::FilledLines => self.pigeons = self.lines.as_ref().map_or(0, Lines::fewest),
                }
            }
            self.unswept.pop();
        }
        Ok(())
    }

    /// A model that is no solution, with the values of its first `named` variables. `None` if there is none.
    pub fn by_solver(&mut self, named: u32, run: &Run) -> Result<Option<Escape>> {
        let mut models = Prover::new(self.formula, named, run)?;
        if let Some(escape) = self.rules.decide(&mut models, run)? {
            return Ok(Some(escape));
        }
        models.extend(|formula| {
            for line in self.lines.iter().flat_map(|lines| lines.filled(self.pigeons)) {
                formula.clause(line.iter().copied());
            }
        })?;
        if let Some(escape) = self.demands.decide(&mut models, run)? {
            return Ok(Some(escape));
        }
        let encodings = Encodings::of_gates();
        let encoder = Encoder::new(self.problem, &encodings, false);
        for is_broken in models.extend(|formula| encoder.encode_breaches(formula))? {
            if let Some(values) = models.model([is_broken])? {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }
}
