//! The paths of a cycle that lead out of a stretch of the frontier.
//!
//! Steps within the stretch may join such paths, but it does not matter to them where the far ends are. So the
//! first slots outside stand in for those ends, the *ports*, in their order.

use std::ops::BitXor;

use crate::engine::frontier::key::{Abreast, Field, Key};
use crate::engine::frontier::memory::{Border, Coding, Slot, Vertex};

pub struct Ports<const K: usize> {
    outside: Vec<Vertex>,
    /// The same slots, to be compared all at once.
    abreast: Abreast<K>,
    /// In each of them: the names at which those inside begin or end.
    bounds: Vec<Key<K>>,
    /// The name of some slot inside, or 0 if there is none. The same in each slot outside.
    inside: u64,
    all_inside: Key<K>,
    fields: Vec<Field>,
    finished: Field,
}

/// The ports of one group.
pub struct Crossing<const K: usize> {
    /// Each with its stand-in.
    ports: Vec<[Slot; 2]>,
    /// For each value of a stand-in, that of its port.
    real_names: Vec<u64>,
    /// The slots outside that stand in for nothing.
    others: Key<K>,
}

impl<const K: usize> Default for Crossing<K> {
    fn default() -> Self {
        Crossing { ports: Vec::new(), real_names: Vec::new(), others: Key::ZERO }
    }
}

impl<const K: usize> Ports<K> {
    /// `None` for labels, which a step may change anywhere on the frontier.
    pub fn new(border: &Border, slots: &[Slot]) -> Option<Self> {
        let Coding::Mates = border.coding else { return None };
        let names = 0..=border.fields.len() as u64;
        let is_inside = |&name: &u64| name != 0 && slots.iter().all(|slot| slot.name != name);
        let inside = names.clone().find(is_inside).unwrap_or(0);
        let abreast = Abreast::new(slots.iter().map(|slot| slot.field).collect());
        let bounds = names.skip(1).filter(|name| is_inside(name) != is_inside(&(name - 1)));
        Some(Ports {
            outside: border.live.iter().filter(|vertex| !is_inside(&vertex.slot.name)).copied().collect(),
            bounds: bounds.map(|name| abreast.all(name)).collect(),
            inside,
            all_inside: abreast.all(inside),
            abreast,
            fields: border.fields.clone(),
            finished: border.finished,
        })
    }

    /// Forgets where inside the ports lead.
    #[inline(always)]
    pub fn anonymous(&self, rest: Key<K>) -> Key<K> {
        let passed = self.bounds.iter().map(|&bound| self.abreast.at_least(rest, bound));
        let ports = self.abreast.filled(passed.fold(Key::ZERO, Key::bitxor));
        rest & !ports | self.all_inside & ports
    }

    pub fn find(&self, rest: &Key<K>, crossing: &mut Crossing<K>) {
        crossing.ports.clear();
        crossing.real_names.clear();
        crossing.real_names.extend(0..=self.fields.len() as u64);
        let mut is_unfinished = false;
        for &Vertex { slot, is_required } in &self.outside {
            let mate = rest.get(slot.field);
            if mate != 0 && mate == self.inside {
                let stand_in = self.outside[crossing.ports.len()].slot;
                crossing.ports.push([slot, stand_in]);
                crossing.real_names[stand_in.name as usize] = slot.name;
            } else {
                is_unfinished |= if mate == 0 { is_required } else { mate != slot.name };
            }
        }
        // All that the stretch needs of the other slots is whether they keep the cycle from closing.
        crossing.others = Key::ZERO;
        for &Vertex { slot, .. } in &self.outside[crossing.ports.len()..] {
            crossing.others.set(slot.field, if is_unfinished { self.inside } else { slot.name });
        }
    }

    #[inline(always)]
    pub fn stand_in(&self, key: &Key<K>, crossing: &Crossing<K>, local: &mut Key<K>) {
        *local = *local | crossing.others;
        for &[port, stand_in] in &crossing.ports {
            self.pair(local, stand_in, key.get(port.field));
        }
    }

    #[inline(always)]
    pub fn restore(&self, local: &Key<K>, crossing: &Crossing<K>, key: &mut Key<K>) {
        if local.get(self.finished) != 0 {
            for vertex in &self.outside {
                key.set(vertex.slot.field, 0);
            }
            return;
        }
        for &[port, stand_in] in &crossing.ports {
            self.pair(key, port, crossing.real_names[local.get(stand_in.field) as usize]);
        }
    }

    #[inline(always)]
    fn pair(&self, key: &mut Key<K>, end: Slot, mate: u64) {
        key.set(end.field, mate);
        key.set(self.fields[mate as usize - 1], end.name);
    }
}
