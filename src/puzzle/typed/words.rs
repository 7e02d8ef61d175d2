//! Taking one line of a grid apart.

use itertools::Itertools;

use super::source::{Source, is_number};
use super::symbols::is_gap;
use crate::puzzle::solution::Figure;
use crate::text;

const SEPARATORS: [char; 3] = ['\t', ',', ';'];
const BARS: [char; 5] = ['|', '│', '┃', '║', '┆'];

/// What sets the words of a line apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// A spreadsheet's separator. An empty field is a blank cell.
    Fields,
    /// A bar between any two cells, and perhaps around them. A cell may be blank.
    Bars,
    /// Spaces, or nothing. A blank cell leaves no word.
    Spaces,
}

pub struct Row<'a> {
    pub line: &'a str,
    /// Slices of the line, some of them empty.
    pub words: Vec<&'a str>,
    pub spacing: Spacing,
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"' || SEPARATORS.contains(&c) || is_bar(c)
}

pub fn is_bar(c: char) -> bool {
    BARS.contains(&c)
}

/// The pieces of a line between any kind of padding.
pub fn chunks(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_padding).filter(|chunk| !chunk.is_empty())
}

/// Each character that can be seen, as a word.
pub fn symbols(word: &str) -> impl Iterator<Item = &str> {
    word.matches(|c: char| !is_padding(c) && !text::is_unseen(c))
}

fn field(part: &str) -> &str {
    part.trim_matches(|c: char| c.is_whitespace() || c == '"' || text::is_unseen(c))
}

impl<'a> Row<'a> {
    pub fn new(source: Source, line: &'a str) -> Row<'a> {
        // Tabs around one word are blank cells. Around a whole row they are only an indent.
        let is_one_word =
            |word: &str| symbols(word).count() <= 1 || (is_number(word) && !source.is_placement());
        let separator = SEPARATORS.into_iter().find(|&separator| line.trim().contains(separator));
        let separator = separator.or((line.contains('\t') && is_one_word(field(line))).then_some('\t'));
        if let Some(separator) = separator {
            return Row { line, words: line.split(separator).map(field).collect(), spacing: Spacing::Fields };
        }
        let between_bars = line.split(is_bar).map(field).collect_vec();
        let is_framed_row = source.figure == Figure::Regions && chunks(line).count() == 1;
        let is_cell = |word: &&str| symbols(word).count() <= 1 || (is_one_word(word) && !is_framed_row);
        if between_bars.len() > 1 && between_bars.iter().all(is_cell) {
            return Row { line, words: between_bars, spacing: Spacing::Bars };
        }
        Row { line, words: spaced(source, line), spacing: Spacing::Spaces }
    }

    /// The words that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.words.iter().copied().filter(|word| !word.is_empty())
    }
}

/// Whole words where a cell's name may be long, and otherwise characters.
fn spaced<'a>(source: Source, line: &'a str) -> Vec<&'a str> {
    let words = chunks(line).collect_vec();
    let are_names = match source.figure {
        Figure::Pieces { .. } => false,
        Figure::Tour { .. } => true,
        Figure::Regions => {
            let are_numbers = words.iter().all(|word| is_number(word) || is_gap(word));
            words.len() > 1 && (are_numbers || words.len() == source.columns())
        }
    };
    if are_names { words } else { symbols(line).collect() }
}
