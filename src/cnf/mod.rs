//! The SAT path: a problem as clauses, those as files, and the solvers that read them.

mod encode;
mod export;
mod solver;

pub use encode::*;
pub use export::*;
pub use solver::*;
