//! The folds that walk back through a sweep: to the solutions, to those of given ranks, and to each choice's count.
//!
//! The way forwards leaves the layers between phases in an `archive`. The way back takes them out, the last first,
//! and redoes each phase as a `trace`, which remembers how each state was reached.

mod archive;
mod diagram;
mod finishes;
mod futures;
mod marginals;
mod outline;
mod ranking;
mod trace;

pub use archive::{Archive, Needs};
pub use diagram::{Diagram, Wanted};
pub use marginals::{marginals, needs_of_marginals};
pub use ranking::unrank;
