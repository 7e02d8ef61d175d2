//! What an engine implements, and what it is told.

mod algorithm;
mod estimate;
mod profile;
mod sampler;

pub use algorithm::{Algorithm, Attempt, Bid, Budget, Halt, Hunch, Task};
pub use estimate::{Cost, Estimate, HUGE};
pub use profile::{A_NANOSECOND, A_SECOND, AN_HOUR, Profile};
pub use sampler::{Rank, Sampler, below};
