//! How much of a layer may be in memory.

use crate::base::{memory, thresholds};

/// Of the memory that is free at the start. The rest is for tables, recordings and the allocator's waste.
const FOR_STATES: f64 = 0.6;
/// Those vary, so the room is also full once the process holds this share of its limit.
const NEARLY_ALL: f64 = 0.8;
/// Freed memory counts as held. Handing it back costs time when it is next used, so that waits until this share.
const WORTH_RELEASING: f64 = 0.65;
/// As a share of the room, and beside it.
const FOR_RECORDINGS: f64 = 0.25;
/// A phase makes at least this fraction of the room before it overflows, so that the sweep gets on.
const LEAST_MADE: usize = 16;

#[derive(Clone, Copy)]
pub struct Room {
    pub bytes: usize,
    max_memory: f64,
}

impl Room {
    pub const ALL: Room = Room { bytes: usize::MAX, max_memory: f64::INFINITY };

    /// For a process that already holds so many bytes of states.
    pub fn within(max_memory: u64, held: usize) -> Room {
        memory::release_freed();
        let free = max_memory.saturating_sub(memory::resident().saturating_sub(held as u64));
        let bytes = ((FOR_STATES * free as f64) as usize)
            .clamp(thresholds::LEAST_ROOM.get(), thresholds::MOST_ROOM.get());
        Room { bytes, max_memory: max_memory as f64 }
    }

    pub fn at_most(self, bytes: usize) -> Room {
        Room { bytes: self.bytes.min(bytes), ..self }
    }

    /// As many of these as it has the memory for.
    pub fn threads(self, threads: usize) -> usize {
        threads.min(self.bytes / thresholds::ROOM_PER_THREAD.get()).max(1)
    }

    /// The bytes that each thread may take for those of one phase.
    pub fn for_recordings(self, threads: usize) -> f64 {
        FOR_RECORDINGS * self.bytes as f64 / threads as f64
    }

    /// In a phase that has `made` so much of the next layer, and has so much `left` of its own.
    pub fn is_full(self, made: usize, left: usize) -> bool {
        made > self.bytes / LEAST_MADE && (made + left > self.bytes || self.holds_more_than(NEARLY_ALL))
    }

    /// Whether two layers of so many bytes fit.
    pub fn holds_twice(self, bytes: f64) -> bool {
        2.0 * bytes <= self.bytes as f64
    }

    /// To be called once the states are gone.
    pub fn tidy(self) {
        if self.holds_more_than(WORTH_RELEASING) {
            memory::release_freed();
        }
    }

    fn holds_more_than(self, share: f64) -> bool {
        memory::resident() as f64 > share * self.max_memory
    }
}
