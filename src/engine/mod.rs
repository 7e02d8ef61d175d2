//! The engines, which count, find and list the solutions of a problem. They know no puzzle and make no
//! choice among themselves: each runs what it is given.

pub mod frontier;
mod job;
pub mod local;
pub mod plan;
mod run;
pub mod sat;
pub mod search;
pub mod split;

pub use job::{Job, Visitor};
pub use run::*;
