//! Undoing the merge of twins on the way back.
//!
//! A sweep goes on from a key whose twins are sorted, so the later choices of a path finish that key, and not the one
//! that its earlier choices made. Swapping the remaining choices of two twins turns the one into the other.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::engine::frontier::key::Key;
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::twins::Role;
use crate::problem::Choice;

/// The remaining choices of the flags that are twins after one step.
pub struct Futures<'a> {
    layout: &'a Layout<'a>,
    step: usize,
    /// Those that were asked for, each in the order of its roles.
    known: FxHashMap<usize, Vec<Choice>>,
}

impl<'a> Futures<'a> {
    pub fn after(step: usize, layout: &'a Layout<'a>) -> Self {
        Futures { layout, step, known: FxHashMap::default() }
    }

    /// Turns later choices that finish the sorted form of a key into ones that finish the key itself.
    pub fn swap_to_fit<const K: usize>(&mut self, key: Key<K>, values: &mut [bool]) {
        let layout = self.layout;
        for twins in &layout.twins[self.step] {
            let flags = twins.iter().filter_map(|&flag| Some((flag, key.get(layout.slot(flag)?.field) != 0)));
            let set = flags.clone().filter(|flag| flag.1).count();
            let gained = flags.clone().take(set).filter(|flag| !flag.1);
            let lost = flags.skip(set).filter(|flag| flag.1);
            for ((a, _), (b, _)) in gained.zip_eq(lost) {
                self.learn(a);
                self.learn(b);
                for (&own, &other) in self.known[&a].iter().zip_eq(&self.known[&b]) {
                    values.swap(own as usize, other as usize);
                }
            }
        }
    }

    fn learn(&mut self, flag: usize) {
        let Layout { problem, memories, memories_of, step_of, .. } = self.layout;
        self.known.entry(flag).or_insert_with(|| {
            let later =
                memories.choices[flag].iter().copied().filter(|&c| step_of[c as usize] as usize > self.step);
            later
                .sorted_by_cached_key(|&c| Role::of(c, flag as u32, problem, memories, memories_of))
                .collect()
        });
    }
}
