//! varisat.

use std::io::Write;

use varisat::{ExtendFormula, ProofFormat};

use super::incremental::Incremental;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::problem::Lit;

pub struct Varisat<'a> {
    solver: varisat::Solver<'a>,
    model: Vec<bool>,
    control: Control,
}

impl<'a> Varisat<'a> {
    pub fn new(variables: u32, control: &Control) -> Self {
        let model = vec![false; variables as usize];
        Varisat { solver: varisat::Solver::new(), model, control: control.clone() }
    }

    /// Must come before the first clause.
    pub fn write_drat(&mut self, proof: impl Write + 'a) {
        self.solver.write_proof(proof, ProofFormat::Drat);
    }

    pub fn close_proof(&mut self) -> Result<()> {
        self.solver.close_proof().map_err(failed)
    }
}

impl Incremental for Varisat<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        let lits: Vec<_> =
            clause.iter().map(|lit| varisat::Lit::from_index(lit.vidx(), lit.is_pos())).collect();
        self.solver.add_clause(&lits);
    }

    fn solve(&mut self) -> Result<bool> {
        self.control.check()?;
        let found = self.solver.solve().map_err(failed)?;
        for lit in self.solver.model().unwrap_or_default() {
            self.model[lit.index()] = lit.is_positive();
        }
        Ok(found)
    }

    fn value(&self, variable: u32) -> bool {
        self.model[variable as usize]
    }
}

fn failed(cause: varisat::solver::SolverError) -> Error {
    Error::Solver(format!("varisat failed: {cause}"))
}
