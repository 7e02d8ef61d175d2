//! No constraint, but a note that a choice was made, which is kept to the end of the sweep.

use crate::engine::frontier::memory::{Change, Effect, Event, Flag, Memories};
use crate::problem::Choice;

struct Made {
    choice: Choice,
}

/// `last` is a choice of the last step.
pub fn record(choice: Choice, last: Choice, memories: &mut Memories) {
    memories.add_flag(Made { choice }, [choice, last], None);
}

impl Flag for Made {
    fn effect(&self, event: &Event) -> Effect {
        Effect {
            needs: None,
            change: if event.made.contains(&self.choice) { Change::Set } else { Change::Keep },
        }
    }
}
