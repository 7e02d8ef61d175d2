//! What every solver offers.

use crate::error::Result;
use crate::problem::Lit;

/// An incremental solver over a fixed number of variables.
pub trait Incremental {
    fn add_clause(&mut self, clause: &[Lit]);

    /// Whether there is a model.
    fn solve(&mut self) -> Result<bool>;

    /// The value of a variable in the last model.
    fn value(&self, variable: u32) -> bool;
}
