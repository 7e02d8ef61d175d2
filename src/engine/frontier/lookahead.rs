//! Looking ahead: a state is dropped as soon as it leaves a required flag with no choice that could set it.
//!
//! Most partial tilings have walled in a cell that no tile fits. They would die when the sweep got there, but
//! would have multiplied on the way.

use itertools::Itertools;

use super::key::Key;
use super::layout::Layout;
use super::memory::Shape;

/// Pairs of a move and a later choice that one step may compare. Beyond that, compiling would outlast the gain.
const MOST_EFFORT: usize = 100_000;
/// A flag with more ways left is seldom stranded, and slow to check.
const MOST_WAYS: usize = 4;

/// A required flag, and the flags that each of its remaining choices needs clear.
pub struct Prospect<const K: usize> {
    flag: Key<K>,
    ways: Vec<Key<K>>,
    /// Whether the step takes some ways from it whatever the move.
    is_concerned: bool,
}

/// What one move must check of one flag. Ways are repeated to fill the list.
#[derive(Clone, PartialEq)]
pub struct Lookout<const K: usize> {
    flag: Key<K>,
    ways: [Key<K>; MOST_WAYS],
}

/// The required flags among those that are `live` after a step that has so many moves.
pub fn prospects<const K: usize>(
    layout: &Layout,
    step: u32,
    live: &[usize],
    moves: usize,
) -> Vec<Prospect<K>> {
    let flag = |memory: usize| match &layout.memories.all[memory].shape {
        Shape::Flag(flag) => Some(flag),
        _ => None,
    };
    let required = live.iter().copied().filter(|&memory| flag(memory).is_some_and(|flag| flag.is_required()));
    if moves * required.clone().map(|memory| layout.memories.choices[memory].len()).sum::<usize>()
        > MOST_EFFORT
    {
        return Vec::new();
    }
    let bits = |memories: &mut dyn Iterator<Item = usize>| {
        let mut key = Key::ZERO;
        for slot in
            memories.filter(|&memory| layout.lifetimes[memory].first <= step).flat_map(|m| layout.slot(m))
        {
            key.fill(slot.field);
        }
        key
    };
    let prospect = |memory: usize| {
        let (choices, step_of) = (&layout.memories.choices[memory], |choice| layout.step_of[choice as usize]);
        let way = |&choice: &u32| {
            let others = layout.memories_of[choice as usize].iter().map(|&other| other as usize);
            bits(
                &mut others
                    .filter(|&other| other != memory && flag(other).is_some_and(|f| f.is_jealous(choice))),
            )
        };
        let ways = choices.iter().filter(|&&choice| step_of(choice) > step).map(way);
        Prospect {
            flag: bits(&mut std::iter::once(memory)),
            ways: ways.sorted_by_key(Key::ones).collect(),
            is_concerned: choices.iter().any(|&choice| step_of(choice) == step),
        }
    };
    required.map(prospect).filter(|prospect| prospect.ways.first() != Some(&Key::ZERO)).collect()
}

impl<const K: usize> Prospect<K> {
    /// After a move that sets these flags, unless there is nothing worth checking.
    pub fn lookout(&self, set: Key<K>) -> Option<Lookout<K>> {
        let is_blocked = |way: &Key<K>| *way & set != Key::ZERO;
        if is_blocked(&self.flag) || !(self.is_concerned || self.ways.iter().any(is_blocked)) {
            return None;
        }
        let mut least: Vec<Key<K>> = Vec::new();
        for &way in self.ways.iter().filter(|way| !is_blocked(way)) {
            if least.iter().all(|&smaller| smaller & way != smaller) {
                least.push(way);
            }
        }
        // A flag with no way left gets one that the move itself blocks.
        let filler = *least.first().or(self.ways.first())?;
        let ways = std::array::from_fn(|index| least.get(index).copied().unwrap_or(filler));
        (least.len() <= MOST_WAYS).then_some(Lookout { flag: self.flag, ways })
    }
}

impl<const K: usize> Lookout<K> {
    pub fn reads(&self) -> Key<K> {
        self.ways.iter().fold(self.flag, |all, &way| all | way)
    }

    #[inline(always)]
    pub fn has_hope(&self, key: Key<K>) -> bool {
        self.ways.iter().fold(key & self.flag != Key::ZERO, |hope, &way| hope | (key & way == Key::ZERO))
    }
}
