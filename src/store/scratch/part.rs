//! A part: a file of blocks, and then their index. A checkpoint is one too, after a line that says what it is of.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use tempfile::{NamedTempFile, TempPath};

use super::folder::Folder;
use crate::base::{Error, Result};

/// The numbers that the index has for each block, and those after it: how many blocks, and its checksum.
const ENTRY: usize = 5 * size_of::<u32>();
const TRAILER: usize = 2 * size_of::<u32>();

/// Some packed states, all of one bin.
#[derive(Clone, Copy)]
pub struct Block {
    pub bin: u32,
    pub states: u32,
    /// What they take in memory.
    pub bytes: u32,
    pub(super) length: u32,
    pub(super) checksum: u32,
    pub(super) offset: u64,
    /// Which of a spilled's parts has it.
    pub(super) part: u32,
}

impl Block {
    fn end(&self) -> u64 {
        self.offset + u64::from(self.length)
    }
}

/// A part that is being written, by any number of threads. It vanishes if it is dropped.
pub struct PartWriter {
    /// The name that it will have, or else its folder.
    pub(super) path: PathBuf,
    pub(super) written: Mutex<(File, Vec<Block>)>,
    draft: Option<TempPath>,
    /// The bytes before the first block.
    start: u64,
}

impl PartWriter {
    /// One that never has a name, so that not even a kill leaves it behind.
    pub fn nameless(scratch: &Path) -> Result<PartWriter> {
        let file = fs::create_dir_all(scratch).and_then(|()| tempfile::tempfile_in(scratch));
        let written = Mutex::new((file.map_err(Error::writing(scratch))?, Vec::new()));
        Ok(PartWriter { path: scratch.to_owned(), written, draft: None, start: 0 })
    }

    pub fn named(folder: &Folder, name: &str) -> Result<PartWriter> {
        let (file, draft) = folder.draft(name)?.into_parts();
        Ok(PartWriter {
            path: folder.path().join(name),
            written: Mutex::new((file, Vec::new())),
            draft: Some(draft),
            start: 0,
        })
    }

    pub fn headed(path: &Path, heading: &str) -> Result<PartWriter> {
        let mut file = File::create(path).map_err(Error::writing(path))?;
        file.write_all(heading.as_bytes()).map_err(Error::writing(path))?;
        let written = Mutex::new((file, Vec::new()));
        Ok(PartWriter { path: path.to_owned(), written, draft: None, start: heading.len() as u64 })
    }

    pub fn write(&self, bin: u32, states: u32, bytes: u32, packed: &[u8]) -> Result<()> {
        let length = packed.len() as u32;
        let checksum = crc32fast::hash(packed);
        let (file, blocks) = &mut *self.written.lock();
        file.write_all(packed).map_err(Error::writing(&self.path))?;
        let offset = blocks.last().map_or(self.start, Block::end);
        blocks.push(Block { bin, states, bytes, length, checksum, offset, part: 0 });
        Ok(())
    }

    /// Gives the part its name.
    pub fn publish(mut self, folder: &Folder) -> Result<()> {
        let name = name(&self.path);
        let draft = self.draft.take().expect("only a named part is published");
        folder.publish(NamedTempFile::from_parts(self.finish(&name)?, draft), &name)
    }

    /// Adds the index. `label` is the part's name or heading.
    pub fn finish(self, label: &str) -> Result<File> {
        let (mut file, blocks) = self.written.into_inner();
        let entry = |block: &Block| [block.bin, block.states, block.bytes, block.length, block.checksum];
        let numbers = blocks.iter().flat_map(entry).chain([blocks.len() as u32]);
        let mut index: Vec<u8> = numbers.flat_map(u32::to_le_bytes).collect();
        index.extend(checksum(label, &index).to_le_bytes());
        file.write_all(&index).map_err(Error::writing(&self.path))?;
        Ok(file)
    }
}

/// The blocks of a finished part, which is a layer's part of this number. `None` if it is damaged.
pub(super) fn index(path: &Path, part: u32, heading: Option<&str>) -> Result<Option<Vec<Block>>> {
    let file = File::open(path).map_err(Error::reading(path))?;
    let label = heading.map_or_else(|| name(path), str::to_owned);
    read_index(&file, &label, heading.map_or(0, str::len) as u64, part).map_err(Error::reading(path))
}

fn read_index(file: &File, label: &str, start: u64, part: u32) -> io::Result<Option<Vec<Block>>> {
    let size = file.metadata()?.len();
    let last = |length: usize| {
        let Some(start) = size.checked_sub(length as u64) else { return Ok(None) };
        let mut bytes = vec![0; length];
        file.read_exact_at(&mut bytes, start).map(|()| Some(bytes))
    };
    let Some(trailer) = last(TRAILER)? else { return Ok(None) };
    let [entries, stored] = numbers(&trailer);
    let length = (entries as usize).saturating_mul(ENTRY);
    let Some(index) = last(length.saturating_add(TRAILER))? else { return Ok(None) };
    if checksum(label, &index[..length + size_of::<u32>()]) != stored {
        return Ok(None);
    }
    let mut blocks: Vec<Block> = Vec::new();
    for entry in index[..length].chunks_exact(ENTRY) {
        let [bin, states, bytes, length, checksum] = numbers(entry);
        let offset = blocks.last().map_or(start, Block::end);
        blocks.push(Block { bin, states, bytes, length, checksum, offset, part });
    }
    Ok((blocks.last().map_or(start, Block::end) + index.len() as u64 == size).then_some(blocks))
}

fn numbers<const N: usize>(bytes: &[u8]) -> [u32; N] {
    std::array::from_fn(|place| u32::from_le_bytes(bytes.as_chunks().0[place]))
}

/// It covers the label too, so that no part can stand in for another.
fn checksum(label: &str, index: &[u8]) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(label.as_bytes());
    checksum.update(index);
    checksum.finalize()
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
