//! One connected set of vertices, by labels.
//!
//! A slot holds 0 for an absent vertex, and otherwise the name of the least slot that it is connected to.
//! A state has only this one spelling.

use crate::engine::frontier::key::Key;
use crate::engine::frontier::memory::{Border, Coding, Graph, Join, Memories, Slot, Vertex};
use crate::problem::{Region, made};

pub fn remember<'a>(region: &'a Region, memories: &mut Memories<'a>) {
    memories.add_graph(region);
    for ((vertex, near), &own) in (0..).zip(region.neighbours().iter()).zip(&region.members) {
        let choices = near.iter().map(|&other| region.members[other as usize]).chain([own]);
        memories.add_vertex(vertex, choices, Some(own));
    }
}

impl Graph for &Region {
    fn coding(&self) -> Coding {
        Coding::Labels
    }

    /// A vertex enters when it is chosen, and then joins those neighbours that were decided before it.
    fn joins(&self, step_of: &[u32]) -> Vec<Join> {
        let member = |vertex: u32| self.members[vertex as usize];
        let step = |vertex: u32| step_of[member(vertex) as usize];
        let later_first = |&[u, v]: &[u32; 2]| if step(u) >= step(v) { [u, v] } else { [v, u] };
        let entries = (0..self.members.len() as u32).map(|vertex| [vertex, vertex]);
        entries.chain(self.pairs.iter().map(later_first)).map(|pair| (made(member(pair[0])), pair)).collect()
    }
}

/// The key is passed by value, so that the caller's can stay in registers.
#[inline(never)]
pub fn extended<const K: usize>(border: &Border, mut key: Key<K>, joins: &[[Slot; 2]]) -> Option<Key<K>> {
    if key.get(border.finished) != 0 {
        return joins.is_empty().then_some(key);
    }
    for &[a, b] in joins {
        let (label_a, label_b) = (key.get(a.field), key.get(b.field));
        if a.name == b.name {
            key.set(a.field, a.name);
        } else if label_b != 0 && label_a != label_b {
            debug_assert_ne!(label_a, 0, "a vertex enters before it is joined");
            relabel(border, &mut key, label_a.max(label_b), label_a.min(label_b));
        }
    }
    let slots = || border.live.iter().map(|vertex| vertex.slot);
    for &Vertex { slot, .. } in &border.leaving {
        let label = key.get(slot.field);
        key.set(slot.field, 0);
        if label != slot.name {
            continue;
        }
        // A part that leaves the frontier altogether must be the only one.
        match slots().find(|other| key.get(other.field) == label) {
            Some(heir) => relabel(border, &mut key, label, heir.name),
            None if slots().any(|other| key.get(other.field) != 0) => return None,
            None => key.fill(border.finished),
        }
    }
    Some(key)
}

#[inline(always)]
pub fn relabel<const K: usize>(border: &Border, key: &mut Key<K>, old: u64, new: u64) {
    for vertex in &border.live {
        if key.get(vertex.slot.field) == old {
            key.set(vertex.slot.field, new);
        }
    }
}
