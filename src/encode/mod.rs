//! From a `Problem` to CNF. Choice `i` is variable `i`, and auxiliary variables follow.

mod at_most_one;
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

pub use breaking::break_symmetry;
pub use conformance::check;
pub use encoder::Encoder;
pub use encoding::{AtMostOne, Cardinality, Connectivity, Encoding};
pub use formula::{Cnf, Formula};
pub use network::{Link, Network};
pub use registry::Encodings;
