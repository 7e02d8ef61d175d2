//! Is a formula this problem? Its models and the solutions are compared on the defining choices.
//!
//! That is two inclusions, each with a "there are values of the auxiliary variables" on its right-hand side, so no
//! single call of a solver decides it. `inclusion` does it part by part, `skolem` guesses those values as functions of
//! the choices, and `sweep` reads the bounds of a counter. Where the solutions are few, `census` tries them all.
//! `turns` shares the time among these means.

mod census;
mod classes;
mod determined;
mod exclusions;
mod inclusion;
mod part;
mod prover;
mod residual;
mod skolem;
mod soundness;
mod sweep;
mod turns;
mod verdict;

pub use determined::{KeepsCount, Labellings};
pub use turns::Difference;
pub use verdict::Audit;
