//! A layer on the disk: the blocks of all its parts, by bin.

use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use super::folder::{Folder, damaged};
use super::part::{self, Block, PartWriter};
use crate::base::{Error, Result, input};

pub struct Spill {
    paths: Vec<PathBuf>,
    /// Its only part, if that has no name.
    nameless: Option<File>,
    blocks: Vec<Block>,
    /// What to say of a file that fails its checks.
    damaged: fn(&Path) -> Error,
}

/// One thread's way of reading. A spilled may have more parts than a process may have open files.
#[derive(Default)]
pub struct Reader {
    open: Option<(u32, File)>,
    buffer: Vec<u8>,
}

impl Spill {
    pub fn open(folder: &Folder, names: impl Iterator<Item = String>) -> Result<Spill> {
        let paths: Vec<PathBuf> = names.map(|name| folder.path().join(name)).collect();
        let mut blocks = Vec::new();
        for (number, path) in (0..).zip(&paths) {
            blocks.extend(part::index(path, number, None)?.ok_or_else(|| damaged(path))?);
        }
        Ok(Spill::new(paths, None, blocks, damaged))
    }

    /// Of one part that starts with this heading.
    pub fn headed(path: &Path, heading: &str, damaged: fn(&Path) -> Error) -> Result<Spill> {
        let blocks = part::index(path, 0, Some(heading))?.ok_or_else(|| damaged(path))?;
        Ok(Spill::new(vec![path.to_owned()], None, blocks, damaged))
    }

    /// Of what has been written to a nameless part.
    pub fn of(part: PartWriter) -> Spill {
        let (file, blocks) = part.written.into_inner();
        let damaged = |path: &Path| {
            input!("a part in {} was damaged on the disk; name another --scratch", path.display())
        };
        Spill::new(vec![part.path], Some(file), blocks, damaged)
    }

    fn new(
        paths: Vec<PathBuf>,
        nameless: Option<File>,
        mut blocks: Vec<Block>,
        damaged: fn(&Path) -> Error,
    ) -> Spill {
        blocks.sort_by_key(|block| block.bin);
        Spill { paths, nameless, blocks, damaged }
    }

    /// In the order of their bins.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn blocks_of(&self, bins: Range<u32>) -> &[Block] {
        let [start, end] =
            [bins.start, bins.end].map(|bin| self.blocks.partition_point(|block| block.bin < bin));
        &self.blocks[start..end.max(start)]
    }

    /// In the order in which they lie on the disk, where neighbouring bins make one long run in each part.
    pub fn in_order(blocks: &[Block]) -> Vec<Block> {
        let mut blocks = blocks.to_vec();
        blocks.sort_unstable_by_key(|block| (block.part, block.offset));
        blocks
    }

    /// What `unpack` makes of a block, which it sees only if that is intact. It may still find it senseless.
    pub fn read<T>(
        &self,
        block: &Block,
        reader: &mut Reader,
        unpack: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let path = &self.paths[block.part as usize];
        reader.open.take_if(|(part, _)| *part != block.part);
        let file = match (&self.nameless, &mut reader.open) {
            (Some(file), _) => file,
            (None, Some((_, file))) => file,
            (None, open) => &open.insert((block.part, File::open(path).map_err(Error::reading(path))?)).1,
        };
        reader.buffer.resize(block.length as usize, 0);
        file.read_exact_at(&mut reader.buffer, block.offset).map_err(Error::reading(path))?;
        if crc32fast::hash(&reader.buffer) == block.checksum
            && let Some(unpacked) = unpack(&reader.buffer)
        {
            return Ok(unpacked);
        }
        Err((self.damaged)(path))
    }
}
