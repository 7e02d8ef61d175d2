//! Where states are kept: in a hash table while they merge, and in plain chunks between phases.
//!
//! A record is a key followed by a count, least significant word first. Counts start one word wide,
//! and a table widens itself when an addition carries out, so nothing wraps and no word is wasted.

use super::key::{Field, Key};
use super::limbs::add_into;
use crate::base::{Control, Result, cpu};
use crate::problem::Goal;

/// Small, since every thread has one open for every part of the layer.
pub const RECORDS_PER_CHUNK: usize = 128;
/// Two lines of the cache.
const WORDS_AHEAD: usize = 16;

/// Asking reads the memory in use from the system, which is too slow for small tables.
const SLOTS_WORTH_ASKING: usize = 1 << 20;

#[derive(Clone, Default)]
pub struct Chunk {
    pub limbs: usize,
    pub words: Vec<u64>,
}

impl Chunk {
    /// An empty one, in the memory of a spare one if that has the right size.
    pub fn with_room(key_words: usize, limbs: usize, spare: Option<Chunk>) -> Chunk {
        let size = RECORDS_PER_CHUNK * (key_words + limbs);
        let spare = spare.map(|spare| spare.words).filter(|words| words.capacity() == size);
        let mut words = spare.unwrap_or_else(|| Vec::with_capacity(size));
        words.clear();
        Chunk { limbs, words }
    }

    pub fn records(&self, key_words: usize) -> usize {
        self.words.len() / (key_words + self.limbs)
    }

    pub fn bytes(&self) -> usize {
        size_of::<u64>() * self.words.capacity()
    }

    #[inline(always)]
    pub fn has_room_for(&self, key_words: usize, limbs: usize) -> bool {
        self.limbs == limbs && self.words.len() + key_words + limbs <= self.words.capacity()
    }

    #[inline(always)]
    pub fn push<const K: usize>(&mut self, key: Key<K>, count: &[u64]) {
        debug_assert!(self.has_room_for(K, count.len()));
        let words = &mut self.words;
        // Too many chunks are filled at once for the processor to follow them by itself.
        cpu::prefetch(words.as_ptr().wrapping_add(words.len() + WORDS_AHEAD));
        words.extend(key.0);
        // For a few words, moves of a known length are quicker than a call to copy them.
        match *count {
            [a] => words.push(a),
            [a, b] => words.extend([a, b]),
            [a, b, c] => words.extend([a, b, c]),
            [a, b, c, d] => words.extend([a, b, c, d]),
            _ => words.extend_from_slice(count),
        }
    }
}

/// Records in no order, perhaps with equal keys.
#[derive(Clone, Default)]
pub struct Part(pub Vec<Chunk>);

impl Part {
    /// Those of its widest counts.
    fn limbs(&self) -> usize {
        self.0.iter().map(|chunk| chunk.limbs).max().unwrap_or(1)
    }

    #[inline(always)]
    pub fn push<const K: usize>(&mut self, key: Key<K>, count: &[u64]) {
        match self.0.last_mut().filter(|chunk| chunk.has_room_for(K, count.len())) {
            Some(chunk) => chunk.push(key, count),
            None => self.0.push_mut(Chunk::with_room(K, count.len(), None)).push(key, count),
        }
    }

    /// The same, for code that does not know the width of a key.
    #[inline]
    pub fn push_words(&mut self, key: &[u64], count: &[u64]) {
        if !self.0.last().is_some_and(|chunk| chunk.has_room_for(key.len(), count.len())) {
            self.0.push(Chunk::with_room(key.len(), count.len(), None));
        }
        self.0.last_mut().expect("it has a chunk").words.extend(key.iter().chain(count));
    }
}

/// The states before one step.
#[derive(Clone)]
pub struct Layer {
    pub step: usize,
    pub key_words: usize,
    pub parts: Vec<Part>,
}

impl Layer {
    /// One way to reach the state in which nothing has happened.
    pub fn first(key_words: usize) -> Layer {
        let chunk = Chunk { limbs: 1, words: [vec![0; key_words], vec![1]].concat() };
        Layer { step: 0, key_words, parts: vec![Part(vec![chunk])] }
    }

