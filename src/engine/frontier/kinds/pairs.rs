//! Pairs of choices that exclude each other, as two knights a move apart do.
//!
//! The flag says that a choice is blocked, and all its pairs share it. That merges more states than a flag
//! for each pair would, since it does not matter by what a choice is blocked.

use crate::base::Lists;
use crate::engine::frontier::memory::{Change, Effect, Event, Flag, Memories};
use crate::problem::Choice;

struct Blocked {
    choice: Choice,
}

pub fn remember(pairs: &[[Choice; 2]], memories: &mut Memories) {
    let rivals = Lists::grouped(memories.fixed.len(), pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]));
    for (choice, rivals) in (0..).zip(rivals.iter()).filter(|(_, rivals)| !rivals.is_empty()) {
        memories.add_flag(Blocked { choice }, rivals.iter().copied().chain([choice]), Some(choice));
    }
}

impl Flag for Blocked {
    fn is_jealous(&self, choice: Choice) -> bool {
        choice == self.choice
    }

    fn effect(&self, event: &Event) -> Effect {
        Effect {
            needs: event.made.contains(&self.choice).then_some(false),
            change: if event.hits > 0 { Change::Set } else { Change::Keep },
        }
    }
}
