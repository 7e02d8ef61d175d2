//! A count as a weighted sum of *terms*, each "how many solutions does this subgroup leave unchanged".
//! The built-in puzzles and a caller's own problems both go this way.

mod document;
mod lottery;
mod sum;
mod term;

pub use document::{Aim, Document, Label, VERSION};
pub use lottery::{Lottery, with_lottery};
pub use sum::{Summand, Weight, add_up, burnside, denominator, divided, for_each_term, not_whole};
pub use term::{Stage, Symmetric};
