//! Telling which words name files. A size, a name or a cell never does, so that no output of one command can
//! change the question of the next.

use std::path::{Path, PathBuf};

use super::notation::tiles::{self, split_copies};
use super::notation::{Sizes, quota};
use crate::base::{Result, refuse, text};
use crate::input::reader::{board, names};

/// The longest path that Linux takes.
const LONGEST_NAME: usize = 4096;

/// The files that words may name.
pub struct Files<'a>(&'a Path);

/// What a word is given for, which says what it may mean by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Board,
    Tiles,
    /// The regions of a quota, or a partial solution.
    Grid,
    Clauses,
}

impl Use {
    fn is_word(self, word: &str) -> bool {
        let mut entries = word.split([',', ';']).map(str::trim);
        match self {
            Use::Board => Sizes::is_plainly_meant(word),
            Use::Tiles => entries.all(tiles::is_name),
            Use::Grid => quota::names_lines(word) || entries.all(names::look_like_cells),
            Use::Clauses => {
                word.ends_with(" 0") && word.split_whitespace().all(|lit| lit.parse::<i32>().is_ok())
            }
        }
    }
}

impl<'a> Files<'a> {
    pub fn in_folder(folder: &'a Path) -> Self {
        Files(folder)
    }

    fn existing(&self, word: &str) -> Option<PathBuf> {
        Some(self.0.join(word)).filter(|path| !word.is_empty() && path.exists() && !path.is_dir())
    }

    /// The file that the word stands for, if it stands for one.
    pub fn named(&self, word: &str, purpose: Use) -> Result<Option<PathBuf>> {
        let Some(path) = self.existing(word).filter(|_| !purpose.is_word(word)) else { return Ok(None) };
        let is_drawing = !word.contains('/') && board::is_meant(word, None);
        if is_drawing && matches!(purpose, Use::Board | Use::Tiles) {
            let word = text::one_line(word);
            refuse!(
                "'{word}' is both a file and a drawing; write ./{word} for the file, or {word}/ for the drawing"
            );
        }
        Ok(Some(path))
    }

    /// A remark on a word that is taken as it stands, though a file has its name.
    pub fn passed_over(&self, word: &str, purpose: Use) -> Option<String> {
        let is_passed_over = purpose.is_word(word) && self.existing(word).is_some();
        let word = text::one_line(word);
        is_passed_over
            .then(|| format!("'{word}' is taken as it stands; for the file of that name, write ./{word}"))
    }

    /// The file in an entry such as `FILE` or `FILE:2`, and its copies.
    pub fn of_tiles<'e>(&self, entry: &'e str) -> Result<Option<(PathBuf, Option<&'e str>)>> {
        if let Some(path) = self.named(entry, Use::Tiles)? {
            return Ok(Some((path, None)));
        }
        let (word, Some(copies)) = split_copies(entry) else { return Ok(None) };
        if copies.contains([',', ';']) {
            return Ok(None);
        }
        Ok(self.named(word, Use::Tiles)?.map(|path| (path, Some(copies))))
    }

    /// Where the longest start of a list that names a file of tiles ends.
    pub fn end_of_name(&self, list: &str, separates: impl Fn(char) -> bool) -> Option<usize> {
        let ends = list.match_indices(separates).map(|(end, _)| end).chain([list.len()]);
        // One that is refused is kept whole too, to be refused when it is opened.
        ends.take_while(|&end| end <= LONGEST_NAME)
            .filter(|&end| !matches!(self.of_tiles(list[..end].trim()), Ok(None)))
            .last()
    }
}
