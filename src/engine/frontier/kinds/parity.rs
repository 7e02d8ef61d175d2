//! A parity. The flag says that an odd number of the choices have been made so far.

use crate::engine::frontier::memory::{Change, Effect, Event, Flag, Memories};
use crate::problem::Choice;

struct OddSoFar {
    must_end_odd: bool,
}

pub fn remember(choices: &[Choice], must_end_odd: bool, memories: &mut Memories) {
    memories.add_flag(OddSoFar { must_end_odd }, choices.iter().copied(), None);
}

impl Flag for OddSoFar {
    fn effect(&self, event: &Event) -> Effect {
        let toggles = event.hits % 2 == 1;
        Effect {
            needs: event.is_last.then_some(self.must_end_odd != toggles),
            change: if toggles { Change::Toggle } else { Change::Keep },
        }
    }
}
