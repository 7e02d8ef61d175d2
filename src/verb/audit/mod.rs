//! Is a formula this problem? Its models and the solutions are compared on the defining choices.
//!
//! That is two inclusions, each with a "there are values of the auxiliary variables" on its right-hand side, so no
//! single call of a solver decides it. `inclusion` does it part by part, and `skolem` guesses those values as
//! functions of the choices. Only where that fails are solutions tried one at a time.

mod classes;
mod determined;
mod exclusions;
mod inclusion;
mod part;
mod prover;
mod skolem;
mod verdict;

pub use verdict::{Audit, Difference, KeepsCount};
