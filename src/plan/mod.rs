//! Probing a job, choosing its engine, and estimating or checking its count.
//!
//! Every budget is in work or memory, never in time, so that no choice depends on how busy the machine is.

mod budget;
mod choice;
mod cost;
mod count;
mod cross_check;
mod estimate;
mod find;

pub use count::count;
pub use cross_check::confirm_none;
pub use estimate::{Cost, Estimate, estimate};
pub use find::{Finding, covering_cubes, exists, find, list};
