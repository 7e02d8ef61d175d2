//! varisat.

use std::io::Write;
use std::path::{Path, PathBuf};

use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat};

use super::incremental::Incremental;
use crate::base::{Control, Error, Result};
use crate::problem::Lit;

pub struct Varisat<'a> {
    solver: varisat::Solver<'a>,
    model: Vec<bool>,
    has_assumptions: bool,
    control: Control,
    /// Where the proof goes, for a message.
    proof: PathBuf,
}

impl<'a> Varisat<'a> {
    pub fn new(control: &Control) -> Self {
        Varisat {
            solver: varisat::Solver::new(),
            model: Vec::new(),
            has_assumptions: false,
            control: control.clone(),
            proof: PathBuf::new(),
        }
    }

    /// Must come before the first clause.
    pub fn write_drat(&mut self, proof: impl Write + 'a, path: &Path) {
        self.proof = path.to_owned();
        self.solver.write_proof(proof, ProofFormat::Drat);
    }

    pub fn close_proof(&mut self) -> Result<()> {
        self.solver.close_proof().map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: SolverError) -> Error {
        match cause {
            SolverError::ProofIoError { cause } => Error::writing(&self.proof)(cause),
            cause => Error::Solver(format!("varisat failed: {cause}")),
        }
    }
}

impl Incremental for Varisat<'_> {
    fn grow(&mut self, variables: u32) {
        self.model.resize(self.model.len().max(variables as usize), false);
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(&converted(clause));
    }

    fn solve_under(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.control.check()?;
        // They stand until they are replaced, which costs a restart.
        if self.has_assumptions || !assumptions.is_empty() {
            self.solver.assume(&converted(assumptions));
            self.has_assumptions = !assumptions.is_empty();
        }
        let found = self.solver.solve().map_err(|cause| self.failure(cause))?;
        for lit in self.solver.model().unwrap_or_default() {
            self.model[lit.index()] = lit.is_positive();
        }
        Ok(found)
    }

    fn value(&self, variable: u32) -> bool {
        self.model[variable as usize]
    }
}

fn converted(lits: &[Lit]) -> Vec<varisat::Lit> {
    lits.iter().map(|lit| varisat::Lit::from_index(lit.vidx(), lit.is_pos())).collect()
}
