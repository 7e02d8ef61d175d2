//! Files of tiles: drawings or arrays, with blank lines or titles between them.

mod file;
mod runs;
mod titles;

pub use file::{TileFile, read, read_one};
