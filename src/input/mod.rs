//! From what people type and save to puzzles: the words of a `model`, the `reader` of drawings and lists, and the
//! `spec` that they are parsed into.

mod model;
mod reader;
mod spec;

pub use model::*;
pub use reader::*;
pub use spec::*;
