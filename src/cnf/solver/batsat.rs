//! BatSat.

use std::cell::Cell;

use batsat::{SolverInterface, lbool};

use super::incremental::Incremental;
use crate::base::{Control, Error, Result};
use crate::problem::Lit;

/// BatSat asks whether to stop at every decision, which is too often to read the clock.
const CALLS_BETWEEN_CHECKS: u32 = 256;

struct Watch {
    control: Control,
    calls: Cell<u32>,
}

impl batsat::Callbacks for Watch {
    fn stop(&self) -> bool {
        if self.calls.replace(self.calls.get() + 1) < CALLS_BETWEEN_CHECKS {
            return false;
        }
        self.control.check().map(|()| self.calls.set(0)).is_err()
    }
}

pub struct Batsat {
    solver: batsat::Solver<Watch>,
    variables: Vec<batsat::Var>,
    buffer: Vec<batsat::Lit>,
}

impl Batsat {
    pub fn new(control: &Control) -> Self {
        let watch = Watch { control: control.clone(), calls: Cell::new(0) };
        let solver = batsat::Solver::new(batsat::SolverOpts::default(), watch);
        Batsat { solver, variables: Vec::new(), buffer: Vec::new() }
    }

    fn fill_buffer(&mut self, lits: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(lits.iter().map(|lit| batsat::Lit::new(self.variables[lit.vidx()], lit.is_pos())));
    }
}

impl Incremental for Batsat {
    fn grow(&mut self, variables: u32) {
        while self.variables.len() < variables as usize {
            self.variables.push(self.solver.new_var_default());
        }
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.fill_buffer(clause);
        self.solver.add_clause_reuse(&mut self.buffer);
    }

    fn solve_under(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.fill_buffer(assumptions);
        let answer = self.solver.solve_limited(&self.buffer);
        if answer == lbool::UNDEF {
            self.solver.cb().control.check()?;
            return Err(Error::Undecided("batsat gave up".into()));
        }
        Ok(answer == lbool::TRUE)
    }

    fn value(&self, variable: u32) -> bool {
        self.solver.get_model()[variable as usize] == lbool::TRUE
    }

    fn conflicts(&self) -> Option<u64> {
        Some(self.solver.num_conflicts())
    }
}
