//! Transposing a matrix of counts. It goes by way of small tiles, so that it is never held twice.

use std::sync::Arc;

use itertools::Itertools;

use super::row::Row;
use crate::base::{Control, Result, pool};

/// The side of a tile, which then fits the first cache.
const TILE: usize = 32;
/// Fewer are transposed sooner than a thread is started.
const COUNTS_PER_THREAD: usize = 1 << 16;

/// The columns of these rows.
pub fn transposed(rows: Vec<Arc<Row>>, threads: usize, control: &Control) -> Result<Vec<Arc<Row>>> {
    let (len, has_merits) = (rows[0].len(), rows[0].has_merits);
    let threads = threads.min(rows.len() * len / COUNTS_PER_THREAD);
    let bands = rows.into_iter().chunks(TILE).into_iter().map(Vec::from_iter).collect();
    let cut = |band| control.check().map(|()| Tile::cut(band));
    let mut strips: Vec<Vec<Tile>> = (0..len.div_ceil(TILE)).map(|_| Vec::new()).collect();
    for tiles in pool::map(threads, bands, cut)? {
        for (strip, tile) in strips.iter_mut().zip(tiles) {
            strip.push(tile);
        }
    }
    let join = |strip: Vec<Tile>| Ok(Tile::join(&strip, has_merits));
    Ok(pool::map(threads, strips, join)?.into_iter().flatten().collect())
}

/// Some entries of a few rows, column by column.
struct Tile {
    rows: usize,
    stride: usize,
    words: Vec<u64>,
}

impl Tile {
    fn cut(mut band: Vec<Arc<Row>>) -> Vec<Tile> {
        let (rows, len) = (band.len(), band[0].len());
        let stride = band.iter().map(|row| row.stride).max().unwrap_or(1);
        for row in band.iter_mut().filter(|row| row.stride < stride) {
            Arc::make_mut(row).widen(stride);
        }
        let tile = |first: usize| {
            let mut words = vec![0; rows * stride * TILE.min(len - first)];
            for (index, row) in band.iter().enumerate() {
                let (from, to) = (&row.words[first * stride..], &mut words[index * stride..]);
                match stride {
                    1 => spread(from, to, 1, rows),
                    2 => spread(from, to, 2, rows),
                    3 => spread(from, to, 3, rows),
                    4 => spread(from, to, 4, rows),
                    _ => spread(from, to, stride, rows),
                }
            }
            Tile { rows, stride, words }
        };
        (0..len).step_by(TILE).map(tile).collect()
    }

    /// The columns of tiles that lie one below the other, each no wider than it needs to be.
    fn join(strip: &[Tile], has_merits: bool) -> Vec<Arc<Row>> {
        let len: usize = strip.iter().map(|tile| tile.rows).sum();
        let row = |column: usize| {
            let pieces = strip.iter().map(|tile| (tile.stride, tile.column(column)));
            let needed = |(stride, words): (usize, &[u64])| {
                (1..stride)
                    .rfind(|&word| words[word..].iter().step_by(stride).any(|&own| own != 0))
                    .map_or(1, |word| word + 1)
            };
            let stride = pieces.clone().map(needed).fold(1 + usize::from(has_merits), usize::max);
            let mut words = Vec::with_capacity(len * stride);
            for (own, piece) in pieces {
                if own == stride {
                    words.extend_from_slice(piece);
                    continue;
                }
                for entry in piece.chunks_exact(own) {
                    words.extend(entry.iter().copied().pad_using(stride, |_| 0).take(stride));
                }
            }
            Arc::new(Row { has_merits, stride, words })
        };
        (0..strip[0].words.len() / (strip[0].rows * strip[0].stride)).map(row).collect()
    }

    fn column(&self, column: usize) -> &[u64] {
        &self.words[column * self.rows * self.stride..][..self.rows * self.stride]
    }
}

/// Copies entries that lie side by side to every so-manyth place. Inlined, it copies a known number of words.
#[inline(always)]
fn spread(from: &[u64], to: &mut [u64], stride: usize, every: usize) {
    for (entry, place) in from.chunks_exact(stride).zip(to.chunks_mut(stride * every)) {
        place[..stride].copy_from_slice(entry);
    }
}
