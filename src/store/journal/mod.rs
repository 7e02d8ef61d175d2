//! The journal: finished work, kept so that the same command can resume. `docs/long-runs.md` has the format.

mod contents;
mod elsewhere;
mod file;
mod layer;
mod record;
mod shard;
mod total;

pub use contents::Contents;
pub use file::Journal;
pub use layer::{Heading, LayerFile, SweepId};
pub use record::ON_THE_WORD_OF;
pub use shard::Shard;
pub use total::{Algorithm, Check, Total};
