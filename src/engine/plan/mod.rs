//! Probing a job, choosing its engine, and estimating or checking its count.
//!
//! Every budget is in work or memory, never in time, so that no choice depends on how busy the machine is.

mod bound;
mod budget;
mod choice;
mod cost;
mod count;
mod cross_check;
mod estimate;
mod find;
mod heat;
mod list;
mod urn;

pub use count::{count, count_in_range};
pub use cross_check::confirm_none;
pub use estimate::{Cost, Estimate, estimate};
pub use find::{Finding, Hunch, exists, find, find_locally};
pub use heat::heat;
pub use list::{covering_cubes, list};
pub use urn::{Lot, Urn, batch_size, below};
