//! One step of the sweep: the states that follow from a state.

use super::key::{Field, Key};
use super::kinds;
use super::memory::{Border, Slot};

/// One way to decide the choices of a step.
#[derive(Clone)]
pub struct Move<const K: usize> {
    /// The flags in `care` must be as in `want`.
    pub care: Key<K>,
    pub want: Key<K>,
    pub set: Key<K>,
    pub toggle: Key<K>,
    /// What the counters and the grade gain.
    pub add: Key<K>,
    /// For each graph, the pairs of slots to join.
    pub joins: Vec<Vec<[Slot; 2]>>,
}

impl<const K: usize> Move<K> {
    /// One that leaves the flags and the counters alone.
    pub fn new(joins: Vec<Vec<[Slot; 2]>>) -> Self {
        Move { care: Key::ZERO, want: Key::ZERO, set: Key::ZERO, toggle: Key::ZERO, add: Key::ZERO, joins }
    }
}

pub struct Bound {
    pub counter: Field,
    pub least: u64,
    pub most: u64,
}

pub struct Step<const K: usize> {
    /// The moves worth trying when the pivot is 0, is anything else, and is its own name.
    pub pivot: Slot,
    pub moves: [Vec<Move<K>>; 3],
    /// Clears the flags that are forgotten.
    pub keep: Key<K>,
    pub bounds: Vec<Bound>,
    pub borders: Vec<Border>,
    /// The fields that this step may change, but for the far ends of paths.
    pub touched: Key<K>,
}

impl<const K: usize> Step<K> {
    #[inline(always)]
    pub fn successors(&self, key: &Key<K>, mut emit: impl FnMut(Key<K>)) {
        let pivot = key.get(self.pivot.field);
        let kept = key.zip(&self.keep, |word, keep| word & keep);
        for one in &self.moves[usize::from(pivot != 0) + usize::from(pivot == self.pivot.name)] {
            if key.zip(&one.care, |word, care| word & care) != one.want {
                continue;
            }
            // Each counter has room for an overshoot, so no carry reaches the next field.
            let mut next = kept
                .zip(&one.set, |word, set| word | set)
                .zip(&one.toggle, |word, toggle| word ^ toggle)
                .zip(&one.add, u64::wrapping_add);
            let mut is_alive = true;
            for bound in &self.bounds {
                is_alive &= (bound.least..=bound.most).contains(&next.get(bound.counter));
            }
            for (border, joins) in self.borders.iter().zip(&one.joins) {
                is_alive &= kinds::extend(border, &mut next, joins);
            }
            if is_alive {
                emit(next);
            }
        }
    }
}
