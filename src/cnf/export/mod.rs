//! The file formats of other solvers.

mod assignment;
pub mod dimacs;
pub mod dlx;
mod file;
mod format;
mod names;
pub mod opb;
mod projection;
pub mod reader;

pub use assignment::Assignment;
pub use file::CnfFile;
pub use format::Format;
pub use names::Name;
