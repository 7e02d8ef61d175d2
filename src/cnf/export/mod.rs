//! The file formats of other solvers.

pub mod dimacs;
pub mod dlx;
mod file;
mod format;
pub mod opb;
pub mod reader;

pub use file::CnfFile;
pub use format::Format;
