//! Continuing the work of earlier releases, where they stored it otherwise. `tests/data` pins files of each.

use std::fs::{self, File};
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::contents::Contents;
use super::record::Record;
use super::shard::Shard;
use crate::base::{Error, Result};
use crate::problem::{Cube, Fingerprint};

/// Shards add up only if they cut each problem alike, so this goes up whenever the choice of cubes changes. The
/// journals of release 0.1 and of 5f9b010 have none.
pub const SPLITTING: u32 = 2;

/// No block of a layer is longer, so a damaged length cannot ask for much memory.
const MOST_WORDS_IN_A_BLOCK: usize = 1 << 24;

/// Hands over the blocks of a layer of format 1 or 2, each as its limbs and its records. They may be trusted only if
/// this then says that the file is whole.
pub fn read_layer(
    path: &Path,
    heading: &str,
    mut take: impl FnMut(u32, &[u64]) -> Result<()>,
) -> Result<bool> {
    let mut file = BufReader::new(File::open(path).map_err(Error::reading(path))?);
    file.seek(SeekFrom::Start(heading.len() as u64)).map_err(Error::reading(path))?;
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(heading.as_bytes());
    let mut head = [0u32; 2];
    let mut words: Vec<u64> = Vec::new();
    while file.read_exact(bytemuck::cast_slice_mut(&mut head)).is_ok() {
        let [limbs, length] = head;
        words.resize((length as usize).min(MOST_WORDS_IN_A_BLOCK), 0);
        if file.read_exact(bytemuck::cast_slice_mut(&mut words)).is_err() {
            break;
        }
        checksum.update(bytemuck::cast_slice(&head));
        checksum.update(bytemuck::cast_slice(&words));
        // An empty block ends the file.
        if words.is_empty() {
            let mut stored = [0; 4];
            return Ok(file.read_exact(&mut stored).is_ok() && stored == checksum.finalize().to_le_bytes());
        }
        take(limbs, &words)?;
    }
    Ok(false)
}

/// The journals of the shards of this count that an earlier splitting began, among the files in the folder of `own`.
/// A shard cuts each problem as they did, so that their finished work adds up with its own.
pub fn earlier_shards(own: &Path, question: &str, shard: Shard) -> Vec<PathBuf> {
    let is_earlier = |path: &PathBuf| match Record::first_in(path) {
        Ok(Some(Record::Start { question: theirs, shard: Some(other), splitting })) => {
            theirs == question && other.count == shard.count && splitting < SPLITTING
        }
        _ => false,
    };
    let files = std::path::absolute(own).ok().and_then(|own| fs::read_dir(own.parent()?).ok());
    files.into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_earlier).sorted().collect()
}

/// The cubes of the problem in the first of those journals that has any. They are read without a lock, since their
/// shards may be running, and a record once written never changes.
pub fn earlier_split(journals: &[PathBuf], problem: Fingerprint) -> Option<Vec<Cube>> {
    journals.iter().find_map(|path| {
        let (mut contents, _) = Contents::parse(&mut File::open(path).ok()?, path).ok()?;
        contents.splits.remove(&problem.to_string())
    })
}
