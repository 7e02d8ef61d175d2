//! The built-in CaDiCaL.

use std::cell::Cell;
use std::rc::Rc;

use super::incremental::Incremental;
use crate::base::{Control, Error, Result};
use crate::problem::Lit;

/// The library's interface has no counters, but it shows each clause that is learnt: about one for each conflict.
struct Watch {
    control: Control,
    learnt: Rc<Cell<u64>>,
}

impl cadical::Callbacks for Watch {
    fn terminate(&mut self) -> bool {
        self.control.check().is_err()
    }

    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, _: &[i32]) {
        self.learnt.update(|learnt| learnt + 1);
    }
}

pub struct Cadical {
    solver: cadical::Solver<Watch>,
    control: Control,
    learnt: Rc<Cell<u64>>,
}

pub fn signature() -> String {
    cadical::Solver::<Watch>::new().signature().replace('-', " ")
}

impl Cadical {
    pub fn new(control: &Control) -> Self {
        let learnt = Rc::default();
        let mut solver = cadical::Solver::new();
        solver.set_callbacks(Some(Watch { control: control.clone(), learnt: Rc::clone(&learnt) }));
        Cadical { solver, control: control.clone(), learnt }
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

    fn conflicts(&self) -> Option<u64> {
        Some(self.learnt.get())
    }
}
