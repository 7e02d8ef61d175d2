//! Bonds that hold no cycle, by the labels of their trees.
//!
//! A slot holds the name of the least slot that it is connected to, or 0 if that is only itself. A state has only this
//! one spelling, and no vertex needs to enter.

use super::region::relabel;
use crate::engine::frontier::key::Key;
use crate::engine::frontier::memory::{Border, Coding, Graph, Join, Memories, Slot, Vertex};
use crate::problem::Bonds;

struct Forest<'a>(&'a Bonds);

pub fn remember<'a>(graph: &'a Bonds, memories: &mut Memories<'a>) {
    memories.add_graph(Forest(graph));
    for (vertex, choices) in (0..).zip(graph.switches().iter()) {
        memories.add_vertex(vertex, choices.iter().copied(), None);
    }
}

impl Graph for Forest<'_> {
    fn coding(&self) -> Coding {
        Coding::Trees
    }

    fn joins(&self, _step_of: &[u32]) -> Vec<Join> {
        self.0.bonds.iter().map(|bond| (bond.on, bond.ends)).collect()
    }
}

/// The key is passed by value, so that the caller's can stay in registers.
#[inline(never)]
pub fn extended<const K: usize>(border: &Border, mut key: Key<K>, joins: &[[Slot; 2]]) -> Option<Key<K>> {
    for &ends in joins {
        let [a, b] = ends.map(|end| {
            if key.get(end.field) == 0 {
                key.set(end.field, end.name);
            }
            key.get(end.field)
        });
        if a == b {
            return None;
        }
        relabel(border, &mut key, a.max(b), a.min(b));
    }
    for &Vertex { slot, .. } in &border.leaving {
        let label = key.get(slot.field);
        if label == 0 {
            continue;
        }
        key.set(slot.field, 0);
        let mut others = border.live.iter().filter(|vertex| key.get(vertex.slot.field) == label);
        match (others.next(), others.next()) {
            (Some(last), None) => key.set(last.slot.field, 0),
            (Some(heir), Some(_)) if label == slot.name => relabel(border, &mut key, label, heir.slot.name),
            _ => {}
        }
    }
    Some(key)
}
