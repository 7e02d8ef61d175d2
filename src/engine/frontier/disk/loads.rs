//! Moving states between the memory and the disk, on all threads.

use super::packing;
use crate::base::{Control, Result, pool};
use crate::engine::frontier::store::{Chunk, Layer, Part};
use crate::engine::run::Run;
use crate::store::{Block, PartWriter, Reader, Spill};

/// In memory. A block and its packed copy then stay in the cache.
const BYTES_PER_BLOCK: usize = 1 << 18;

pub fn bytes(blocks: &[Block]) -> usize {
    blocks.iter().map(|block| block.bytes as usize).sum()
}

pub fn states(blocks: &[Block]) -> usize {
    blocks.iter().map(|block| block.states as usize).sum()
}

pub fn bins(blocks: &[Block]) -> impl Iterator<Item = &[Block]> {
    blocks.chunk_by(|a, b| a.bin == b.bin)
}

/// The next load: whole bins of up to `usual` bytes, or one of up to `most`, or else some of that one.
pub fn next<'a>(blocks: &mut &'a [Block], usual: usize, most: usize) -> Option<&'a [Block]> {
    let first = bins(blocks).next()?;
    let length = match bytes(first) <= most {
        true => fitting(bins(blocks), usual).max(first.len()),
        false => fitting(first.chunks(1), usual).max(1),
    };
    blocks.split_off(..length)
}

/// The blocks of those first groups that come to at most so many bytes.
fn fitting<'a>(groups: impl Iterator<Item = &'a [Block]>, most: usize) -> usize {
    let mut length = 0;
    let mut total = 0;
    for group in groups {
        total += bytes(group);
        if total > most {
            break;
        }
        length += group.len();
    }
    length
}

/// The same blocks give the same parts in the same order, however the threads share them.
pub fn read(spilled: &Spill, blocks: &[Block], step: usize, key_words: usize, run: &Run) -> Result<Layer> {
    let read = |reader: &mut Reader, block: Block| {
        run.control.check()?;
        spilled.read(&block, reader, |packed| packing::unpack(packed, key_words)).map(Part)
    };
    let parts = pool::map_with(run.settings.threads, Spill::in_order(blocks), Reader::default, read)?;
    Ok(Layer { step, key_words, parts })
}

/// The layer's parts are the bins.
pub fn write(layer: &Layer, file: &PartWriter, threads: usize, control: &Control) -> Result<()> {
    let mut blocks = Vec::new();
    for (bin, Part(chunks)) in (0..).zip(&layer.parts) {
        let Some(largest) = chunks.iter().map(Chunk::bytes).max() else { continue };
        blocks.extend(chunks.chunks(BYTES_PER_BLOCK.div_ceil(largest)).map(|chunks| (bin, chunks)));
    }
    let write = |packed: &mut Vec<u8>, (bin, chunks): (u32, &[Chunk])| {
        control.check()?;
        packing::pack(chunks, layer.key_words, packed);
        let states: usize = chunks.iter().map(|chunk| chunk.records(layer.key_words)).sum();
        file.write(bin, states as u32, chunks.iter().map(Chunk::bytes).sum::<usize>() as u32, packed)
    };
    pool::share(threads, blocks, Vec::new, write, drop).map(drop)
}