    /// With its keys padded to so many words.
    pub fn widened(self, key_words: usize) -> Layer {
        if key_words == self.key_words {
            return self;
        }
        let widen = |chunk: Chunk| {
            let mut words = Vec::with_capacity(RECORDS_PER_CHUNK * (key_words + chunk.limbs));
            for record in chunk.words.chunks_exact(self.key_words + chunk.limbs) {
                let (key, count) = record.split_at(self.key_words);
                words.extend(key.iter().chain(std::iter::repeat_n(&0, key_words - key.len())).chain(count));
            }
            Chunk { limbs: chunk.limbs, words }
        };
        let parts = self.parts.into_iter().map(|part| Part(part.0.into_iter().map(widen).collect()));
        Layer { step: self.step, key_words, parts: parts.collect() }
    }

    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.parts.iter().flat_map(|part| &part.0)
    }

    /// Each key with its count.
    pub fn records(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        let records = self.chunks().flat_map(|chunk| chunk.words.chunks_exact(self.key_words + chunk.limbs));
        records.map(|record| record.split_at(self.key_words))
    }

    pub fn is_empty(&self) -> bool {
        self.chunks().next().is_none()
    }

    pub fn states(&self) -> usize {
        self.chunks().map(|chunk| chunk.records(self.key_words)).sum()
    }

    pub fn bytes(&self) -> usize {
        self.chunks().map(Chunk::bytes).sum()
    }
}

/// Records side by side, with an open-addressed index of them.
pub struct Table<const K: usize> {
    pub limbs: usize,
    words: Vec<u64>,
    /// 0, or 1 plus the number of a record. The length is a power of two.
    index: Vec<u32>,
    shift: u32,
    len: usize,
}

impl<const K: usize> Table<K> {
    pub fn new() -> Self {
        Table { limbs: 1, words: Vec::new(), index: Vec::new(), shift: 0, len: 0 }
    }

