//! Gathering flanks into blocks. Those that occur together, directly or by way of others, share one.
//!
//! So whatever the two sides must agree on, such as a balance of colours, parts the blocks without being named.

use rustc_hash::FxHashMap;

use super::sides::{Flank, Link};
use crate::base::UnionFind;

pub struct Block {
    pub link: Link,
    /// Those of its rows, and of its columns.
    pub flanks: [Vec<Flank>; 2],
}

impl Block {
    pub fn area(&self) -> usize {
        self.flanks[0].len() * self.flanks[1].len()
    }
}

/// A row or a column, by the order in which they came.
pub type Line = u32;

#[derive(Default)]
pub struct Gathering {
    links: Vec<Link>,
    link_numbers: FxHashMap<Link, u32>,
    /// For each link and side.
    line_of: Vec<FxHashMap<Flank, Line>>,
    /// Each with its index into those.
    lines: Vec<(usize, Flank)>,
    together: UnionFind,
}

/// Where the lines have ended up.
pub struct Gathered {
    pub blocks: Vec<Block>,
    /// For a column, its rank in its block. For a row, its rank among those of all the blocks.
    pub ranks: Vec<u32>,
    /// For each row, its length.
    pub lengths: Vec<usize>,
}

impl Gathering {
    pub fn link(&mut self, link: Link) -> u32 {
        *self.link_numbers.entry(link).or_insert_with(|| {
            self.links.push(link);
            self.line_of.resize_with(2 * self.links.len(), FxHashMap::default);
            self.links.len() as u32 - 1
        })
    }

    /// Makes room for so many lines in all.
    pub fn reserve(&mut self, link: u32, side: usize, lines: usize) {
        let line_of = &mut self.line_of[2 * link as usize + side];
        line_of.reserve(lines.saturating_sub(line_of.len()));
    }

    #[inline]
    pub fn line(&mut self, link: u32, side: usize, flank: Flank) -> Line {
        let index = 2 * link as usize + side;
        *self.line_of[index].entry(flank).or_insert_with(|| {
            self.lines.push((index, flank));
            self.together.push()
        })
    }

    #[inline]
    pub fn join(&mut self, a: Line, b: Line) {
        self.together.join(a, b);
    }

    /// The row and the column of one state.
    #[inline]
    pub fn place(&mut self, (link, flanks): (Link, [Flank; 2])) -> [Line; 2] {
        let link = self.link(link);
        let [row, column] = [self.line(link, 0, flanks[0]), self.line(link, 1, flanks[1])];
        self.join(row, column);
        [row, column]
    }

    pub fn lines(&self) -> usize {
        self.lines.len()
    }

    pub fn blocks(self) -> Gathered {
        let (block_of, _) = self.together.numbered();
        let (mut blocks, mut ranks): (Vec<Block>, _) = (Vec::new(), Vec::with_capacity(block_of.len()));
        for (&(index, flank), &block) in self.lines.iter().zip(&block_of) {
            if block as usize == blocks.len() {
                blocks.push(Block { link: self.links[index / 2], flanks: Default::default() });
            }
            let flanks = &mut blocks[block as usize].flanks[index % 2];
            ranks.push(flanks.len() as u32);
            flanks.push(flank);
        }
        let (mut first_rows, mut lengths) = (Vec::new(), Vec::new());
        for Block { flanks: [rows, columns], .. } in &blocks {
            first_rows.push(lengths.len() as u32);
            lengths.resize(lengths.len() + rows.len(), columns.len());
        }
        for ((rank, &(index, _)), block) in ranks.iter_mut().zip(&self.lines).zip(block_of) {
            *rank += if index % 2 == 0 { first_rows[block as usize] } else { 0 };
        }
        Gathered { blocks, ranks, lengths }
    }
}
