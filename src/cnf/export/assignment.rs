//! Values of variables, as solvers print them.

use std::fmt;

use itertools::Itertools;

use crate::problem::Lit;

/// A value for each of some variables of a formula. `Display` gives it as a line such as `v 1 -2 0`.
/// [`CnfQuestion`](crate::CnfQuestion) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Assignment(pub(crate) Vec<Lit>);

impl Assignment {
    /// Of the first variables.
    pub(crate) fn of(values: &[bool]) -> Assignment {
        Assignment((0..).zip(values).map(|(variable, &value)| Lit::new(variable, !value)).collect())
    }

    /// The literals that hold, in the order of their variables, and numbered as in DIMACS.
    pub fn literals(&self) -> impl Iterator<Item = i32> {
        self.0.iter().map(|lit| lit.to_ipasir())
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "v {}", self.literals().chain([0]).format(" "))
    }
}
