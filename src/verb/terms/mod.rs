//! A count as a weighted sum of *terms*, each "how many solutions does this subgroup leave unchanged".

mod mixture;
mod sum;
mod term;

pub use mixture::Mixture;
pub use sum::{Summand, Weight, add_up, burnside, denominator, divided, for_each_term};
pub use term::{Stage, Symmetric};
