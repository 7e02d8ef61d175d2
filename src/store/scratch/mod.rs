//! The files under `--scratch`: checksummed blocks of bytes, and a folder that several processes may write to.
//! `docs/internals/stored-work.md` has the formats.

mod folder;
mod part;
mod spill;

pub use folder::Folder;
pub use part::{Block, PartWriter};
pub use spill::{Reader, Spill};
