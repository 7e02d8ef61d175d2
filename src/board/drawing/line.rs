//! One line of a drawing, and what its marks mean.

use crate::error::{Error, Result};
use crate::text;

const CELL_MARKS: &str = "x#*o1■█×";
const GAP_MARKS: &str = ".-0_·□";
pub const SEPARATORS: [char; 3] = ['\t', ',', ';'];

/// Which marks are cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Legend<'a> {
    /// One of the usual marks, among the usual gaps.
    Usual,
    /// Exactly these. Every other mark is a gap.
    Cells(&'a str),
}

impl Legend<'_> {
    pub fn is_cell(self, mark: char) -> bool {
        match self {
            Legend::Usual => is_usual_cell(mark),
            Legend::Cells(marks) => marks.contains(mark),
        }
    }
}

pub fn is_usual_cell(c: char) -> bool {
    matches!(c, 'X' | 'O') || CELL_MARKS.contains(c)
}

pub fn is_usual_gap(c: char) -> bool {
    GAP_MARKS.contains(c)
}

pub fn is_usual(c: char) -> bool {
    is_usual_cell(c) || is_usual_gap(c)
}

pub fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"' || SEPARATORS.contains(&c)
}

/// Equal for marks that may stand side by side as cells of one drawing.
pub fn kind(mark: char) -> char {
    match mark {
        '#' | 'X' => 'x',
        'O' => 'o',
        other => other,
    }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// `column` counts from 0.
    pub fn complain(&self, column: usize, cause: &str) -> Error {
        text::complain_at(self.number, column + 1, self.text, cause)
    }

    pub fn check_legible(&self) -> Result<()> {
        match self.marks().find(|&(_, mark)| mark == text::ILLEGIBLE) {
            Some((column, _)) => Err(self.complain(column, text::SAVE_AS_UTF8)),
            None => Ok(()),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// What can be seen of the line, padding included, with its columns.
    pub fn characters(&self) -> impl Iterator<Item = (usize, char)> {
        self.text.chars().filter(|&c| !text::is_unseen(c)).enumerate()
    }

    pub fn marks(&self) -> impl Iterator<Item = (usize, char)> {
        self.characters().filter(|&(_, c)| !is_padding(c))
    }

    /// The line without the padding around it.
    pub fn content(&self) -> &str {
        self.text.trim_matches(is_padding)
    }

    /// Whether the line is words. A row with a slip of the finger, or with one bad field, is not.
    pub fn is_prose(&self, is_mark: impl Fn(char) -> bool) -> bool {
        // `No. 1` and `# piece 1` would seem to be mostly marks.
        let unnumbered = self.content().trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
        if unnumbered.eq_ignore_ascii_case("no.") {
            return true;
        }
        let text = if self.content().starts_with("# ") { unnumbered } else { self.text };
        let is_stranger = |c: char| !is_mark(c) && !text::is_unseen(c) && c != text::ILLEGIBLE;
        let strangers = |word: &str| word.chars().filter(|&c| is_stranger(c)).count();
        let length = |word: &str| word.chars().filter(|&c| c != text::ILLEGIBLE).count();
        let mut words = text.split(is_padding).filter(|word| !word.is_empty());
        let lone_marks = words.clone().filter(|word| length(word) == 1 && strangers(word) == 0);
        lone_marks.take(2).count() < 2
            && words.any(|word| strangers(word) >= 2 && 2 * strangers(word) > length(word))
    }
}
