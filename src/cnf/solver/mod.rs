//! SAT solvers, built in, run as programs or loaded as libraries, behind one trait.

pub mod answer;
mod batsat;
#[cfg(feature = "cadical")]
mod cadical;
pub mod checker;
mod choice;
mod counter;
mod dialect;
mod enumeration;
mod external;
mod incremental;
pub mod ipasir;
mod program;
pub mod proof;
mod scrambled;
mod varisat;

pub use choice::Solver;
pub use counter::Counter;
pub use dialect::ProofFormat;
pub use incremental::{Incremental, Judge};
pub use program::{Program, Workspace, write_file};
pub use scrambled::Scrambled;
