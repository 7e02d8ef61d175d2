//! What becomes of each model: it is checked, visited if it is a solution, and ruled out.

use std::ops::{ControlFlow, Range};

use crate::base::{Error, Result};
use crate::cnf::{Blocker, Cnf, lazy};
use crate::engine::job::Visitor;
use crate::engine::run::Statistics;
use crate::problem::{Choice, Lit, Problem};

/// Whether a cube has solutions that are not yet blocked.
pub enum Rest {
    None,
    Unknown,
}

/// Of the models of one cube, whose first variables are its `open` choices.
pub struct Judge<'a, 'v> {
    pub problem: &'a Problem,
    pub blocker: &'a Blocker,
    pub is_lazy: bool,
    pub fixed: &'a [Option<bool>],
    pub open: &'a [Choice],
    /// Of all the choices, in the latest model.
    pub values: Vec<bool>,
    /// It gets the clauses that rule the models out.
    pub cnf: &'a mut Cnf,
    /// How many solutions are wanted.
    pub quota: u64,
    pub visit: Visitor<'v>,
    pub outcome: ControlFlow<(), Rest>,
    pub statistics: Statistics,
}

impl Judge<'_, '_> {
    /// The indices of the clauses that rule the model out, unless it is the last that is wanted.
    pub fn take(&mut self, model: &[bool], decisions: Option<&[Lit]>) -> Result<Option<Range<usize>>> {
        for (&choice, &value) in self.open.iter().zip(model) {
            self.values[choice as usize] = value;
        }
        let before = self.cnf.clauses.len();
        if !self.cut() {
            if !self.is_lazy {
                check(self.problem, &self.values)?;
            }
            self.block(decisions);
            if (self.visit)(&self.values)?.is_break() {
                self.outcome = ControlFlow::Break(());
                return Ok(None);
            }
            if self.statistics.blocking_clauses == self.quota {
                self.outcome = ControlFlow::Continue(Rest::Unknown);
                return Ok(None);
            }
        }
        Ok(Some(before..self.cnf.clauses.len()))
    }

    /// Returns whether the model falls apart.
    fn cut(&mut self) -> bool {
        let cuts = if self.is_lazy { lazy::cuts(self.problem, &self.values) } else { Vec::new() };
        self.statistics.lazy_cuts += cuts.len() as u64;
        for cut in &cuts {
            // The model breaks the cut, so its fixed literals are all false.
            self.cnf.clauses.push(cut.iter().copied().filter(|lit| self.fixed[lit.vidx()].is_none()));
        }
        !cuts.is_empty()
    }

    /// Decisions force the rest of a model, so they name it in the fewest literals. But one on an auxiliary
    /// variable would leave the solution its other models.
    fn block(&mut self, decisions: Option<&[Lit]>) {
        self.statistics.blocking_clauses += 1;
        match decisions.filter(|decisions| decisions.iter().all(|lit| lit.vidx() < self.open.len())) {
            Some(decisions) => self.cnf.clauses.push(renumbered(decisions, self.open).map(|lit| !lit)),
            None => self.cnf.clauses.push(self.blocker.clause(self.open.iter().copied(), &self.values)),
        }
    }
}

pub fn renumbered(clause: &[Lit], numbers: &[u32]) -> impl Iterator<Item = Lit> {
    clause.iter().map(|lit| Lit::new(numbers[lit.vidx()], lit.is_neg()))
}

pub fn check(problem: &Problem, values: &[bool]) -> Result<()> {
    let cause = || Error::Solver("the solver's model breaks the puzzle's constraints".into());
    problem.is_solved_by(values).then_some(()).ok_or_else(cause)
}
