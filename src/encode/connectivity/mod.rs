//! Complete encodings of connectivity, a file for each.

mod binary;
mod crt;
mod elimination;
mod flow;
mod order;
mod tree;

pub use binary::binary;
pub use crt::crt;
pub use elimination::elimination;
pub use flow::flow;
pub use order::order;
