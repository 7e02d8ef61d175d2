//! Giving a job to the engines, and checking what they make of it.
//!
//! Every budget is in work or memory, never in time, so that no choice depends on how busy the machine is.

mod auction;
mod bound;
mod count;
mod cross_check;
mod find;
mod list;
mod optimum;
mod reduction;
mod strip;

pub use count::{count, estimate};
pub use cross_check::confirm_none;
pub use find::{exists, find, find_locally};
pub use list::{covering_cubes, list};
pub use optimum::{Optimum, optimum};
pub use reduction::{marginals, sampler};
pub use strip::{Lengthened, count_strip, estimate_strip};
