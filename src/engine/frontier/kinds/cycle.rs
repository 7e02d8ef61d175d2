//! One cycle, by Knuth's mates.
//!
//! The edges so far form paths. A slot holds 0 for a vertex with no edge, the name of the slot at the other
//! end for the end of a path, and its own name once the vertex has both its edges. A state has only this one
//! spelling, so nothing needs relabelling.

use std::hint::select_unpredictable;

use crate::engine::frontier::key::Key;
use crate::engine::frontier::memory::{Border, Coding, Graph, Join, Memories, Slot, Vertex};
use crate::problem::{Cycle, made};

pub fn remember<'a>(cycle: &'a Cycle, memories: &mut Memories<'a>) {
    memories.add_graph(cycle);
    for (vertex, edges) in (0..).zip(cycle.incidence().iter()) {
        memories.add_vertex(vertex, edges.iter().map(|&edge| cycle.edges[edge as usize].choice), None);
    }
}

impl Graph for &Cycle {
    fn coding(&self) -> Coding {
        Coding::Mates
    }

    fn joins(&self, _step_of: &[u32]) -> Vec<Join> {
        self.edges.iter().map(|edge| (made(edge.choice), edge.ends)).collect()
    }

    fn is_required(&self, vertex: u32) -> bool {
        self.required[vertex as usize]
    }

    fn most_edges(&self) -> usize {
        2
    }

    fn last_edges(&self, vertex: Vertex, border: &Border) -> Option<[&'static [usize]; 3]> {
        // Once the cycle has closed every slot is 0, and no edge may follow.
        let if_untouched: &[usize] = if vertex.is_required && !border.may_finish { &[2] } else { &[0, 2] };
        Some([if_untouched, &[1], &[0]])
    }
}

#[inline(always)]
pub fn extend<const K: usize>(border: &Border, key: &mut Key<K>, edges: &[[Slot; 2]]) -> bool {
    if key.get(border.finished) != 0 {
        return edges.is_empty();
    }
    for (index, &[a, b]) in edges.iter().enumerate() {
        let (mate_a, mate_b) = (key.get(a.field), key.get(b.field));
        if mate_a == a.name || mate_b == b.name {
            return false;
        }
        if mate_a == b.name {
            let Some(closed) = close(border, *key, [a, b]) else { return false };
            *key = closed;
            return index + 1 == edges.len();
        }
        // The far ends of the two paths become each other's mates. Either may be a or b itself.
        let far_a = select_unpredictable(mate_a == 0, a.name, mate_a);
        let far_b = select_unpredictable(mate_b == 0, b.name, mate_b);
        key.set(a.field, a.name);
        key.set(b.field, b.name);
        key.set(border.fields[far_a as usize - 1], far_b);
        key.set(border.fields[far_b as usize - 1], far_a);
    }
    // These outcomes are too random to predict, so they are gathered without branches.
    let mut is_alive = true;
    for &Vertex { slot, is_required } in &border.fading {
        // With one edge left an untouched vertex can never be used, which is the same as being full.
        let mate = key.get(slot.field);
        is_alive &= !is_required | (mate != 0);
        key.set(slot.field, select_unpredictable(mate == 0, slot.name, mate));
    }
    for &Vertex { slot, is_required } in &border.leaving {
        let mate = key.get(slot.field);
        is_alive &= (mate == slot.name) | (!is_required & (mate == 0));
        key.set(slot.field, 0);
    }
    is_alive
}

/// The cycle may close only if it is the last path and has passed through all that it must. The key is
/// passed by value, so that the caller's can stay in registers.
#[inline(never)]
fn close<const K: usize>(border: &Border, mut key: Key<K>, ends: [Slot; 2]) -> Option<Key<K>> {
    if !border.may_finish {
        return None;
    }
    for &Vertex { slot, is_required } in &border.live {
        let mate = key.get(slot.field);
        let is_done = mate == slot.name || (mate == 0 && !is_required);
        if !is_done && ends.iter().all(|end| end.name != slot.name) {
            return None;
        }
        key.set(slot.field, 0);
    }
    key.fill(border.finished);
    Some(key)
}
