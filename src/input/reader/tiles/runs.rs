//! Telling the titles of a file of tiles from its rows.
//!
//! A piece may be drawn in its own letter, and a title may be one letter, so a short line can be either.
//! The lines are first grouped into *runs* of rows in one mark. A line that may be a title is then judged
//! by its neighbours and by the habits of the file, and refused if those leave it open.

use itertools::Itertools;

use super::titles;
use crate::input::reader::drawing::{is_cell, is_usual, is_usual_gap, kind};
use crate::input::reader::line::{self, is_label};
use crate::input::reader::refusal::{Read, refuse_at};
use crate::input::reader::table::{self, Grain};
use crate::input::reader::{field, nested};

const UNDECIDED: &str = "this may be a title or cells; end a title with a colon, or draw the tile in x";
const UNREADABLE: &str = "this is no title and no row; draw a tile in one mark, with . for gaps";

#[derive(Default)]
pub struct Run<'a> {
    pub title: Option<&'a str>,
    /// None, for a title alone.
    pub rows: Vec<&'a str>,
    /// The marks of its cells. Tiles side by side may each have their own.
    marks: Vec<char>,
    /// Whether the run before ends on the line before.
    pub is_joined: bool,
    /// All of it, if it was one line with `/` between the rows.
    pub word: Option<&'a str>,
}

pub fn read(text: &str) -> Read<Vec<Run<'_>>> {
    let mut runs = group(text)?;
    let is_lettered = runs.iter().any(|run| run.is_in_own_letter() && run.lone_line().is_none());
    for index in 1..runs.len() {
        let has_title = index > 1 && runs[index - 1].is_joined && runs[index - 2].rows.is_empty();
        if runs[index - 1].is_title_of(&runs[index], has_title, is_lettered)? {
            runs[index - 1].title = runs[index - 1].rows.pop();
        }
    }
    settle_first_rows(&mut runs, is_lettered)?;
    // Without a letter for each tile, a change of mark is a slip, or one of the marks stands for gaps.
    for pack in
        runs.chunk_by(|a, b| !a.rows.is_empty() && !b.rows.is_empty() && b.is_joined && b.word.is_none())
    {
        let is_lettered = pack.iter().filter(|run| run.is_in_own_letter()).count() >= 2;
        if pack.len() > 1 && !(is_lettered && pack.iter().map(|run| &run.marks).all_unique()) {
            refuse_at!(pack[1].rows[0], "the mark changes here; leave a blank line between tiles");
        }
    }
    Ok(runs)
}

/// The different marks of a row's cells. `None` if a word has two, or one that no tile is drawn in.
pub fn cell_marks(row: &str) -> Option<Vec<char>> {
    let mut marks = Vec::new();
    for word in line::words(row).filter(|word| !field::is_null(word)) {
        let all = field::mark(word).map_or(word.chars().collect(), |mark| vec![mark]);
        let cells = all.into_iter().filter(|&mark| !is_usual_gap(mark) && mark != '/');
        marks.extend(cells.unique_by(|&mark| kind(mark)).at_most_one().ok()?);
    }
    let are_marks = marks.iter().all(|&mark| is_usual(mark) || mark.is_alphanumeric());
    are_marks.then(|| distinct(marks))
}

/// A few marks are enough to tell which rows go together.
fn distinct(marks: Vec<char>) -> Vec<char> {
    marks.into_iter().unique_by(|&mark| kind(mark)).take(64).collect()
}

fn group(text: &str) -> Read<Vec<Run<'_>>> {
    let lines = table::unruled(&text.lines().collect_vec(), usize::MAX);
    let mut runs: Vec<Run> = Vec::new();
    let (mut is_joined, mut has_titles) = (false, false);
    for (line, below) in lines.into_iter().chain([""]).tuple_windows() {
        if is_joined && line.trim() == "|" && line::width(below) > 0 {
            refuse_at!(
                line,
                "this may part two tiles or two layers; leave a blank line, or put the layers side by side"
            );
        } else if line::width(line) == 0 || line::is_fence(line) {
            is_joined = false;
            continue;
        }
        // In the middle of a drawing, and in a file without titles, `x2` is more likely a slip than a label.
        let are_labels = (!is_joined || has_titles) && line::words(line).all(is_label);
        // Labels side by side have none of the marks of the row below them.
        let goes_on = |marks: &[char]| below.contains(marks) && titles::amount(line).is_none();
        let is_row = |marks: &Vec<char>| marks.len() < 2 || !are_labels || goes_on(marks);
        let is_words = || line::is_prose(line, is_usual) || line::is_remark(line);
        let is_size = !is_joined && line::size(line).is_some();
        let is_word = line.contains('/');
        let next = Run { is_joined, word: is_word.then_some(line), ..Run::default() };
        match (cell_marks(line).filter(is_row), runs.last_mut().filter(|_| is_joined)) {
            (Some(marks), Some(run)) if !is_word && run.goes_on_with(&marks) => {
                run.marks = distinct([&run.marks[..], &marks].concat());
                run.rows.push(line);
            }
            (Some(marks), _) => runs.push(Run { rows: line.split('/').collect(), marks, ..next }),
            (None, Some(run)) if run.is_mistyped_in(line) => refuse_at!(line, "{UNREADABLE}"),
            (None, _) if nested::is_part(line) => refuse_at!(line, "arrays and drawings are mixed here"),
            (None, _) if are_labels || is_words() || is_size => runs.push(Run { title: Some(line), ..next }),
            (None, _) => table::check_legible(line).and_then(|()| refuse_at!(line, "{UNREADABLE}"))?,
        }
        let is_title = runs.last().is_some_and(|run| run.rows.is_empty());
        has_titles |= is_title;
        is_joined = is_title || !is_word;
    }
    Ok(runs)
}

