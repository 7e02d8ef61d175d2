//! A file of drawings, with blank lines or titles between them.
//!
//! A piece may be drawn in its own letter, and a title may be one letter, so a short line can be either.
//! The lines are first grouped into *runs* of rows in one mark. A line that may be a title is then judged
//! by its neighbours and by the habits of the file, and refused if those leave it open.

use itertools::Itertools;

use super::line::{Legend, Line, is_padding, is_usual, is_usual_cell, is_usual_gap, kind};
use super::spots::Drawing;
use crate::error::{Error, Result, refuse};
use crate::limits;

pub struct Several {
    pub drawings: Vec<Drawing>,
    /// The lines that were taken for titles.
    pub titles: Vec<String>,
}

struct Run<'a> {
    /// No rows, for a title.
    rows: Vec<Line<'a>>,
    title: Option<Line<'a>>,
    /// The first mark that is no gap.
    mark: Option<char>,
    /// Whether the run before ends on the line before.
    is_joined: bool,
    /// Whether it was one line, with `/` between the rows.
    is_word: bool,
}

pub fn parse(text: &str) -> Result<Several> {
    let mut runs = runs(text)?;
    settle_lone_lines(&mut runs)?;
    settle_first_rows(&mut runs)?;
    check_packing(&runs)?;
    let titles = runs.iter().filter_map(|run| Some(run.title?.content().to_owned())).collect();
    let drawn = runs.iter().filter(|run| !run.rows.is_empty());
    let drawings = drawn.map(|run| draw(&run.rows, run.mark)).try_collect()?;
    Ok(Several { drawings, titles })
}

/// One tile as a word or on several lines, in the usual marks or in its own letter.
pub fn parse_one(word: &str) -> Option<Result<Drawing>> {
    match one_mark(word.chars().filter(|&c| c != '/' && !is_padding(c))) {
        Some(Some(letter)) if !is_usual(letter) && word.trim().contains(['/', '\n']) => {
            Some(Drawing::parse(word, Legend::Cells(&letter.to_string())))
        }
        _ => Drawing::is_meant(word, Legend::Usual).then(|| Drawing::parse(word, Legend::Usual)),
    }
}

fn draw(rows: &[Line], mark: Option<char>) -> Result<Drawing> {
    let letter = mark.filter(|&mark| !is_usual_cell(mark)).map(String::from);
    Drawing::from_lines(rows, letter.as_deref().map_or(Legend::Usual, Legend::Cells))
}

/// The one mark of a row's cells, if it has any. `None` if these marks are no row.
fn one_mark(marks: impl Iterator<Item = char>) -> Option<Option<char>> {
    let mut cells = marks.filter(|&mark| !is_usual_gap(mark));
    let Some(first) = cells.next() else { return Some(None) };
    let is_mark = is_usual_cell(first) || first.is_alphanumeric();
    (is_mark && cells.all(|mark| kind(mark) == kind(first))).then_some(Some(first))
}

/// Such as `F`, `O4`, `0:`, `12.`, `(b)` or `#3`.
fn is_label(line: &Line) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let name = line.content().trim_start_matches(['(', '#']).trim_end_matches([':', ')']);
    let name = name.strip_suffix('.').filter(|rest| rest.ends_with(is_digit)).unwrap_or(name);
    let digits = name.strip_prefix(char::is_alphabetic).unwrap_or(name);
    let has_lettered_hash = line.content().starts_with('#') && digits != name;
    !name.is_empty() && digits.len() <= 3 && digits.chars().all(is_digit) && !has_lettered_hash
}

