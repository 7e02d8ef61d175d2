//! The first step: setting the body apart from what surrounds it. Each line that is skipped gets a note.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::line::{self, SEPARATORS, is_fence, regex, width, words};
use super::nested;
use crate::base::{Result, limits, refuse, text};

/// What was read, and notes on how.
pub type Noted<T> = (T, Vec<String>);

#[derive(Clone)]
pub struct Body<'a> {
    text: &'a str,
    pub lines: Vec<&'a str>,
    /// The lines that were skipped, and what each was taken for.
    pub skipped: Vec<(&'a str, &'static str)>,
}

impl<'a> Body<'a> {
    pub fn new(text: &'a str) -> Result<Body<'a>> {
        limits::LINES.check(text.matches(['\n', '/']).count())?;
        let (fences, lines): (Vec<_>, _) = text.lines().partition(|line| is_fence(line));
        let skipped = fences.into_iter().unique().map(|fence| (fence, "fence")).collect();
        let mut body = Body { text, lines, skipped };
        body.trim(line::is_blank);
        Ok(body)
    }

    /// Drops the empty lines at both ends. One line that is left has `/` between its rows.
    pub fn trim(&mut self, is_empty: impl Fn(&str) -> bool) {
        self.lines.truncate(self.lines.iter().rposition(|line| !is_empty(line)).map_or(0, |last| last + 1));
        self.lines.drain(..self.lines.iter().take_while(|line| is_empty(line)).count());
        if let [word] = self.lines[..] {
            self.lines = word.split('/').collect();
        }
    }

    /// Skips the remarks above and below, and what else the use finds to be no row, but leaves `least` lines.
    pub fn skip_around(&mut self, least: usize, is_no_row: impl Fn(&str) -> bool) {
        let has_list = self.lines.iter().any(|line| nested::is_part(line));
        let is_words = |line| line::is_remark(line) || is_no_row(line) || has_list && line::is_output(line);
        let is_aside = |line: &&'a str| is_words(line) && !nested::is_part(line);
        let is_filled = |line: &&str| !line::trim(line).is_empty();
        for what in ["title", "closing"] {
            let spare = self.lines.iter().take(self.lines.len().saturating_sub(least));
            let outside = spare.take_while(|line| !is_filled(line) || is_aside(line));
            let count = outside.positions(is_filled).last().map_or(0, |last| last + 1);
            self.skipped.extend(self.lines.drain(..count).filter(is_filled).map(|line| (line, what)));
            self.lines.reverse();
        }
        self.trim(line::is_blank);
    }

    /// A list has no words, so any that stand around it are no part of it. Rows in one word are none.
    pub fn around_list(mut self) -> Body<'a> {
        let least = if self.span().contains('\n') { 1 } else { self.lines.len() };
        self.skip_around(least, |line| line::has_word(line) && !regex!(r"^[^ /]+/").is_match(line));
        self
    }

    /// Skips a first line that is this size, if the rows are not as many as the lines and not as like a size.
    pub fn skip_size(&mut self, size: [usize; 2]) {
        let sides = |line: &&str| line::size(line).map(|sides| sides.len());
        let is_unlike = || !self.lines[..2].iter().map(sides).all_equal() || self.first_stands_out();
        if ![0, 1, size[0]].contains(&self.lines.len()) && line::is_size(self.lines[0], size) && is_unlike() {
            self.skip_first("size");
        }
    }

    pub fn skip_first(&mut self, what: &'static str) {
        self.skipped.push((self.lines.remove(0), what));
        self.trim(line::is_blank);
    }

    /// Whether no other line has as many words and symbols as the first.
    pub fn first_stands_out(&self) -> bool {
        let shape = |line: &&str| (words(line).count(), width(line), line.matches(SEPARATORS).count());
        !self.lines[1..].iter().map(shape).contains(&shape(&self.lines[0]))
    }

    /// Whether the first line is a word, by its marks occurring nowhere else.
    pub fn first_is_foreign(&self, is_mark: impl Fn(char) -> bool) -> bool {
        let first = self.lines[0];
        let below: FxHashSet<char> = self.lines[1..].iter().flat_map(|line| line::marks(line)).collect();
        let is_mark = |mark: char| is_mark(mark) || below.contains(&mark) || mark == text::ILLEGIBLE;
        let is_odd = width(first) > 0 && !line::marks(first).any(is_mark) && self.first_stands_out();
        line::size(first).is_none() && (is_odd || line::is_prose(first, is_mark))
    }

    /// All the lines, if they are the rows of one word.
    pub fn word(&self) -> Option<&'a str> {
        Some(self.span()).filter(|span| !span.contains('\n'))
    }

    /// The lines as one slice of the text.
    pub fn span(&self) -> &'a str {
        let (Some(first), Some(last)) = (self.lines.first(), self.lines.last()) else { return "" };
        let offset = |line: &str| line.as_ptr().addr() - self.text.as_ptr().addr();
        &self.text[offset(first)..offset(last) + last.len()]
    }

    pub fn notes(&self) -> Vec<String> {
        let in_order = self.skipped.iter().sorted_by_key(|(line, _)| line.as_ptr());
        let shown = |line: &str| text::one_line(line.trim());
        in_order.map(|(line, what)| format!("skipped the {what} line '{:.100}'", shown(line))).collect()
    }
}

/// A model's keys, on the lines that they had, without a code fence and the words around it. Also notes on those.
pub fn unfenced(text: &str) -> Result<Noted<String>> {
    // A fence below a key is within that key's value.
    let Some(parts) = regex!(r"(?ms)\A([^=]*?^```.*?$)(.*)^```(.*)").captures(text) else {
        return Ok((text.to_owned(), Vec::new()));
    };
    let (_, [above, keys, below]) = parts.extract();
    if let Some(line) = below.lines().find(|line| line.contains('=')) {
        refuse!("'{:.60}' may be a key, but it is outside the code fence", text::one_line(line));
    }
    let around = above.lines().chain(below.lines()).filter(|line| !line.trim().is_empty());
    let skipped = around.map(|line| (line, if is_fence(line) { "fence" } else { "outer" })).collect();
    Ok(("\n".repeat(above.matches('\n').count()) + keys, Body { text, lines: Vec::new(), skipped }.notes()))
}