/// Whether two marks could be the letters of two pieces in one file.
fn are_alike(a: char, b: char) -> bool {
    let sort = |c: char| (c.is_uppercase(), c.is_lowercase(), c.is_numeric());
    a.is_alphanumeric() && sort(a) == sort(b)
}

impl<'a> Run<'a> {
    fn goes_on_with(&self, marks: &[char]) -> bool {
        let is_shared = marks.iter().any(|&mark| self.marks.iter().any(|&own| kind(own) == kind(mark)));
        !self.rows.is_empty() && (is_shared || marks.is_empty() || self.marks.is_empty())
    }

    /// Whether the line is mostly this run's own letter, and so no title.
    fn is_mistyped_in(&self, line: &str) -> bool {
        let own = line::marks(line).filter(|mark| self.marks.contains(mark) || is_usual_gap(*mark)).count();
        self.is_in_own_letter() && 2 * own > line::width(line)
    }

    fn is_in_own_letter(&self) -> bool {
        self.marks.iter().any(|&mark| !is_cell(mark, None))
    }

    /// Its only line, if that looks like a word or a label.
    fn lone_line(&self) -> Option<&'a str> {
        let [line] = self.rows[..] else { return None };
        (is_label(line) || self.is_in_own_letter() && !line.contains(is_usual_gap)).then_some(line)
    }

    /// Whether a run of one line, such as `F` or `III`, is no tile but the title of the next.
    fn is_title_of(&self, next: &Run, has_title: bool, is_lettered: bool) -> Read<bool> {
        let (Some(line), Some(&other)) = (self.lone_line(), next.marks.first()) else { return Ok(false) };
        let Some(&mark) = self.marks.first() else { return Ok(true) };
        let is_letter = is_label(line) && line::width(line) == 1;
        Ok(match (next.is_joined, are_alike(mark, other)) {
            (true, _) if line::size(line).is_some_and(|sides| sides.len() == 2) => true,
            (true, false) if !has_title || mark.is_numeric() => true,
            (is_joined, _) if has_title || is_usual(mark) && !is_joined => false,
            _ if is_letter && !is_lettered && !next.is_in_own_letter() => true,
            (false, _) if is_letter && is_lettered => mark == other,
            (is_joined, is_alike) if !is_letter && (is_lettered || is_alike && !is_joined) => false,
            _ if !is_letter && is_label(line) => true,
            _ => refuse_at!(line, "{UNDECIDED}"),
        })
    }

    /// Whether the first line is one letter or digit that the tile below could not have as a cell.
    fn first_row_stands_apart(&self) -> Read<bool> {
        let Ok(mark) = line::marks(self.rows[0]).exactly_one() else { return Ok(false) };
        let table = table::of_lines(&self.rows, Grain::Picture)?;
        let is_cell = |field: &str| field.contains(|c| !is_usual_gap(c));
        let touches = table[0].fields.iter().zip(&table[1].fields).any(|(a, b)| is_cell(a) && is_cell(b));
        let below = self.rows[1..].concat();
        Ok(below.contains('#') && !below.contains(mark) || !mark.is_lowercase() && !touches)
    }
}

/// Decides whether a label in a drawing's own mark, such as `X` above `###`, is its title or its first row.
fn settle_first_rows(runs: &mut [Run], is_lettered: bool) -> Read<()> {
    let (mut doubtful, mut untitled) = (Vec::new(), 0);
    for index in 0..runs.len() {
        let has_title = index > 0 && runs[index - 1].rows.is_empty();
        let run = &mut runs[index];
        let Some(&first) = run.rows.first() else { continue };
        // A lone digit above longer rows may be their number, their height or their copies.
        let is_digit = matches!(line::trim(first).as_bytes(), [b'0'..=b'9']);
        let may_be_number = is_digit && run.rows.iter().any(|row| line::width(row) > 1);
        let is_stray = is_label(first) && run.is_in_own_letter();
        match run.rows.len() {
            _ if has_title && !may_be_number => {}
            1 if is_stray && !is_lettered => refuse_at!(first, "{UNDECIDED}"),
            rows if rows < 2 || !is_label(first) || run.word.is_some() => untitled += 1,
            _ if run.first_row_stands_apart()? => run.title = Some(run.rows.remove(0)),
            _ => doubtful.push((index, may_be_number)),
        }
    }
    // One letter, or a number, has nothing to tell it from a row.
    let is_bare = |line: &&str| line::width(line) == 1 || field::is_value(line::trim(line));
    let labels = runs.iter().filter_map(|run| run.title).filter(is_bare);
    let initials = labels.filter_map(|line| line::marks(line).next()).unique().collect_vec();
    for (index, may_be_number) in doubtful {
        let run = &mut runs[index];
        let mark = run.marks.first().copied().unwrap_or_default();
        let is_customary = initials.iter().any(|&initial| are_alike(initial, mark));
        if is_customary && untitled == 0 && line::width(run.rows[0]) == 1 {
            run.title = Some(run.rows.remove(0));
        } else if is_customary || may_be_number || !run.rows[1..].concat().contains(mark) {
            refuse_at!(run.rows[0], "{UNDECIDED}");
        }
    }
    Ok(())
}
