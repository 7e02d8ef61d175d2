//! BatSat.

use std::cell::Cell;

use batsat::{SolverInterface, lbool};

use super::incremental::Incremental;
use crate::control::Control;
use crate::error::{Error, Result};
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
    pub fn new(variables: u32, control: &Control) -> Self {
        let watch = Watch { control: control.clone(), calls: Cell::new(0) };
        let mut solver = batsat::Solver::new(batsat::SolverOpts::default(), watch);
        let variables = (0..variables).map(|_| solver.new_var_default()).collect();
        Batsat { solver, variables, buffer: Vec::new() }
    }
}

impl Incremental for Batsat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.buffer.clear();
        self.buffer
            .extend(clause.iter().map(|lit| batsat::Lit::new(self.variables[lit.vidx()], lit.is_pos())));
        self.solver.add_clause_reuse(&mut self.buffer);
    }

    fn solve(&mut self) -> Result<bool> {
        let answer = self.solver.solve_limited(&[]);
        if answer == lbool::UNDEF {
            self.solver.cb().control.check()?;
            return Err(Error::Undecided("batsat gave up".into()));
        }
        Ok(answer == lbool::TRUE)
    }

    fn value(&self, variable: u32) -> bool {
        self.solver.get_model()[variable as usize] == lbool::TRUE
    }
}
