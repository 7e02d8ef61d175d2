//! A ranked layer, and the ways to it from a layer with keys and back.

use std::ops::ControlFlow;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;

use super::blocks::{Block, Gathered, Gathering};
use super::row::Row;
use super::sides::{Divide, WORDS, Wide};
use super::tiles;
use crate::base::{Control, Result};
use crate::engine::frontier::key::Key;
use crate::engine::frontier::limbs;
use crate::engine::frontier::store::{Layer, Part};

/// So many counts are read to see how full a layer is.
const SAMPLE: usize = 256;
/// A block has a state stepped for each shape of row with each shape of column.
const LINES_PER_BLOCK: usize = 150;
/// With the tables in which a step is worked out.
const BYTES_PER_LINE: f64 = 250.0;
/// The states of one part, of a layer that is given its keys again.
const STATES_PER_PART: usize = 1 << 12;

/// Passes the states of one layer on, some at a time, until that breaks.
pub type States<'a> = &'a dyn Fn(&mut dyn FnMut(&Layer) -> ControlFlow<()>) -> Result<()>;

pub struct Ranked {
    pub(super) divide: Divide,
    pub(super) blocks: Vec<Block>,
    /// Those of each block in turn.
    pub(super) rows: Vec<Arc<Row>>,
}

/// What a ranked layer costs to keep and to step.
#[derive(Clone, Copy)]
pub struct Size {
    /// Its counts, with those that are 0.
    pub area: f64,
    /// Its rows and columns, and what its blocks cost in their terms.
    pub lines: f64,
}

impl Size {
    /// If each count takes so many.
    pub(super) fn bytes(self, per_count: f64) -> f64 {
        self.area * per_count + self.lines * BYTES_PER_LINE
    }

    pub(super) fn of(blocks: &[Block]) -> Size {
        let lines = blocks.iter().flat_map(|block| &block.flanks).map(Vec::len);
        Size {
            area: blocks.iter().map(Block::area).sum::<usize>() as f64,
            lines: (lines.sum::<usize>() + LINES_PER_BLOCK * blocks.len()) as f64,
        }
    }
}

impl Ranked {
    /// `None` if their blocks would not be worth it. The states are read twice, in one order, so that they need not all be at hand.
    pub(super) fn new(
        states: States,
        divide: Divide,
        is_worth: impl Fn(Size) -> bool,
    ) -> Result<Option<Ranked>> {
        let mut gathering = Gathering::default();
        let mut places = Vec::new();
        let mut is_too_sparse = false;
        let with_merit = |key: &[u64]| {
            let mut key = wide(key);
            (divide.objective.map(|objective| objective.merit(&mut key)), key)
        };
        let mut orders = [0; 2];
        states(&mut |layer| {
            for chunk in &layer.records().chunks(STATES_PER_PART) {
                let place = |(key, _)| {
                    note_order(&mut orders[0], key);
                    gathering.place(divide.split(&with_merit(key).1))
                };
                places.push(chunk.map(place).collect_vec());
                // Where few states share a flank, the lines alone would soon outgrow the layer.
                is_too_sparse = !is_worth(Size { area: 0.0, lines: gathering.lines() as f64 });
                if is_too_sparse {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        })?;
        let Gathered { blocks, ranks, lengths } = gathering.blocks();
        if is_too_sparse || !is_worth(Size::of(&blocks)) {
            return Ok(None);
        }
        let mut rows =
            lengths.into_iter().map(|len| Row::zeros(len, divide.objective.is_some())).collect_vec();
        let (mut places, mut entry) = (places.into_iter().flatten(), Vec::new());
        states(&mut |layer| {
            for ((key, count), lines) in layer.records().zip(&mut places) {
                note_order(&mut orders[1], key);
                let [row, column] = lines.map(|line| ranks[line as usize] as usize);
                entry.clear();
                entry.extend(with_merit(key).0);
                entry.extend_from_slice(limbs::significant(count));
                rows[row].add_entry(column, &mut entry);
            }
            ControlFlow::Continue(())
        })?;
        assert_eq!(orders[0], orders[1], "each count goes to the place that its state was given");
        Ok(Some(Ranked { divide, blocks, rows: rows.into_iter().map(Arc::new).collect() }))
    }

    pub fn size(&self) -> Size {
        Size::of(&self.blocks)
    }

    pub fn bytes(&self) -> usize {
        self.rows.iter().map(|row| row.bytes()).sum()
    }

    pub(super) fn transpose(&mut self, threads: usize, control: &Control) -> Result<()> {
        let mut rows = std::mem::take(&mut self.rows).into_iter();
        for Block { link, flanks } in &mut self.blocks {
            self.rows.extend(tiles::transposed(
                rows.by_ref().take(flanks[0].len()).collect(),
                threads,
                control,
            )?);
            *link = link.transposed(flanks[0][0].ports.count_ones() as usize);
            flanks.reverse();
        }
        self.divide.sides.reverse();
        self.divide.is_transposed ^= true;
        Ok(())
    }

    /// Each block with its rows.
    pub(super) fn matrices(&self) -> impl Iterator<Item = (&Block, &[Arc<Row>])> {
        let mut rows = &self.rows[..];
        self.blocks
            .iter()
            .map(move |block| (block, rows.split_off(..block.flanks[0].len()).expect("it has its rows")))
    }

    /// About how many of its counts are not 0.
    pub(super) fn states(&self) -> f64 {
        let (area, mut rng) = (self.size().area, Rng::with_seed(0));
        let mut states = 0.0;
        for (block, rows) in self.matrices() {
            let tries = (SAMPLE as f64 * block.area() as f64 / area).ceil();
            let is_hit =
                |_: &usize| rows[rng.usize(..rows.len())].is_reached(rng.usize(..block.flanks[1].len()));
            states += block.area() as f64 * (0..tries as usize).filter(is_hit).count() as f64 / tries;
        }
        states
    }

    /// Its states with their keys, a part at a time.
    pub fn parts(&self, key_words: usize) -> impl Iterator<Item = Part> {
        with_keys(&self.divide, &self.blocks, self.rows.iter().cloned(), key_words)
    }

    /// The same, while the rows are given up.
    pub fn into_parts(self, key_words: usize) -> Vec<Part> {
        with_keys(&self.divide, &self.blocks, self.rows.into_iter(), key_words).collect()
    }
}

fn with_keys(
    divide: &Divide,
    blocks: &[Block],
    rows: impl Iterator<Item = Arc<Row>>,
    key_words: usize,
) -> impl Iterator<Item = Part> {
    let flanks = blocks.iter().flat_map(|block| block.flanks[0].iter().map(move |left| (block, left)));
    flanks.zip(rows).batching(move |rows| {
        let (mut part, mut states) = (Part::default(), 0);
        for ((block, left), row) in rows {
            for (column, right) in
                block.flanks[1].iter().enumerate().filter(|&(column, _)| row.is_reached(column))
            {
                let (mut key, (merit, count)) = (divide.whole(&block.link, [left, right]), row.entry(column));
                if divide.objective.is_none_or(|objective| objective.restore(&mut key, merit[0])) {
                    part.push_words(&key.0[..key_words], count);
                    states += 1;
                }
            }
            if states >= STATES_PER_PART {
                break;
            }
        }
        (states > 0).then_some(part)
    })
}

/// Adds a key to a digest that depends on their order.
fn note_order(digest: &mut u64, key: &[u64]) {
    for word in key {
        *digest = (digest.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
}

fn wide(key: &[u64]) -> Wide {
    debug_assert!(key.len() <= WORDS);
    Key(std::array::from_fn(|word| key.get(word).copied().unwrap_or(0)))
}
