//! The solver as the rest of the crate sees it.

use std::path::Path;

use super::host::Host;
use super::server::{SATISFIABLE, SOLVE, UNSATISFIABLE};
use crate::base::{Control, Error, Result};
use crate::cnf::encode::Cnf;
use crate::cnf::solver::answer;
use crate::cnf::solver::incremental::Incremental;
use crate::problem::Lit;

pub struct Ipasir {
    /// It is taken only when this is dropped.
    host: Option<Host>,
    /// Every model is checked against these clauses, of which the host has the first `sent`.
    cnf: Cnf,
    sent: usize,
    model: Vec<bool>,
    control: Control,
}

/// The path, and what the library calls itself. One that cannot be loaded fails when it is started.
pub fn describe(path: &Path, control: &Control) -> String {
    let Ok(host) = Host::of(path, control) else { return path.display().to_string() };
    let described = format!("{} {:.40}", path.display(), host.signature);
    host.retire();
    described
}

impl Ipasir {
    pub fn new(path: &Path, control: &Control) -> Result<Self> {
        let host = Some(Host::of(path, control)?);
        Ok(Ipasir { host, cnf: Cnf::default(), sent: 0, model: Vec::new(), control: control.clone() })
    }
}

impl Incremental for Ipasir {
    fn grow(&mut self, variables: u32) {
        self.cnf.variables = self.cnf.variables.max(variables);
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.cnf.clauses.push(clause.iter().copied());
    }

    fn solve_under(&mut self, assumptions: &[Lit]) -> Result<bool> {
        let mut request = vec![SOLVE, assumptions.len() as i32];
        request.extend(assumptions.iter().map(|lit| lit.to_ipasir()));
        for index in self.sent..self.cnf.clauses.len() {
            request.extend(self.cnf.clauses[index].iter().map(|lit| lit.to_ipasir()).chain([0]));
        }
        self.sent = self.cnf.clauses.len();

        let host = self.host.as_mut().expect("a solver has its host");
        match &host.ask(&request, &self.control)?[..] {
            [UNSATISFIABLE] => Ok(false),
            [SATISFIABLE, values @ ..] => {
                self.model = values.iter().map(|&value| value != 0).collect();
                self.model.resize(self.cnf.variables as usize, false);
                let clauses = self.cnf.clauses.iter().chain(assumptions.chunks(1));
                answer::require_model(&self.model, clauses, &host.path).map(|()| true)
            }
            _ => Err(Error::Undecided(format!("{} was undecided", host.path.display()))),
        }
    }

    fn value(&self, variable: u32) -> bool {
        self.model[variable as usize]
    }
}

impl Drop for Ipasir {
    fn drop(&mut self) {
        if let Some(host) = self.host.take() {
            host.retire();
        }
    }
}
