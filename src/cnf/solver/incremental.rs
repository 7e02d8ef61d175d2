//! What every solver offers.

use crate::base::Result;
use crate::cnf::encode::Cnf;
use crate::problem::Lit;

/// An incremental solver.
pub trait Incremental {
    /// Makes room for so many variables in all. No clause or assumption may name one beyond them.
    fn grow(&mut self, variables: u32);

    fn add_clause(&mut self, clause: &[Lit]);

    /// Whether there is a model in which these literals hold.
    fn solve_under(&mut self, assumptions: &[Lit]) -> Result<bool>;

    /// The value of a variable in the last model.
    fn value(&self, variable: u32) -> bool;

    /// The conflicts so far, if the solver tells them.
    fn conflicts(&self) -> Option<u64> {
        None
    }

    fn solve(&mut self) -> Result<bool> {
        self.solve_under(&[])
    }

    fn add(&mut self, cnf: &Cnf) {
        self.grow(cnf.variables);
        for clause in cnf.clauses.iter() {
            self.add_clause(clause);
        }
    }

    /// The values of the first so many variables in the last model.
    fn values(&self, variables: u32) -> Vec<bool> {
        (0..variables).map(|variable| self.value(variable)).collect()
    }
}