fn runs(text: &str) -> Result<Vec<Run<'_>>> {
    let mut runs: Vec<Run> = Vec::new();
    let (mut is_joined, mut rows) = (false, 0);
    for (number, text) in (1..).zip(text.lines()) {
        let line = Line { number, text };
        if line.marks().next().is_none() || text.starts_with("```") {
            is_joined = false;
            continue;
        }
        rows += 1 + text.matches('/').count();
        limits::TILE_FILE_ROWS.check(rows)?;
        let is_word = text.contains('/');
        let row_mark = one_mark(line.marks().map(|(_, mark)| mark).filter(|&mark| mark != '/'));
        // In the middle of a drawing, and in a file without titles, `x2` is more likely a slip than a label.
        let may_be_labelled = || !is_joined || runs.iter().any(|run| run.title.is_some());
        let is_title =
            row_mark.is_none() && (line.is_prose(is_usual) || (is_label(&line) && may_be_labelled()));
        if !is_title {
            line.check_legible()?;
        }
        let above = runs.last_mut().filter(|_| is_joined);
        match (row_mark, above) {
            (Some(mark), Some(run)) if !is_word && run.goes_on_with(mark) => {
                run.mark = run.mark.or(mark);
                run.rows.push(line);
            }
            (Some(mark), _) => {
                let rows = text.split('/').map(|text| Line { number, text }).collect();
                runs.push(Run { rows, title: None, mark, is_joined, is_word });
            }
            (None, Some(run)) if run.is_mistyped_in(&line) => return Err(unreadable(&line)),
            (None, _) if is_title => {
                runs.push(Run { rows: Vec::new(), title: Some(line), mark: None, is_joined, is_word: false });
            }
            (None, _) => return Err(unreadable(&line)),
        }
        is_joined = !is_word;
    }
    Ok(runs)
}

fn unreadable(line: &Line) -> Error {
    let mut cells = line.marks().filter(|&(_, mark)| !is_usual_gap(mark) && mark != '/').peekable();
    let first = cells.peek().map(|&(_, mark)| kind(mark));
    let (column, mark) =
        cells.find(|&(_, mark)| Some(kind(mark)) != first).unwrap_or((0, first.unwrap_or('?')));
    line.complain(
        column,
        &format!("{mark:?} does not fit; draw a tile in one mark, such as x, with . for gaps"),
    )
}

fn undecided(line: &Line) -> Error {
    line.complain(
        0,
        "this may be a title or cells of a tile; end a title with a colon, or draw the tile in x",
    )
}

/// Whether two marks could be the letters of two pieces in one file.
fn are_alike(a: char, b: char) -> bool {
    let sort = |c: char| (c.is_uppercase(), c.is_lowercase(), c.is_numeric());
    a.is_alphanumeric() && sort(a) == sort(b)
}

impl<'a> Run<'a> {
    fn goes_on_with(&self, mark: Option<char>) -> bool {
        let is_same = self.mark.zip(mark).is_none_or(|(own, other)| kind(own) == kind(other));
        !self.rows.is_empty() && is_same
    }

    /// Whether the line is mostly this run's own letter, and so no title.
    fn is_mistyped_in(&self, line: &Line) -> bool {
        let own = line.marks().filter(|&(_, mark)| Some(mark) == self.mark || is_usual_gap(mark)).count();
        self.is_in_own_letter() && 2 * own > line.marks().count()
    }

    fn is_in_own_letter(&self) -> bool {
        self.mark.is_some_and(|mark| !is_usual_cell(mark))
    }

    /// Its only line, if that looks like a word or a label.
    fn lone_line(&self) -> Option<Line<'a>> {
        let [line] = self.rows[..] else { return None };
        let is_unbroken = line.marks().all(|(_, mark)| !is_usual_gap(mark));
        (is_label(&line) || (self.is_in_own_letter() && is_unbroken)).then_some(line)
    }

    fn make_title_of_first_row(&mut self) {
        self.title = Some(self.rows.remove(0));
        self.mark = self.rows.iter().flat_map(Line::marks).map(|(_, c)| c).find(|&c| !is_usual_gap(c));
    }
}

