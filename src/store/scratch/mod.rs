//! The files under `--scratch`: checksummed blocks of bytes, and a folder that several processes may write to.
//! `docs/scratch.md` has the formats.

mod folder;
mod part;
mod shelf;

pub use folder::Folder;
pub use part::{Block, PartWriter};
pub use shelf::{Reader, Shelf};
