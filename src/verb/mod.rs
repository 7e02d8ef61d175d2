//! Each verb, written once.

mod audit;
mod recurrence;
pub mod terms;

pub use audit::*;
pub use recurrence::*;
pub use terms::*;
