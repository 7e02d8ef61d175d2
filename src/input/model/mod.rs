//! Models: a puzzle as keys and values, from a file, the command line or a program.

mod clauses;
mod command;
mod drawings;
mod file;
mod files;
mod geometry;
pub mod keys;
pub mod notation;
mod reading;
mod stored;
mod value;
mod words;

pub use reading::Reading;
pub use stored::Stored;
pub use words::Model;
