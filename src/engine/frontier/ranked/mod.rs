//! Ranked layers: counts in plain matrices, with no keys and no hashing.
//!
//! The frontier is divided into a left and a right `side`, and so each key into two *flanks* and a *link*. In a dense
//! layer nearly every left flank occurs with every right one of the same link. Such a *block* is stored as a matrix, with
//! a row for each left flank and a column for each right one. A step is then worked out on the flanks alone, which are
//! about as many as the root of the states, and what is left is to add rows.
//!
//! These are the minimal perfect hashes of Iwashita, Nakazawa, Kawahara, Uno and Minato (2013), with the ranks found
//! from the states themselves. So they serve holes, folded boards and tilings too.

mod blocks;
mod matrix;
mod ranker;
mod row;
mod shapes;
mod sides;
mod tiles;
mod transition;

pub use matrix::{Ranked, States};
pub use ranker::Ranker;
