//! Sharing out the bits of a key. A memory has its place only while it lives.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::key::Field;
use super::memory::{Lifetime, Memories, Shape};

/// The widest key for which the hot loop is compiled.
pub const MOST_WORDS: usize = 16;

/// The place of a local memory that lives within one step, and so needs none.
pub const NOWHERE: usize = usize::MAX;

pub struct Places {
    /// For each memory, its index among the local fields of its width, or among the slots of its graph.
    pub of_memory: Vec<usize>,
    /// How many local fields of each width there are, from one bit on. Flags and automata share them.
    pub locals: Vec<usize>,
    /// How many slots each graph has.
    pub slots: Vec<usize>,
}

/// Places, each with the step from which it is free.
#[derive(Clone, Default)]
struct Pool {
    by_end: BinaryHeap<Reverse<(u32, usize)>>,
}

impl Pool {
    /// Lends the place that has been free the longest, or else a new one.
    fn lend(&mut self, first: u32, free_from: u32) -> usize {
        let place = self.reuse_from(first).unwrap_or(self.by_end.len());
        self.by_end.push(Reverse((free_from, place)));
        place
    }

    fn reuse_from(&mut self, step: u32) -> Option<usize> {
        let &Reverse((free_from, place)) = self.by_end.peek()?;
        if free_from > step {
            return None;
        }
        self.by_end.pop();
        Some(place)
    }
}

impl Places {
    /// `bits` gives the width of a local memory.
    pub fn assign(memories: &Memories, lifetimes: &[Lifetime], bits: impl Fn(usize) -> usize) -> Places {
        let mut locals = vec![Pool::default(); u16::BITS as usize];
        let mut slots = vec![Pool::default(); memories.graphs.len()];
        let mut of_memory = vec![NOWHERE; lifetimes.len()];
        for memory in (0..lifetimes.len()).sorted_by_key(|&memory| lifetimes[memory]) {
            let Lifetime { first, last } = lifetimes[memory];
            // A local field is read before a step and written after it, while a slot is in use throughout.
            of_memory[memory] = match memories.all[memory].shape {
                Shape::Slot { graph, .. } => slots[graph].lend(first, last + 1),
                _ if first == last => NOWHERE,
                _ => locals[bits(memory) - 1].lend(first, last),
            };
        }
        let sizes = |pools: Vec<Pool>| pools.iter().map(|pool| pool.by_end.len()).collect();
        Places { of_memory, locals: sizes(locals), slots: sizes(slots) }
    }
}

/// Puts each field into the first word that has room for it.
#[derive(Default)]
pub struct Packer {
    /// The bits taken in each word.
    used: Vec<u32>,
}

impl Packer {
    /// A field for the values up to `most`. `None` if the key is full.
    pub fn field(&mut self, most: u32) -> Option<Field> {
        if most == 0 {
            return Some(Field::default());
        }
        let width = most.ilog2() + 1;
        let word = self.used.iter().position(|used| used + width <= u64::BITS).unwrap_or(self.used.len());
        if word == self.used.len() {
            self.used.push(0);
        }
        let field = Field { word: word as u8, shift: self.used[word] as u8, mask: u32::MAX >> (32 - width) };
        self.used[word] += width;
        (word < MOST_WORDS).then_some(field)
    }

    pub fn fields(&mut self, number: usize, most: u32) -> Option<Vec<Field>> {
        let mut fields = Vec::new();
        for _ in 0..number {
            fields.push(self.field(most)?);
        }
        Some(fields)
    }

    pub fn words(&self) -> usize {
        self.used.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_lent_again_from_the_step_at_which_it_is_free() {
        let mut pool = Pool::default();
        assert_eq!(
            [pool.lend(0, 3), pool.lend(1, 2), pool.lend(2, 9), pool.lend(2, 9), pool.lend(3, 9)],
            [0, 1, 1, 2, 0]
        );
    }

    #[test]
    fn no_field_straddles_two_words_and_gaps_are_filled() {
        let mut packer = Packer::default();
        let fields = [packer.fields(3, (1 << 30) - 1).unwrap(), packer.fields(1, 15).unwrap()].concat();
        assert_eq!(
            fields.iter().map(|field| (field.word, field.shift)).collect_vec(),
            [(0, 0), (0, 30), (1, 0), (0, 60)]
        );
        assert!(Packer::default().fields(64 * MOST_WORDS, 1).is_some());
        assert!(Packer::default().fields(64 * MOST_WORDS + 1, 1).is_none());
    }
}
