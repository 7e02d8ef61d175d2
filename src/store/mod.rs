//! Work that outlasts a process: journals, and the folders that shards share.

mod journal;
mod mounts;
mod scratch;

pub use journal::*;
pub use scratch::*;
