//! One step of the sweep: the states that follow from a state.
//!
//! A slot of a cycle holds 0 for an untouched vertex, and otherwise 1 plus the slot at the other end of
//! its path (Knuth's mates), or 1 plus its own slot once it has both edges. A slot of a region holds 0
//! for an absent vertex, and otherwise 1 plus the least slot that it is connected to. Either way a state
//! has one spelling, so nothing needs relabelling. A spanning graph is a region in which every vertex
//! enters.

use super::key::{Field, Key};

#[derive(Clone, Copy)]
pub struct Slot {
    pub field: Field,
    /// 1 plus its index: how other slots refer to it.
    pub name: u64,
}

/// One way to decide the choices of a step.
#[derive(Clone)]
pub struct Move<const K: usize> {
    /// The flags in `care` must be as in `want`.
    pub care: Key<K>,
    pub want: Key<K>,
    pub set: Key<K>,
    pub toggle: Key<K>,
    /// What the counters gain.
    pub add: Key<K>,
    /// For each graph, the pairs of slots to join. A vertex of a region enters as a pair with itself.
    pub joins: Vec<Vec<[Slot; 2]>>,
}

pub struct Bound {
    pub counter: Field,
    pub least: u64,
    pub most: u64,
}

/// What a step does to one cycle or region, whichever move is made.
pub struct Graph {
    pub is_cycle: bool,
    pub fields: Vec<Field>,
    pub finished: Field,
    /// The slots in use, and whether the vertex in each is required.
    pub live: Vec<(Slot, bool)>,
    /// Whether every required vertex has been reached.
    pub may_finish: bool,
    /// The vertices that have one edge left, and those that leave the frontier.
    pub fading: Vec<(Slot, bool)>,
    pub leaving: Vec<(Slot, bool)>,
}

pub struct Step<const K: usize> {
    /// The moves worth trying when the pivot is 0, is anything else, and is its own name.
    pub pivot: Slot,
    pub moves: [Vec<Move<K>>; 3],
    /// Clears the flags that are forgotten.
    pub keep: Key<K>,
    pub bounds: Vec<Bound>,
    pub graphs: Vec<Graph>,
    /// The fields that this step may change, but for the far ends of paths.
    pub touched: Key<K>,
}

impl<const K: usize> Step<K> {
    #[inline(always)]
    pub fn successors(&self, key: &Key<K>, mut emit: impl FnMut(Key<K>)) {
        let pivot = key.get(self.pivot.field);
        let kept = key.zip(&self.keep, |word, keep| word & keep);
        for step in &self.moves[usize::from(pivot != 0) + usize::from(pivot == self.pivot.name)] {
            if key.zip(&step.care, |word, care| word & care) != step.want {
                continue;
            }
            let mut next = kept
                .zip(&step.set, |word, set| word | set)
                .zip(&step.toggle, |word, toggle| word ^ toggle)
                .zip(&step.add, u64::wrapping_add);
            let mut is_alive = true;
            for bound in &self.bounds {
                is_alive &= (bound.least..=bound.most).contains(&next.get(bound.counter));
            }
            for (graph, joins) in self.graphs.iter().zip(&step.joins) {
                is_alive &= if graph.is_cycle {
                    graph.extend_cycle(&mut next, joins)
                } else {
                    graph.extend_region(&mut next, joins)
                };
            }
            if is_alive {
                emit(next);
            }
        }
    }
}

impl Graph {
    #[inline(always)]
    fn extend_cycle<const K: usize>(&self, key: &mut Key<K>, edges: &[[Slot; 2]]) -> bool {
        if key.get(self.finished) != 0 {
            return edges.is_empty();
        }
        for (index, &[a, b]) in edges.iter().enumerate() {
            let (mate_a, mate_b) = (key.get(a.field), key.get(b.field));
            if mate_a == a.name || mate_b == b.name {
                return false;
            }
            if mate_a == b.name {
                let closed = self.close_cycle(*key, [a, b]).filter(|_| index + 1 == edges.len());
                return closed.map(|closed| *key = closed).is_some();
            }
            let far_a = std::hint::select_unpredictable(mate_a == 0, a.name, mate_a);
            let far_b = std::hint::select_unpredictable(mate_b == 0, b.name, mate_b);
            key.set(a.field, a.name);
            key.set(b.field, b.name);
            key.set(self.fields[far_a as usize - 1], far_b);
            key.set(self.fields[far_b as usize - 1], far_a);
        }
        let mut is_alive = true;
        for &(slot, required) in &self.fading {
            // With one edge left an untouched vertex can never be used, which is the same as being full.
            let mate = key.get(slot.field);
            is_alive &= !required | (mate != 0);
            key.set(slot.field, std::hint::select_unpredictable(mate == 0, slot.name, mate));
        }
        for &(slot, required) in &self.leaving {
            let mate = key.get(slot.field);
            is_alive &= (mate == slot.name) | (!required & (mate == 0));
            key.set(slot.field, 0);
        }
        is_alive
    }

    /// The cycle may close only if it is the last path and has passed through all that it must.
    #[inline(never)]
    fn close_cycle<const K: usize>(&self, mut key: Key<K>, ends: [Slot; 2]) -> Option<Key<K>> {
        if !self.may_finish {
            return None;
        }
        for &(slot, required) in &self.live {
            let mate = key.get(slot.field);
            if !(mate == slot.name
                || (mate == 0 && !required)
                || ends.iter().any(|end| end.name == slot.name))
            {
                return None;
            }
            key.set(slot.field, 0);
        }
        key.fill(self.finished);
        Some(key)
    }

    #[inline(always)]
    fn extend_region<const K: usize>(&self, key: &mut Key<K>, joins: &[[Slot; 2]]) -> bool {
        self.extended_region(*key, joins).map(|extended| *key = extended).is_some()
    }

    #[inline(never)]
    fn extended_region<const K: usize>(&self, mut key: Key<K>, joins: &[[Slot; 2]]) -> Option<Key<K>> {
        if key.get(self.finished) != 0 {
            return joins.is_empty().then_some(key);
        }
        let first_with = |key: &Key<K>, wanted: &dyn Fn(u64) -> bool| {
            self.live.iter().map(|&(slot, _)| slot).find(|slot| wanted(key.get(slot.field)))
        };
        let relabel = |key: &mut Key<K>, old: u64, new: u64| {
            for &(slot, _) in &self.live {
                if key.get(slot.field) == old {
                    key.set(slot.field, new);
                }
            }
        };
        for &[a, b] in joins {
            let (label_a, label_b) = (key.get(a.field), key.get(b.field));
            if a.name == b.name {
                key.set(a.field, a.name);
            } else if label_b != 0 && label_a != label_b {
                relabel(&mut key, label_a.max(label_b), label_a.min(label_b));
            }
        }
        for &(slot, _) in &self.leaving {
            let label = key.get(slot.field);
            key.set(slot.field, 0);
            if label == slot.name {
                match first_with(&key, &|other| other == label) {
                    Some(heir) => relabel(&mut key, label, heir.name),
                    None if first_with(&key, &|other| other != 0).is_some() => return None,
                    None => key.fill(self.finished),
                }
            }
        }
        Some(key)
    }
}
