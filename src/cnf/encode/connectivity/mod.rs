//! Complete encodings of connectivity, a file for each.

mod binary;
mod crt;
mod depth;
mod elimination;
mod flow;
mod order;
mod single_flow;
mod tree;

pub use binary::binary;
pub use crt::crt;
pub use depth::depth;
pub use elimination::elimination;
pub use flow::flow;
pub use order::order;
pub use single_flow::single_flow;
