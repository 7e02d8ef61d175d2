//! Taking a key apart into what a phase touches and the rest, and putting it together again.

use crate::engine::frontier::key::Key;
use crate::engine::frontier::kinds::{Crossing, Ports};
use crate::engine::frontier::memory::{Border, Slot};

pub struct Stretch<const K: usize> {
    /// The bits that the phase does not read.
    outside: Key<K>,
    ports: Option<Ports<K>>,
}

/// What the states of one group share.
pub struct Surroundings<const K: usize> {
    rest: Key<K>,
    crossing: Crossing<K>,
}

impl<const K: usize> Default for Surroundings<K> {
    fn default() -> Self {
        Surroundings { rest: Key::ZERO, crossing: Crossing::default() }
    }
}

impl<const K: usize> Stretch<K> {
    /// From the flags and the slots that a phase leaves alone. `None` if its graphs cannot be taken apart.
    pub fn new(flags: Key<K>, slots: &[Slot], borders: &[Border]) -> Option<Self> {
        let ports = match borders {
            [] => None,
            [border] => Some(Ports::new(border, slots)?),
            _ => return None,
        };
        let mut outside = flags;
        for slot in slots {
            outside.fill(slot.field);
        }
        Some(Stretch { outside, ports })
    }

    /// What a state shares with the others of its group.
    #[inline(always)]
    pub fn rest(&self, key: &Key<K>) -> Key<K> {
        let rest = *key & self.outside;
        self.ports.as_ref().map_or(rest, |ports| ports.anonymous(rest))
    }

    pub fn enter(&self, rest: Key<K>, surroundings: &mut Surroundings<K>) {
        surroundings.rest = rest;
        if let Some(ports) = &self.ports {
            ports.find(&rest, &mut surroundings.crossing);
        }
    }

    /// The state of the stretch: a key on which the phase acts as on this one, and which other groups have too.
    #[inline(always)]
    pub fn local(&self, key: &Key<K>, surroundings: &Surroundings<K>) -> Key<K> {
        let mut local = *key & !self.outside;
        if let Some(ports) = &self.ports {
            ports.stand_in(key, &surroundings.crossing, &mut local);
        }
        local
    }

    #[inline(always)]
    pub fn whole(&self, local: &Key<K>, surroundings: &Surroundings<K>) -> Key<K> {
        let mut key = *local & !self.outside | surroundings.rest;
        if let Some(ports) = &self.ports {
            ports.restore(local, &surroundings.crossing, &mut key);
        }
        key
    }
}
