//! At-most-one and exactly-one. The flag says that one of the choices has been made.

use crate::engine::frontier::memory::{Change, Effect, Event, Flag, Memories};
use crate::problem::Choice;

struct Used {
    is_required: bool,
}

pub fn remember(choices: &[Choice], is_required: bool, memories: &mut Memories) {
    memories.add_flag(Used { is_required }, choices.iter().copied(), None);
}

impl Flag for Used {
    fn is_jealous(&self, _choice: Choice) -> bool {
        true
    }

    fn is_required(&self) -> bool {
        self.is_required
    }

    fn likeness(&self) -> Option<u8> {
        Some(self.is_required.into())
    }

    fn effect(&self, event: &Event) -> Effect {
        debug_assert!(event.hits <= 1, "no option makes two jealous choices");
        if event.hits > 0 {
            Effect { needs: Some(false), change: Change::Set }
        } else {
            Effect { needs: (self.is_required && event.is_last).then_some(true), change: Change::Keep }
        }
    }
}
