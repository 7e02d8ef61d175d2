//! Certificates: a folder from which anyone can check a count, or a minimum or maximum.
//!
//! A count is the solutions, and a proof that the export has no model once each of them is blocked. A best number is
//! one solution, and a proof that the export of "any better number" has none. A cover of the board by lines
//! says how far up those numbers go, and may leave none to refute.

mod check;
mod claims;
mod ground;
mod manifest;
mod write;

pub use ground::{Certified, Ground};
pub use manifest::Certificate;
pub use write::Certifier;
