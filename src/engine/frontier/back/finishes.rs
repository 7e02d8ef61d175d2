//! The states of one layer that lead to a solution, each with its number of ways to finish.

use crate::base::{Control, Result, pool};
use crate::engine::frontier::key::Key;
use crate::engine::frontier::store::{Part, Table};

/// So many states to a table keep its memory small enough to be had from chunks that were freed.
const STATES_PER_TABLE: usize = 4096;

/// The states while they are found, dealt out by a hash of the key.
#[derive(Clone)]
pub struct Found(Vec<Part>);

/// The same, to be looked up.
pub struct Finishes<const K: usize>(Vec<Table<K>>);

#[inline(always)]
fn place<const K: usize>(key: Key<K>, places: usize) -> usize {
    // A table goes by the high half of the hash.
    ((u64::from(key.mixed() as u32) * places as u64) >> 32) as usize
}

impl Found {
    /// None yet, of at most so many.
    pub fn among(states: usize) -> Found {
        Found(vec![Part::default(); states / STATES_PER_TABLE + 1])
    }

    #[inline(always)]
    pub fn push<const K: usize>(&mut self, key: Key<K>, count: &[u64]) {
        let place = place(key, self.0.len());
        self.0[place].push(key, count);
    }

    /// Takes over another thread's.
    pub fn join(&mut self, other: Found) {
        for (own, more) in self.0.iter_mut().zip(other.0) {
            own.0.extend(more.0);
        }
    }
}

impl<const K: usize> Finishes<K> {
    pub fn new(Found(parts): Found, threads: usize, control: &Control) -> Result<Self> {
        let index = |tables: &mut Vec<_>, (place, part)| {
            tables.push((place, Table::indexing(&part, control)?));
            control.check()
        };
        let threads = threads.min(parts.len().div_ceil(2));
        let tables =
            pool::share(threads, parts.into_iter().enumerate().collect(), Vec::new, index, |own| own)?;
        let mut tables: Vec<(usize, Table<K>)> = tables.into_iter().flatten().collect();
        tables.sort_unstable_by_key(|table| table.0);
        Ok(Finishes(tables.into_iter().map(|table| table.1).collect()))
    }

    #[inline(always)]
    pub fn of(&self, key: Key<K>) -> Option<&[u64]> {
        let table = &self.0[place(key, self.0.len())];
        Some(&table.record(table.find(key)?)[K..])
    }
}
