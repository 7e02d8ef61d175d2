//! Sweeping layers that do not fit in memory, alone or in shards. `docs/internals/stored-work.md` describes it.
//!
//! What phases and parts do for the cache, *passes* and *bins* do for the memory. A layer lies on the disk in bins,
//! by a digest of what the next pass leaves alone. A few bins at a time, a *load*, are taken through that pass by
//! the usual builder, and written out in the bins of the pass after it.
//!
//! A sweep is linear: any share of a layer may be swept alone, and the results added. So a poor cut, or a load
//! that is split for lack of memory, can cost time but cannot change a count.

mod carrier;
pub mod checkpoint;
pub mod loads;
mod packing;
mod passes;
mod plan;
mod spill;

pub use spill::{Disk, saved_sweep, set_aside};
