//! A program as an incremental solver: it is run afresh on all the clauses so far.

use super::answer;
use super::incremental::Incremental;
use super::program::{Program, Workspace};
use crate::control::Control;
use crate::encode::Cnf;
use crate::error::{Error, Result};
use crate::export::dimacs;
use crate::problem::Lit;

pub struct External {
    program: Program,
    cnf: Cnf,
    model: Vec<bool>,
    control: Control,
}

impl External {
    pub fn new(program: Program, variables: u32, control: &Control) -> Self {
        External {
            program,
            cnf: Cnf { variables, ..Cnf::default() },
            model: Vec::new(),
            control: control.clone(),
        }
    }
}

/// Runs a program on a formula, and checks its model against every clause.
pub fn solve(
    program: &Program,
    cnf: &Cnf,
    proof: Option<&std::path::Path>,
    control: &Control,
) -> Result<Option<Vec<bool>>> {
    let workspace = Workspace::new(|file| dimacs::write_bare(cnf, file))?;
    let Some(model) = program.solve(&workspace, cnf.variables, proof, control)? else { return Ok(None) };
    match cnf.clauses.iter().position(|clause| !answer::satisfies(&model, clause)) {
        Some(index) => Err(Error::Solver(format!(
            "{} gave a model that breaks clause {}",
            program.path.display(),
            index + 1
        ))),
        None => Ok(Some(model)),
    }
}

impl Incremental for External {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.cnf.clauses.push(clause.iter().copied());
    }

    fn solve(&mut self) -> Result<bool> {
        let model = solve(&self.program, &self.cnf, None, &self.control)?;
        let Some(model) = model else { return Ok(false) };
        self.model = model;
        Ok(true)
    }

    fn value(&self, variable: u32) -> bool {
        self.model[variable as usize]
    }
}