/// Decides whether each run of one line, such as `F` or `III`, is a tile or the title of the next.
fn settle_lone_lines(runs: &mut [Run]) -> Result<()> {
    let is_lettered = runs.iter().any(|run| run.is_in_own_letter() && run.lone_line().is_none());
    for index in 1..runs.len() {
        let (run, next) = (&runs[index - 1], &runs[index]);
        let (Some(line), Some(next_mark)) = (run.lone_line(), next.mark) else { continue };
        let has_title = index > 1 && run.is_joined && runs[index - 2].rows.is_empty();
        let is_title = match run.mark {
            None => true,
            Some(_) if has_title => false,
            Some(mark) if is_usual_cell(mark) && !next.is_joined => false,
            Some(mark) if next.is_joined && !are_alike(mark, next_mark) => true,
            Some(mark) if is_label(&line) && line.content().chars().count() == 1 => {
                match (is_lettered, next.is_joined) {
                    (false, _) if !next.is_in_own_letter() => true,
                    (true, false) => mark == next_mark,
                    _ => return Err(undecided(&line)),
                }
            }
            Some(mark) if is_lettered || (are_alike(mark, next_mark) && !next.is_joined) => false,
            Some(_) if is_label(&line) => true,
            Some(_) => return Err(undecided(&line)),
        };
        if is_title {
            runs[index - 1].make_title_of_first_row();
        }
    }
    Ok(())
}

/// Decides whether a label in a drawing's own mark, such as `X` above `###`, is its title or its first row.
fn settle_first_rows(runs: &mut [Run]) -> Result<()> {
    let (mut doubtful, mut untitled) = (Vec::new(), 0);
    for index in 0..runs.len() {
        let has_title = index > 0 && runs[index - 1].rows.is_empty();
        let run = &mut runs[index];
        if has_title || run.rows.is_empty() {
            continue;
        }
        if run.is_word || run.rows.len() < 2 || !is_label(&run.rows[0]) {
            untitled += 1;
        } else if first_row_stands_apart(run) {
            run.make_title_of_first_row();
        } else {
            doubtful.push(index);
        }
    }

    let labels = runs.iter().filter_map(|run| run.title).filter(is_bare);
    let initials = labels.filter_map(|line| line.content().chars().next()).unique().collect_vec();
    for index in doubtful {
        let run = &mut runs[index];
        let (first, mark) = (run.rows[0], run.mark.unwrap_or_default());
        let is_customary = initials.iter().any(|&initial| are_alike(initial, mark));
        if is_customary && untitled == 0 && first.marks().count() == 1 {
            run.make_title_of_first_row();
        } else if is_customary || !recurs(mark, &run.rows[1..]) {
            return Err(undecided(&first));
        }
    }
    Ok(())
}

/// A label with nothing to tell it from a row: one letter, or a number.
fn is_bare(line: &Line) -> bool {
    line.marks().count() == 1 || line.marks().all(|(_, mark)| mark.is_ascii_digit() || mark == '.')
}

fn recurs(mark: char, rows: &[Line]) -> bool {
    rows.iter().flat_map(Line::marks).any(|(_, other)| other == mark)
}

/// Whether the first line is one letter or digit that the tile below could not have as a cell.
fn first_row_stands_apart(run: &Run) -> bool {
    let Ok((_, mark)) = run.rows[0].marks().exactly_one() else { return false };
    if recurs('#', &run.rows[1..]) && !recurs(mark, &run.rows[1..]) {
        return true;
    }
    let touches = |drawing: Drawing| {
        let top = drawing.cells().next().filter(|&(_, y)| y == 0);
        top.is_some_and(|(x, _)| drawing.cells().contains(&(x, 1)))
    };
    !mark.is_lowercase() && !draw(&run.rows, run.mark).is_ok_and(touches)
}

/// Tiles with nothing between them must each have a letter of their own. Otherwise a change of mark
/// is a slip, or one of the marks stands for gaps.
fn check_packing(runs: &[Run]) -> Result<()> {
    for pack in runs.chunk_by(|a, b| !a.rows.is_empty() && !b.rows.is_empty() && b.is_joined && !b.is_word) {
        let is_lettered = pack.iter().filter(|run| run.is_in_own_letter()).count() >= 2;
        if pack.len() > 1 && !(is_lettered && pack.iter().map(|run| run.mark).all_unique()) {
            let cause =
                "the mark changes here; draw a tile in one mark, and leave a blank line between tiles";
            return Err(pack[1].rows[0].complain(0, cause));
        }
    }
    if runs.iter().all(|run| run.rows.is_empty()) {
        refuse!("it has no drawings; mark each cell with x, and leave a blank line between tiles");
    }
    Ok(())
}
