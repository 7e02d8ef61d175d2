//! The built-in CaDiCaL.

use super::incremental::Incremental;
use crate::base::{Control, Error, Result};
use crate::problem::Lit;

impl cadical::Callbacks for Control {
    fn terminate(&mut self) -> bool {
        self.check().is_err()
    }
}

pub struct Cadical {
    solver: cadical::Solver<Control>,
    control: Control,
}

pub fn signature() -> String {
    cadical::Solver::<Control>::new().signature().replace('-', " ")
}

impl Cadical {
    pub fn new(control: &Control) -> Self {
        let mut solver = cadical::Solver::new();
        solver.set_callbacks(Some(control.clone()));
        Cadical { solver, control: control.clone() }
    }
}

impl Incremental for Cadical {
    fn grow(&mut self, variables: u32) {
        self.solver.reserve(variables as i32);
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(clause.iter().map(|lit| lit.to_ipasir()));
    }

    fn solve_under(&mut self, assumptions: &[Lit]) -> Result<bool> {
        let answer = self.solver.solve_with(assumptions.iter().map(|lit| lit.to_ipasir()));
        self.control.check()?;
        answer.ok_or_else(|| Error::Undecided("CaDiCaL gave up".into()))
    }

    fn value(&self, variable: u32) -> bool {
        self.solver.value(variable as i32 + 1) == Some(true)
    }
}
