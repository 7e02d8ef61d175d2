//! Checking what a solver says.

use crate::base::{Error, Result};
use crate::problem::Problem;

pub fn check(problem: &Problem, values: &[bool]) -> Result<()> {
    let cause = || Error::Solver("the solver's model breaks the puzzle's constraints".into());
    problem.is_solved_by(values).then_some(()).ok_or_else(cause)
}
