//! A clause. The flag says that one of its literals holds.

use crate::engine::frontier::memory::{Change, Effect, Event, Flag, Memories};
use crate::problem::Lit;

struct Met<'a> {
    lits: &'a [Lit],
}

pub fn remember<'a>(lits: &'a [Lit], memories: &mut Memories<'a>) {
    debug_assert!(lits.is_sorted());
    let is_met_already = lits.iter().any(|lit| memories.fixed[lit.vidx()] == Some(lit.is_pos()));
    if !is_met_already {
        memories.add_flag(Met { lits }, lits.iter().map(|lit| lit.vidx32()), None);
    }
}

impl Flag for Met<'_> {
    fn is_demand(&self) -> bool {
        self.lits.iter().all(|lit| lit.is_pos())
    }

    fn effect(&self, event: &Event) -> Effect {
        let mut holding = event.decided.iter().map(|choice| Lit::new(*choice, !event.made.contains(choice)));
        if holding.any(|lit| self.lits.binary_search(&lit).is_ok()) {
            Effect { needs: None, change: Change::Set }
        } else {
            Effect { needs: event.is_last.then_some(true), change: Change::Keep }
        }
    }
}
