//! Finding the few states of a layer from which a phase may lead to some wanted ones.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::engine::frontier::key::Key;
use crate::engine::frontier::memory::{Coding, Slot};
use crate::engine::frontier::step::Step;
use crate::engine::frontier::store::{Layer, Part};

/// Wanted states that look alike outside the stretch of a phase, and all the earlier states that look the same.
#[derive(Default)]
pub struct Family {
    /// Their places among the targets.
    pub targets: Vec<usize>,
    pub sources: Part,
}

/// What the steps of a phase cannot change.
struct Outline<const K: usize> {
    flags: Key<K>,
    slots: Vec<(Slot, Coding)>,
    /// Whether the phase may close a cycle.
    may_close: bool,
}

impl<const K: usize> Outline<K> {
    fn new(phase: &[Step<K>], may_close: bool) -> Self {
        let touched = phase.iter().fold(Key::ZERO, |touched, step| touched | step.touched);
        let slots = phase[0].borders.iter().flat_map(|border| {
            let untouched = border.live.iter().filter(|vertex| touched.get(vertex.slot.field) == 0);
            untouched.map(|vertex| (vertex.slot, border.coding))
        });
        Outline { flags: phase[0].open_flags & !touched, slots: slots.collect(), may_close }
    }

    /// Two outlines that share a digest only make a larger family.
    #[inline(always)]
    fn digest(&self, key: &Key<K>) -> u64 {
        let mut digest = (*key & self.flags).mixed();
        for &(slot, coding) in &self.slots {
            let value = key.get(slot.field);
            let (is_used, is_own) = (u64::from(value != 0), u64::from(value == slot.name));
            let class = match coding {
                Coding::Labels => is_used,
                Coding::Trees | Coding::Parts => 0,
                // A cycle that closes clears its full vertices, and it leaves no end of a path.
                Coding::Mates if self.may_close => is_used - is_own,
                Coding::Mates => is_used + is_own,
            };
            digest = digest.wrapping_mul(3).wrapping_add(class);
        }
        digest
    }
}

/// Each target is in one family, and every way to it through the phase starts from a source of that.
pub fn families<const K: usize>(layer: &Layer, phase: &[Step<K>], targets: &[Key<K>]) -> Vec<Family> {
    let is_finished = |key: &Key<K>| phase[0].borders.iter().any(|border| key.get(border.finished) != 0);
    let mut families: Vec<Family> = Vec::new();
    for may_close in targets.iter().map(is_finished).sorted().dedup() {
        let (outline, mut family_of) = (Outline::new(phase, may_close), FxHashMap::default());
        for target in targets.iter().positions(|key| is_finished(key) == may_close) {
            let family = *family_of.entry(outline.digest(&targets[target])).or_insert(families.len());
            families.resize_with(families.len().max(family + 1), Family::default);
            families[family].targets.push(target);
        }
        for (key, count) in layer.records() {
            let key = Key::<K>::read(key);
            if let Some(&family) = family_of.get(&outline.digest(&key)) {
                families[family].sources.push(key, count);
            }
        }
    }
    families
}
