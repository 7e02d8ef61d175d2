//! A few bits that hold the state of an automaton, which reads a constraint's choices in the order of the sweep.
//!
//! It is minimal: two histories that leave the same rest of the constraint are one state. In other words it is the
//! constraint's quasi-reduced decision diagram.

use std::hash::Hash;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::problem::Choice;

/// Where a history leads that cannot meet the constraint any more.
pub const DEAD: u16 = u16::MAX;

/// A constraint that can be read by an automaton.
pub trait Language: Sync {
    /// For its choices that may be made, in this order. Each state that is met takes from `budget`, and `None` says that
    /// this ran out.
    fn automaton(&self, choices: Vec<Choice>, budget: &mut usize) -> Option<Automaton>;
}

pub struct Automaton {
    pub choices: Vec<Choice>,
    /// For each choice and each state before it, the states after it is left and after it is made. It starts in state 0,
    /// which is also the only one at the end.
    arcs: Vec<Vec<[u16; 2]>>,
}

impl Automaton {
    /// `next` is given a state, the index of a choice and its value. Every state that it returns at the end accepts.
    pub fn minimal<S: Clone + Eq + Hash>(
        choices: Vec<Choice>,
        start: S,
        mut next: impl FnMut(&S, usize, bool) -> Option<S>,
        mut spend: impl FnMut(usize) -> Option<()>,
    ) -> Option<Automaton> {
        let mut states = vec![start];
        let mut arcs = Vec::new();
        for index in 0..choices.len() {
            spend(states.len())?;
            if 2 * states.len() >= DEAD.into() {
                return None;
            }
            let mut later = Numbered::default();
            let mut follow =
                |state, value| next(state, index, value).map_or(DEAD, |state| later.number(state));
            arcs.push(
                states.iter().map(|state| [false, true].map(|value| follow(state, value))).collect_vec(),
            );
            states = later.values;
        }
        // From the end back, states whose arcs lead to the same places are merged.
        let mut merged = vec![0; states.len()];
        for level in arcs.iter_mut().rev() {
            let mut different = Numbered::default();
            let number =
                |arcs: &[u16; 2]| match arcs.map(|to| merged.get(to as usize).copied().unwrap_or(DEAD)) {
                    [DEAD, DEAD] => DEAD,
                    arcs => different.number(arcs),
                };
            merged = level.iter().map(number).collect();
            *level = different.values;
        }
        Some(Automaton { choices, arcs })
    }

    /// The bits that its states need.
    pub fn bits(&self) -> usize {
        let most = self.arcs.iter().map(Vec::len).max().unwrap_or(0);
        most.max(2).next_power_of_two().ilog2() as usize
    }

    /// For each state before these of its choices, the state after them.
    pub fn table(&self, read: Range<usize>, made: &[Choice]) -> Vec<u16> {
        let mut states = (0..self.arcs[read.start].len() as u16).collect_vec();
        for index in read {
            let value = usize::from(made.contains(&self.choices[index]));
            for state in states.iter_mut().filter(|state| **state != DEAD) {
                *state = self.arcs[index][*state as usize][value];
            }
        }
        states
    }
}

/// Values, numbered in the order in which they first come.
struct Numbered<T> {
    values: Vec<T>,
    numbers: FxHashMap<T, u16>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Numbered { values: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    fn number(&mut self, value: T) -> u16 {
        *self.numbers.entry(value).or_insert_with_key(|value| {
            self.values.push(value.clone());
            self.values.len() as u16 - 1
        })
    }
}
