//! Where states are kept: in a hash table while they merge, and in plain chunks between phases.
//!
//! A record is a key followed by a count, least significant word first. Counts start one word wide,
//! and a table widens itself when an addition carries out, so nothing wraps and no word is wasted.

use super::key::Key;
use crate::control::Control;
use crate::error::Result;

/// Small, since every thread has one open for every part of the layer.
const RECORDS_PER_CHUNK: usize = 128;

pub struct Chunk {
    pub limbs: usize,
    pub words: Vec<u64>,
}

/// Records in no order, perhaps with equal keys.
#[derive(Default)]
pub struct Part(pub Vec<Chunk>);

impl Part {
    #[inline(always)]
    pub fn push(&mut self, record: &[u64], limbs: usize) {
        match self.0.last_mut() {
            Some(chunk)
                if chunk.limbs == limbs && chunk.words.len() + record.len() <= chunk.words.capacity() =>
            {
                record.iter().for_each(|&word| chunk.words.push(word));
            }
            _ => {
                let mut words = Vec::with_capacity(RECORDS_PER_CHUNK * record.len());
                words.extend_from_slice(record);
                self.0.push(Chunk { limbs, words });
            }
        }
    }

    pub fn states<const K: usize>(&self) -> usize {
        self.0.iter().map(|chunk| chunk.words.len() / (K + chunk.limbs)).sum()
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|chunk| 8 * chunk.words.capacity()).sum()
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

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn records(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(K + self.limbs)
    }

    /// Takes over the records of a part, to be read only.
    pub fn load(&mut self, part: Part) {
        self.limbs = part.0.iter().map(|chunk| chunk.limbs).max().unwrap_or(1);
        self.words.clear();
        for chunk in part.0 {
            append(&mut self.words, &chunk.words, K + chunk.limbs, K + self.limbs);
        }
        self.len = self.words.len() / (K + self.limbs);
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
        if 2 * (self.len + more) > self.index.len() { self.grow(more, control) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, more: usize, control: &Control) -> Result<()> {
        let slots = 4 * (self.len + more);
        if slots > 1 << 20 {
            let words = slots as u64 + 2 * self.words.len() as u64;
            control.reserve(if slots < 1 << 31 { 8 * words } else { u64::MAX })?;
        }
        self.resize_index(slots);
        for (number, record) in (1..).zip(self.words.chunks_exact(K + self.limbs)) {
            let mut slot = (Key::<K>::read(record).hash() >> self.shift) as usize;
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

    /// Adds a count, no wider than the table's, to the record with this key. There must be room.
    #[inline(always)]
    pub fn add(&mut self, key: Key<K>, count: &[u64]) {
        let stride = K + self.limbs;
        let mut slot = (key.hash() >> self.shift) as usize;
        while let Some(number) = (self.index[slot] as usize).checked_sub(1) {
            let record = &mut self.words[number * stride..][..stride];
            if Key::read(record) == key {
                let (low, high) = record[K..].split_at_mut(count.len());
                let mut carry = false;
                for (limb, &addend) in low.iter_mut().zip(count) {
                    (*limb, carry) = limb.carrying_add(addend, carry);
                }
                if carry && carry_into(high) {
                    self.widen(number);
                }
                return;
            }
            slot = (slot + 1) & (self.index.len() - 1);
        }
        self.len += 1;
        self.index[slot] = self.len as u32;
        self.words.extend(key.0);
        count.iter().for_each(|&limb| self.words.push(limb));
        (count.len()..self.limbs).for_each(|_| self.words.push(0));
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

/// Adds one, and returns whether that carries out too.
fn carry_into(limbs: &mut [u64]) -> bool {
    limbs.iter_mut().all(|limb| {
        *limb = limb.wrapping_add(1);
        *limb == 0
    })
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
