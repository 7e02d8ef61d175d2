//! Certificates: a folder from which anyone can check a count, or a minimum or maximum.
//!
//! A count is the solutions, and a proof that the export has no model once each of them is blocked. A best number is
//! one solution, and a proof that the export of "any better number" has none.

mod check;
mod claims;
mod manifest;
mod write;

pub use check::Certified;
pub use manifest::Certificate;
