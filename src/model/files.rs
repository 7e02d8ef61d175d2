//! Telling which words name files.

use std::path::{Path, PathBuf};

use crate::puzzle::tile::stock::split_copies;

/// The longest path that Linux takes.
const LONGEST_NAME: usize = 4096;

/// The files that words may name.
pub struct Files<'a>(&'a Path);

impl<'a> Files<'a> {
    pub fn in_folder(folder: &'a Path) -> Self {
        Files(folder)
    }

    pub fn named(&self, word: &str) -> Option<PathBuf> {
        Some(self.0.join(word)).filter(|path| !word.is_empty() && path.exists() && !path.is_dir())
    }

    /// The file in an entry such as `FILE` or `FILE:2`, and its copies.
    pub fn of_tiles<'e>(&self, entry: &'e str) -> Option<(PathBuf, Option<&'e str>)> {
        let (word, copies) = split_copies(entry);
        let is_copies = copies.is_some_and(|copies| !copies.contains([',', ';']));
        let with_copies = || Some((self.named(word).filter(|_| is_copies)?, copies));
        self.named(entry).map(|path| (path, None)).or_else(with_copies)
    }

    /// Where the longest start of a list that names a file of tiles ends.
    pub fn end_of_name(&self, list: &str, separates: impl Fn(char) -> bool) -> Option<usize> {
        let ends = list.match_indices(separates).map(|(end, _)| end).chain([list.len()]);
        ends.take_while(|&end| end <= LONGEST_NAME)
            .filter(|&end| self.of_tiles(list[..end].trim()).is_some())
            .last()
    }
}