    /// The records of a part, to be read and searched. Of a key that comes twice, either record is found.
    pub fn indexing(part: &Part, control: &Control) -> Result<Self> {
        let mut table = Table::new();
        table.load(part);
        table.index_all(2 * table.len, control)?;
        Ok(table)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn records(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(K + self.limbs)
    }

    #[inline(always)]
    pub fn record(&self, number: u32) -> &[u64] {
        &self.words[number as usize * (K + self.limbs)..][..K + self.limbs]
    }

    /// Copies the records of a part, to be read only.
    pub fn load(&mut self, part: &Part) {
        self.limbs = part.limbs();
        self.words.clear();
        self.words.reserve(part.0.iter().map(|chunk| chunk.words.len()).sum());
        for chunk in &part.0 {
            append(&mut self.words, &chunk.words, K + chunk.limbs, K + self.limbs);
        }
        self.len = self.words.len() / (K + self.limbs);
    }

    /// The same, with each key once.
    pub fn merge(&mut self, part: &Part, control: &Control) -> Result<()> {
        let records = part.0.iter().map(|chunk| chunk.records(K)).sum();
        self.reset(part.limbs(), 0);
        self.make_room(records, control)?;
        for record in part.0.iter().flat_map(|chunk| chunk.words.chunks_exact(K + chunk.limbs)) {
            self.add(Key::read(record), &record[K..]);
        }
        Ok(())
    }

    /// Copies the records of a table, to be read only. Of those that differ only in this counter, it takes the best.
    pub fn keep_best(
        &mut self,
        all: &Table<K>,
        (counter, goal): (Field, Goal),
        control: &Control,
    ) -> Result<()> {
        self.reset(all.limbs, 0);
        self.make_room(all.len, control)?;
        let (stride, mut others) = (K + self.limbs, !Key::<K>::ZERO);
        others.set(counter, 0);
        for record in all.records() {
            let rest = Key::read(record) & others;
            let mut slot = (rest.mixed() >> self.shift) as usize;
            let is_rival = |number: u32| Key::read(self.record(number - 1)) & others == rest;
            while self.index[slot] != 0 && !is_rival(self.index[slot]) {
                slot = (slot + 1) & (self.index.len() - 1);
            }
            if let Some(number) = (self.index[slot] as usize).checked_sub(1) {
                let rival = &mut self.words[number * stride..][..stride];
                if goal.prefers(counter.read(record), counter.read(rival)) {
                    rival.copy_from_slice(record);
                }
            } else {
                self.words.extend_from_slice(record);
                self.len += 1;
                self.index[slot] = self.len as u32;
            }
        }
        Ok(())
    }

    /// Empties the table for about `expected` records.
    pub fn reset(&mut self, limbs: usize, expected: usize) {
        (self.limbs, self.len) = (limbs, 0);
        self.words.clear();
        self.resize_index(4 * expected);
    }

    /// Makes room for `more` records, asking first if that takes much memory.
    #[inline(always)]
    pub fn make_room(&mut self, more: usize, control: &Control) -> Result<()> {
        let records = self.len + more;
        if 2 * records > self.index.len() { self.index_all(4 * records, control) } else { Ok(()) }
    }

    #[cold]
    fn index_all(&mut self, slots: usize, control: &Control) -> Result<()> {
        if slots > SLOTS_WORTH_ASKING {
            let words = slots as u64 + 2 * self.words.len() as u64;
            // Beyond 2^31 slots, the index could not number its records.
            control.reserve(if slots < 1 << 31 { 8 * words } else { u64::MAX })?;
        }
        self.resize_index(slots);
        for (number, record) in (1..).zip(self.words.chunks_exact(K + self.limbs)) {
            let mut slot = (Key::<K>::read(record).mixed() >> self.shift) as usize;
            while self.index[slot] != 0 {
                slot = (slot + 1) & (self.index.len() - 1);
            }
            self.index[slot] = number;
        }
        Ok(())
    }

    fn resize_index(&mut self, slots: usize) {
        let slots = slots.max(16).next_power_of_two();
        self.shift = 64 - slots.ilog2();
        self.index.clear();
        self.index.resize(slots, 0);
    }

    /// The number of the record with this key.
    #[inline(always)]
    pub fn find(&self, key: Key<K>) -> Option<u32> {
        let mut slot = (key.mixed() >> self.shift) as usize;
        loop {
            let number = self.index[slot].checked_sub(1)?;
            if Key::read(self.record(number)) == key {
                return Some(number);
            }
            slot = (slot + 1) & (self.index.len() - 1);
        }
    }

    /// Adds a count, no wider than the table's, to the record with this key, and returns the record's number.
    /// There must be room.
    #[inline(always)]
    pub fn add(&mut self, key: Key<K>, count: &[u64]) -> u32 {
        debug_assert!(count.len() <= self.limbs && self.len < self.index.len());
        let stride = K + self.limbs;
        let mut slot = (key.mixed() >> self.shift) as usize;
        while let Some(number) = (self.index[slot] as usize).checked_sub(1) {
            let record = &mut self.words[number * stride..][..stride];
            if Key::read(record) == key {
                if add_into(&mut record[K..], count) {
                    self.widen(number);
                }
                return number as u32;
            }
            slot = (slot + 1) & (self.index.len() - 1);
        }
        self.len += 1;
        self.index[slot] = self.len as u32;
        self.words.extend(key.0);
        for &limb in count {
            self.words.push(limb);
        }
        for _ in count.len()..self.limbs {
            self.words.push(0);
        }
        self.len as u32 - 1
    }

    /// Gives every record one more limb, and the carry to the record that overflowed.
    #[cold]
    fn widen(&mut self, overflowed: usize) {
        let (narrow, stride) = (std::mem::take(&mut self.words), K + self.limbs);
        append(&mut self.words, &narrow, stride, stride + 1);
        self.limbs += 1;
        self.words[overflowed * (stride + 1) + stride] = 1;
    }
}

/// Copies records, padding each with zeros to the new stride.
fn append(target: &mut Vec<u64>, records: &[u64], stride: usize, new_stride: usize) {
    if stride == new_stride {
        return target.extend_from_slice(records);
    }
    for record in records.chunks_exact(stride) {
        target.extend_from_slice(record);
        target.resize(target.len() + new_stride - stride, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Cancel;

    fn add(table: &mut Table<1>, key: u64, count: &[u64]) {
        table.make_room(1, &Control::new(None, u64::MAX, &Cancel::default())).unwrap();
        table.add(Key([key]), count);
    }

    #[test]
    fn equal_keys_merge_while_the_table_grows() {
        let mut table = Table::new();
        table.reset(1, 0);
        for number in 0..3000 {
            add(&mut table, number % 1000, &[number]);
        }
        assert_eq!(table.len(), 1000);
        assert!(table.records().all(|record| record[1] == 3 * record[0] + 3000));
    }

    #[test]
    fn a_carry_widens_every_count_and_goes_on_through_the_limbs() {
        let mut table = Table::new();
        table.reset(1, 0);
        add(&mut table, 7, &[5]);
        add(&mut table, 8, &[u64::MAX]);
        add(&mut table, 8, &[2]);
        assert_eq!(table.records().collect::<Vec<_>>(), [[7, 5, 0], [8, 1, 1]]);
        add(&mut table, 7, &[0, u64::MAX]);
        add(&mut table, 7, &[u64::MAX]);
        assert_eq!(table.records().collect::<Vec<_>>(), [[7, 4, 0, 1], [8, 1, 1, 0]]);
    }

    #[test]
    fn chunks_of_different_widths_are_loaded_at_the_widest() {
        let mut table = Table::<1>::new();
        table.load(&Part(vec![
            Chunk { limbs: 1, words: vec![1, 10] },
            Chunk { limbs: 2, words: vec![2, 20, 21] },
        ]));
        assert_eq!(table.records().collect::<Vec<_>>(), [[1, 10, 0], [2, 20, 21]]);
    }
}
