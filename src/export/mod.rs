//! The file formats of other solvers.

pub mod dimacs;
pub mod dlx;
mod format;
pub mod opb;
pub mod reader;

pub use format::Format;
