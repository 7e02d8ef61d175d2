//! A program as an incremental solver: it is run afresh on all the clauses so far.

use std::path::Path;

use super::answer;
use super::incremental::Incremental;
use super::program::{Program, Workspace};
use crate::base::{Control, Result};
use crate::cnf::encode::Cnf;
use crate::cnf::export::dimacs;
use crate::problem::Lit;

pub struct External {
    program: Program,
    cnf: Cnf,
    model: Vec<bool>,
    conflicts: Option<u64>,
    control: Control,
}

/// What one run of a program came to.
pub struct Solved {
    pub model: Option<Vec<bool>>,
    conflicts: Option<u64>,
}

impl External {
    pub fn new(program: Program, control: &Control) -> Self {
        let (cnf, control) = (Cnf::default(), control.clone());
        External { program, cnf, model: Vec::new(), conflicts: Some(0), control }
    }
}

/// Runs a program on a formula, and checks its model against every clause.
pub fn solve(program: &Program, cnf: &Cnf, proof: Option<&Path>, control: &Control) -> Result<Solved> {
    let workspace = Workspace::new(|file| dimacs::write_bare(cnf, file))?;
    let model = program.solve(&workspace, cnf.variables, proof, control)?;
    if let Some(model) = &model {
        answer::require_model(model, cnf.clauses.iter(), &program.path)?;
    }
    Ok(Solved { model, conflicts: answer::conflicts(&workspace.read("stdout")) })
}

impl Incremental for External {
    fn grow(&mut self, variables: u32) {
        self.cnf.variables = self.cnf.variables.max(variables);
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.cnf.clauses.push(clause.iter().copied());
    }

    fn solve_under(&mut self, assumptions: &[Lit]) -> Result<bool> {
        let lasting = self.cnf.clauses.len();
        for &lit in assumptions {
            self.add_clause(&[lit]);
        }
        let solved = solve(&self.program, &self.cnf, None, &self.control);
        self.cnf.clauses.truncate(lasting);
        let Solved { model, conflicts } = solved?;
        self.conflicts = self.conflicts.zip(conflicts).map(|(earlier, more)| earlier.saturating_add(more));
        let Some(model) = model else { return Ok(false) };
        self.model = model;
        Ok(true)
    }

    fn value(&self, variable: u32) -> bool {
        self.model[variable as usize]
    }

    fn conflicts(&self) -> Option<u64> {
        self.conflicts
    }
}
