//! Chunks as bytes. Each word of a record takes only as many as that word needs anywhere in its chunk.
//!
//! A chunk is its limbs and its records, as 32-bit numbers, and then a column for each word: a byte for its width,
//! and its value in each record. Zeros end a block, so that any value can be moved as a whole word.

use std::ops::BitOr;

use crate::engine::frontier::store::Chunk;

const WORD: usize = size_of::<u64>();

/// Replaces the bytes by the block of these chunks.
pub fn pack(chunks: &[Chunk], key_words: usize, bytes: &mut Vec<u8>) {
    bytes.clear();
    for Chunk { limbs, words } in chunks {
        let stride = key_words + limbs;
        let records = words.len() / stride;
        bytes.extend([*limbs as u32, records as u32].into_iter().flat_map(u32::to_le_bytes));
        for place in 0..stride {
            let column = words.chunks_exact(stride).map(|record| record[place]);
            let width = WORD - column.clone().fold(0, u64::bitor).leading_zeros() as usize / 8;
            bytes.push(width as u8);
            let mut end = bytes.len();
            bytes.resize(end + records * width + WORD, 0);
            // Each value overwrites the leading zeros of the one before.
            for value in column {
                bytes[end..end + WORD].copy_from_slice(&value.to_le_bytes());
                end += width;
            }
            bytes.truncate(end);
        }
    }
    bytes.extend([0; WORD]);
}

/// `None` if the bytes are no block.
pub fn unpack(mut bytes: &[u8], key_words: usize) -> Option<Vec<Chunk>> {
    let mut chunks = Vec::new();
    while bytes.len() > WORD {
        let limbs = take_number(&mut bytes)?;
        let records = take_number(&mut bytes)?;
        if !(1..bytes.len()).contains(&limbs) {
            return None;
        }
        let stride = key_words + limbs;
        let chunk = chunks.push_mut(Chunk::with_room(key_words, limbs, None));
        chunk.words.resize(records.checked_mul(stride).filter(|&size| size <= chunk.words.capacity())?, 0);
        for place in 0..stride {
            let width = usize::from(*bytes.split_off_first()?);
            let mask = u64::MAX.unbounded_shr(8 * WORD.checked_sub(width)? as u32);
            for record in chunk.words.chunks_exact_mut(stride) {
                record[place] = u64::from_le_bytes(*bytes.first_chunk()?) & mask;
                bytes = &bytes[width..];
            }
        }
    }
    Some(chunks)
}

fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(bytes.split_off(..size_of::<u32>())?.try_into().ok()?) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_of_any_widths_come_back_as_they_were() {
        let (mut rng, mut bytes) = (fastrand::Rng::with_seed(1), Vec::new());
        for key_words in [1, 2, 3, 16] {
            let mut chunk = |limbs: usize| {
                let shifts: Vec<u32> = (0..key_words + limbs).map(|_| rng.u32(..=64)).collect();
                let shifts = shifts.repeat(rng.usize(1..=128));
                Chunk { limbs, words: shifts.iter().map(|&shift| rng.u64(..).unbounded_shr(shift)).collect() }
            };
            let chunks = [1, 1, 3, 2, 40].map(&mut chunk);
            pack(&chunks, key_words, &mut bytes);
            let unpacked = unpack(&bytes, key_words).unwrap();
            let spelt = |chunk: &Chunk| (chunk.limbs, chunk.words.clone());
            assert!(unpacked.iter().map(spelt).eq(chunks.iter().map(spelt)));
            assert!(unpack(&bytes[..bytes.len() - WORD - 1], key_words).is_none());
        }
    }

    #[test]
    fn leading_zeros_take_no_room() {
        let mut bytes = Vec::new();
        pack(&[Chunk { limbs: 2, words: [0xabcdef, 7, 0].repeat(100) }], 1, &mut bytes);
        assert_eq!(bytes.len(), 8 + 3 + 100 * (3 + 1) + WORD);
    }
}
