//! A ranked layer, and the ways to it from a layer with keys and back.

use std::borrow::Borrow;

use itertools::Itertools;

use super::blocks::{Block, Gathered, Gathering};
use super::row::Row;
use super::sides::{Divide, WORDS, Wide};
use crate::engine::frontier::key::Key;
use crate::engine::frontier::store::{Layer, Part};

/// About so many rows are read to see how full a layer is.
const ROWS_TO_SAMPLE: usize = 40;
/// The states of one part, of a layer that is given its keys again.
const STATES_PER_PART: usize = 1 << 12;

pub struct Ranked {
    pub(super) divide: Divide,
    pub(super) blocks: Vec<Block>,
    /// Those of each block in turn.
    pub(super) rows: Vec<Row>,
}

/// What a ranked layer costs to keep and to step.
#[derive(Clone, Copy)]
pub struct Size {
    /// Its counts, with those that are 0.
    pub area: f64,
    /// Its rows and columns.
    pub lines: f64,
}

impl Size {
    pub(super) fn of(blocks: &[Block]) -> Size {
        let lines = blocks.iter().flat_map(|block| &block.flanks).map(Vec::len);
        Size {
            area: blocks.iter().map(Block::area).sum::<usize>() as f64,
            lines: lines.sum::<usize>() as f64,
        }
    }
}

impl Ranked {
    /// Takes the states out of the layer, unless their blocks would not be worth it.
    pub(super) fn take(layer: &mut Layer, divide: Divide, is_worth: impl Fn(Size) -> bool) -> Option<Ranked> {
        let mut gathering = Gathering::default();
        let mut places = Vec::with_capacity(layer.states());
        for (key, _) in layer.records() {
            let (link, flanks) = divide.split(&wide(key));
            let link = gathering.link(link);
            let [row, column] = [0, 1].map(|side| gathering.line(link, side, flanks[side]));
            gathering.join(row, column);
            places.push([row, column]);
        }
        let Gathered { blocks, ranks, lengths } = gathering.finish();
        if !is_worth(Size::of(&blocks)) {
            return None;
        }
        let mut rows = lengths.into_iter().map(|len| Row::zeros(len, 1)).collect_vec();
        for ((_, count), place) in layer.records().zip(places) {
            let [row, column] = place.map(|line| ranks[line as usize] as usize);
            rows[row].add_count(column, count);
        }
        layer.parts = Vec::new();
        Some(Ranked { divide, blocks, rows })
    }

    pub fn size(&self) -> Size {
        Size::of(&self.blocks)
    }

    pub fn bytes(&self) -> usize {
        self.rows.iter().map(Row::bytes).sum()
    }

    /// About which share of the counts are not 0.
    pub(super) fn fullness(&self) -> f64 {
        let sample = self.rows.iter().step_by(self.rows.len() / ROWS_TO_SAMPLE + 1).flat_map(Row::counts);
        let (all, reached) =
            sample.fold((0, 0), |(all, reached), count| (all + 1, reached + u32::from(is_reached(count))));
        f64::from(reached) / f64::from(all.max(1))
    }

    /// Its states with their keys, a part at a time.
    pub fn parts(&self, key_words: usize) -> impl Iterator<Item = Part> {
        with_keys(&self.divide, &self.blocks, self.rows.iter(), key_words)
    }

    /// The same, while the rows are given up.
    pub fn into_parts(self, key_words: usize) -> Vec<Part> {
        with_keys(&self.divide, &self.blocks, self.rows.into_iter(), key_words).collect()
    }
}

fn with_keys(
    divide: &Divide,
    blocks: &[Block],
    rows: impl Iterator<Item = impl Borrow<Row>>,
    key_words: usize,
) -> impl Iterator<Item = Part> {
    let flanks = blocks.iter().flat_map(|block| block.flanks[0].iter().map(move |left| (block, left)));
    flanks.zip(rows).batching(move |rows| {
        let (mut part, mut states) = (Part::default(), 0);
        for ((block, left), row) in rows {
            for (right, count) in
                block.flanks[1].iter().zip(row.borrow().counts()).filter(|pair| is_reached(pair.1))
            {
                part.push_words(&divide.whole(&block.link, [left, right]).0[..key_words], count);
                states += 1;
            }
            if states >= STATES_PER_PART {
                break;
            }
        }
        (states > 0).then_some(part)
    })
}

fn is_reached(count: &[u64]) -> bool {
    count.iter().any(|&limb| limb != 0)
}

fn wide(key: &[u64]) -> Wide {
    debug_assert!(key.len() <= WORDS);
    Key(std::array::from_fn(|word| key.get(word).copied().unwrap_or(0)))
}
