//! Flags that play the same part in all that is to come, such as the columns of rooks.
//!
//! Swapping two of them, along with their remaining choices, leaves the rest of the problem as it was. So it
//! matters only how many of them are set, and a state is stored with the first ones set.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::{Field, Key};
use super::memory::{Memories, Shape, steps_of};
use crate::base::Lists;
use crate::problem::{Choice, Problem};

/// For each group of a sweep, the sets of memories that are twins once it has been decided.
pub fn find(problem: &Problem, memories: &Memories, groups: &[Vec<Choice>]) -> Vec<Vec<Vec<usize>>> {
    let memories_of = memories.by_choice();
    let lifetimes = memories.lifetimes(&steps_of(groups, problem.len()));
    let likeness = |memory: u32| match &memories.all[memory as usize].shape {
        Shape::Flag(flag) => flag.likeness(),
        _ => None,
    };
    // A future is a list of what the flag's choices do besides, numbered so that equal lists have one number.
    let (mut roles, mut futures) = (Numbering::default(), Numbering::default());
    let (mut future_of, mut twins) = (FxHashMap::<usize, usize>::default(), Vec::new());
    for (step, group) in groups.iter().enumerate().rev() {
        future_of.retain(|&memory, _| lifetimes[memory].first as usize <= step);
        let alike =
            future_of.iter().map(|(&memory, &future)| (future, memory)).sorted_unstable().collect_vec();
        let sets = alike.chunk_by(|a, b| a.0 == b.0).filter(|set| set.len() > 1);
        twins.push(sets.map(|set| set.iter().map(|&(_, memory)| memory).collect()).collect());

        for &choice in group {
            let concerned = &memories_of[choice as usize];
            let is_plain = concerned.iter().all(|&memory| likeness(memory).is_some());
            for &memory in concerned.iter().filter(|&&memory| likeness(memory).is_some()) {
                let identity = (!is_plain).then_some((choice, memory));
                let role = roles.of((
                    likeness(memory),
                    Role::of(choice, memory, problem, memories, &memories_of),
                    identity,
                ));
                let future = futures.of((role, future_of.get(&(memory as usize)).copied()));
                future_of.insert(memory as usize, future);
            }
        }
    }
    twins.reverse();
    twins
}

/// What a choice does besides its effect on one flag.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Role {
    others: Vec<u32>,
    gains: Vec<u32>,
    grade: u32,
    fixed: Option<bool>,
}

impl Role {
    pub fn of(
        choice: Choice,
        flag: u32,
        problem: &Problem,
        memories: &Memories,
        memories_of: &Lists<u32>,
    ) -> Role {
        Role {
            others: memories_of[choice as usize].iter().copied().filter(|&other| other != flag).collect(),
            gains: memories.counters.iter().map(|counter| counter.gain(&[choice])).collect(),
            grade: problem.grade_at(choice),
            fixed: memories.fixed[choice as usize],
        }
    }
}

struct Numbering<T>(FxHashMap<T, usize>);

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Numbering(FxHashMap::default())
    }
}

impl<T: Hash + Eq> Numbering<T> {
    fn of(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }
}

/// One set of twins in a key: for each number of them, the first so many.
#[derive(PartialEq)]
pub struct Twins<const K: usize>(Vec<Key<K>>);

impl<const K: usize> Twins<K> {
    pub fn new(flags: impl Iterator<Item = Field>) -> Self {
        let (mut first, mut firsts) = (Key::ZERO, vec![Key::ZERO]);
        for flag in flags {
            first.fill(flag);
            firsts.push(first);
        }
        Twins(firsts)
    }

    pub fn all(&self) -> Key<K> {
        self.0[self.0.len() - 1]
    }

    #[inline(always)]
    pub fn sorted(&self, key: Key<K>) -> Key<K> {
        key & !self.all() | self.0[(key & self.all()).ones() as usize]
    }
}
