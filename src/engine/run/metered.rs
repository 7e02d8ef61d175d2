//! A solver whose work is added to the statistics of a run.

use super::call::Run;
use super::statistics::Statistics;
use crate::base::Result;
use crate::cnf::{Incremental, Judge};
use crate::problem::Lit;

pub struct Metered<'a> {
    solver: Box<dyn Incremental>,
    run: &'a Run<'a>,
    /// Whoever adds blocking clauses or cuts counts them here.
    pub statistics: Statistics,
}

impl<'a> Metered<'a> {
    pub fn new(solver: Box<dyn Incremental>, run: &'a Run<'a>) -> Self {
        Metered { solver, run, statistics: Statistics::default() }
    }
}

impl Drop for Metered<'_> {
    fn drop(&mut self) {
        let conflicts = self.solver.conflicts();
        let decisions = self.solver.decisions();
        self.run.add_statistics(Statistics { conflicts, decisions, ..self.statistics });
    }
}

impl Incremental for Metered<'_> {
    fn grow(&mut self, variables: u32) {
        self.solver.grow(variables);
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(clause);
    }

    fn solve_under(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.statistics.calls += 1;
        self.solver.solve_under(assumptions)
    }

    fn value(&self, variable: u32) -> bool {
        self.solver.value(variable)
    }

    fn conflicts(&self) -> Option<u64> {
        self.solver.conflicts()
    }

    fn enumerate(&mut self, judge: Judge) -> Result<bool> {
        self.statistics.calls += 1;
        self.solver.enumerate(judge)
    }
}
