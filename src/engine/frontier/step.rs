//! One step of the sweep: the states that follow from a state.

use super::key::{Field, Key};
use super::kinds::{self, Degrees, Edges};
use super::lookahead::Lookout;
use super::memory::{Border, DEAD, Slot};
use super::prices::Allowance;
use super::store::Table;
use super::twins::Twins;
use crate::base::{Control, Result};
use crate::problem::Goal;

/// About a millisecond of work.
const RECORDS_BETWEEN_CHECKS: u32 = 1 << 16;

/// One way to decide the choices of a step.
#[derive(Clone, PartialEq)]
pub struct Move<const K: usize> {
    /// Its number among the options of the step.
    pub option: u32,
    /// The flags in `care` must be as in `want`.
    pub care: Key<K>,
    pub want: Key<K>,
    pub lookups: Vec<Lookup>,
    pub set: Key<K>,
    pub toggle: Key<K>,
    /// What the counters and the grade gain.
    pub add: Key<K>,
    /// For each graph, the pairs of slots to join.
    pub joins: Vec<Vec<[Slot; 2]>>,
    pub edges: Edges,
    pub lookouts: Vec<Lookout<K>>,
}

impl<const K: usize> Move<K> {
    /// One that leaves the flags and the counters alone.
    pub fn new(option: u32, joins: Vec<Vec<[Slot; 2]>>) -> Self {
        let [care, want, set, toggle, add] = [Key::ZERO; 5];
        Move {
            option,
            care,
            want,
            edges: Edges::default(),
            set,
            toggle,
            add,
            joins,
            lookouts: Vec::new(),
            lookups: Vec::new(),
        }
    }
}

/// What a move does to one automaton.
#[derive(Clone, PartialEq)]
pub struct Lookup {
    pub field: Field,
    /// For each state the next, which may be `DEAD`.
    pub table: Vec<u16>,
}

#[derive(PartialEq)]
pub struct Bound {
    pub counter: Field,
    pub least: u64,
    pub most: u64,
}

#[derive(PartialEq)]
pub struct Step<const K: usize> {
    /// The moves worth trying when the pivot is 0, is anything else, and is its own name.
    pub pivot: Slot,
    pub moves: [Vec<Move<K>>; 3],
    pub degrees: Degrees<K>,
    /// Clears the flags that are forgotten.
    pub keep: Key<K>,
    /// A total outside its bound is dead, and one within a merge becomes the least of that.
    pub bounds: Vec<Bound>,
    pub merges: Vec<Bound>,
    pub allowances: Vec<Allowance>,
    /// Of states that differ only in this counter, only the best need go on.
    pub objective: Option<(Field, Goal)>,
    pub borders: Vec<Border>,
    pub twins: Vec<Twins<K>>,
    /// The flags and automata that the earlier steps have left open, all others being 0, and the local counters. Like a flag,
    /// one of those matters only to the steps that touch it.
    pub open_flags: Key<K>,
    /// The fields that this step may change, but for the far ends of paths.
    pub touched: Key<K>,
    /// Those, and the fields that it looks ahead at.
    pub read: Key<K>,
}

impl<const K: usize> Step<K> {
    /// Fills `target` with what follows from `source`. Each move is told with its two records and its option.
    #[inline(always)]
    pub fn take(
        &self,
        source: &Table<K>,
        target: &mut Table<K>,
        control: &Control,
        mut tell: impl FnMut(u32, u32, u32),
    ) -> Result<()> {
        target.reset(source.limbs, source.len());
        let most_moves = self.moves.iter().map(Vec::len).max().unwrap_or(0);
        for (from, record) in (0..).zip(source.records()) {
            if (from + 1) % RECORDS_BETWEEN_CHECKS == 0 {
                control.check()?;
            }
            target.make_room(most_moves, control)?;
            self.successors(
                &Key::read(record),
                #[inline(always)]
                |key, option| tell(from, target.add(key, &record[K..]), option),
            );
        }
        Ok(())
    }

    /// Passes on each, with the number of the option that leads to it.
    #[inline(always)]
    pub fn successors(&self, key: &Key<K>, mut emit: impl FnMut(Key<K>, u32)) {
        self.unsorted_successors(
            key,
            #[inline(always)]
            |mut next, option| {
                for twins in &self.twins {
                    next = twins.sorted(next);
                }
                emit(next, option)
            },
        );
    }

    /// The same, before any twins are merged.
    #[inline(always)]
    pub fn unsorted_successors(&self, key: &Key<K>, mut emit: impl FnMut(Key<K>, u32)) {
        let pivot = key.get(self.pivot.field);
        let edges = self.degrees.read(key);
        for moves in self.moves[usize::from(pivot != 0) + usize::from(pivot == self.pivot.name)].chunks(64) {
            // Which moves fit is too random to predict, so they are gathered without branches.
            let mut fitting = 0u64;
            for (bit, one) in moves.iter().enumerate() {
                fitting |= u64::from((*key & one.care == one.want) & edges.has_room_for(one.edges)) << bit;
            }
            while fitting != 0 {
                let one = &moves[fitting.trailing_zeros() as usize];
                fitting &= fitting - 1;
                if self.degrees.leave_hope(key, edges.and(one.edges))
                    && let Some(next) = self.after(*key, one)
                {
                    emit(next, one.option);
                }
            }
        }
    }

    #[inline(always)]
    fn after(&self, mut key: Key<K>, one: &Move<K>) -> Option<Key<K>> {
        for Lookup { field, table } in &one.lookups {
            match table[key.get(*field) as usize] {
                DEAD => return None,
                state => key.set(*field, state.into()),
            }
        }
        // Each counter has room for an overshoot, so no carry reaches the next field.
        let mut next = ((key & self.keep | one.set) ^ one.toggle).zip(&one.add, u64::wrapping_add);
        let mut is_alive = true;
        for bound in &self.bounds {
            is_alive &= (bound.least..=bound.most).contains(&next.get(bound.counter));
        }
        for allowance in &self.allowances {
            is_alive &= allowance.covers(&next);
        }
        for merge in &self.merges {
            if (merge.least..=merge.most).contains(&next.get(merge.counter)) {
                next.set(merge.counter, merge.least);
            }
        }
        for (border, joins) in self.borders.iter().zip(&one.joins) {
            is_alive &= kinds::extend(border, &mut next, joins);
        }
        for lookout in &one.lookouts {
            is_alive &= lookout.has_hope(next);
        }
        is_alive.then_some(next)
    }
}
