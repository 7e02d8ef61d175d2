//! The journal: finished work, kept so that the same command can resume. `docs/internals/stored-work.md` has the format.

mod contents;
mod elsewhere;
mod file;
mod layer;
mod migration;
mod record;
mod shard;
mod total;

pub use contents::Contents;
pub use file::Journal;
pub use layer::{LayerFile, SweepId};
pub use record::ON_THE_WORD_OF;
pub use shard::Shard;
pub use total::{Check, Total};
