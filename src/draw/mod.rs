//! Pictures of solutions, as strings: plain text, a terminal's colours, and SVG.

mod palette;
mod plain;
pub mod plot;
pub mod svg;
pub mod terminal;
