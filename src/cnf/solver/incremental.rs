//! What every solver offers.

use std::ops::ControlFlow;

use crate::base::Result;
use crate::cnf::encode::Cnf;
use crate::problem::Lit;

/// Is shown a model, as the value of each variable and the decisions that led to it. It either ends the enumeration, or
/// fills the empty clause with literals that the model makes false.
pub type Judge<'a> = &'a mut dyn FnMut(&[bool], &[Lit], &mut Vec<Lit>) -> Result<ControlFlow<()>>;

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

    /// The decisions so far, if it tells them.
    fn decisions(&self) -> Option<u64> {
        None
    }

    /// Shows every model to the judge within one search, which takes each clause as a conflict and goes on from where
    /// it stands. Returns false if it gave up before the models or the judge had ended. The solver is then spent.
    fn enumerate(&mut self, _judge: Judge) -> Result<bool> {
        Ok(false)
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
