//! From a `Problem` to CNF. Choice `i` is variable `i`, and auxiliary variables follow.

mod acyclicity;
mod at_most_one;
mod blocker;
mod breaches;
mod breaking;
mod cardinality;
mod conformance;
mod connectivity;
mod encoder;
mod encoding;
mod formula;
pub mod lazy;
pub mod lex;
mod lines;
mod network;
mod registry;
mod samples;

pub use blocker::Blocker;
pub use breaking::break_symmetry;
pub use conformance::check;
pub use encoder::Encoder;
pub use encoding::{AtMostOne, Cardinality, Connectivity, Encoding};
pub use formula::{Cnf, Formula};
pub use network::{Link, Network};
pub use registry::Encodings;

/// It rises whenever the clauses of any export change. A certificate of an unknown revision cannot be rebuilt.
pub const REVISION: u32 = 2;
/// It differs only in that a number which counting refutes is the empty clause.
pub const REVISION_BY_COUNTING: u32 = 1;
