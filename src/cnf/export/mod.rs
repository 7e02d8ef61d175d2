//! The file formats of other solvers.

mod assignment;
pub mod dimacs;
pub mod dlx;
mod file;
mod format;
pub mod opb;
mod projection;
pub mod reader;

pub use assignment::Assignment;
pub use file::CnfFile;
pub use format::Format;
