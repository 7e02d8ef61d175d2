//! Drawings of boards and tiles, in the many forms that people paste.
//!
//! Where two readings are possible the parser refuses and shows the place, because a silently
//! different board would give a wrong count.

use itertools::Itertools;

use super::Offset;
use crate::error::{Error, Result, refuse};
use crate::text;

const CELL_MARKS: &str = "x#*o1■█×";
const GAP_MARKS: &str = ".-0_·□";
const SEPARATORS: [char; 3] = ['\t', ',', ';'];

/// Rows of cells and gaps, not all of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    rows: Vec<Vec<bool>>,
    /// The line of words above the drawing, if there was one.
    title: Option<String>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    fn complain(&self, column: usize, cause: &str) -> Error {
        text::complain_at(self.number, column + 1, self.text, cause)
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    fn marks(&self) -> impl Iterator<Item = (usize, char)> {
        self.text.chars().enumerate().filter(|&(_, c)| !is_padding(c))
    }

    /// A title is words. A row with a slip of the finger, or with one bad field, is no title.
    fn is_title(&self) -> bool {
        let strangers = |word: &str| word.chars().filter(|&c| !is_cell(c) && !is_gap(c)).count();
        let words = self.text.split(is_padding).filter(|word| !word.is_empty());
        let lone_marks =
            words.clone().filter(|word| word.chars().count() == 1 && strangers(word) == 0).count();
        lone_marks < 2
            && words
                .into_iter()
                .any(|word| strangers(word) >= 2 && 2 * strangers(word) > word.chars().count())
    }
}

fn is_cell(c: char) -> bool {
    CELL_MARKS.contains(c.to_ascii_lowercase())
}

fn is_gap(c: char) -> bool {
    GAP_MARKS.contains(c)
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"' || SEPARATORS.contains(&c)
}

impl Drawing {
    /// Whether a word is meant as a drawing rather than as a name.
    pub fn is_meant(word: &str) -> bool {
        word.trim().contains('\n')
            || word.chars().all(|c| is_cell(c) || is_gap(c) || is_padding(c) || c == '/')
    }

    pub fn parse(text: &str) -> Result<Drawing> {
        let mut lines = text::rows(text)
            .map(|(number, text)| Line { number, text })
            .skip_while(Line::is_blank)
            .collect_vec();
        while lines.pop_if(|line| line.is_blank()).is_some() {}
        let title = (lines.len() > 1 && lines[0].is_title()).then(|| lines.remove(0));
        let lines = lines.into_iter().skip_while(Line::is_blank).collect_vec();
        if let Some(blank) = lines.iter().find(|line| line.is_blank()) {
            return Err(blank.complain(0, "a blank line inside the drawing; delete it, or fill it with dots"));
        }
        Drawing::from_lines(&lines, title)
    }

    /// Drawings set apart by blank lines or titles. A line with `/` in it is a drawing of its own.
    pub fn parse_several(text: &str) -> Result<Vec<Drawing>> {
        let (mut drawings, mut title, mut rows) = (Vec::new(), None, Vec::new());
        for (number, text) in (1..).zip(text.lines().chain([""])) {
            let line = Line { number, text };
            let ends_drawing = line.marks().next().is_none() || line.is_title() || text.contains('/');
            if !ends_drawing {
                rows.push(line);
                continue;
            }
            if !rows.is_empty() {
                drawings.push(Drawing::from_lines(&std::mem::take(&mut rows), title.take())?);
            }
            if text.contains('/') && Drawing::is_meant(text) {
                let rows = text.split('/').map(|text| Line { number, text }).collect_vec();
                drawings.push(Drawing::from_lines(&rows, title.take())?);
            } else if line.is_title() {
                title = Some(line);
            } else if text.contains('/') {
                Drawing::from_lines(&[line], None)?;
            }
        }
        Ok(drawings)
    }

    fn from_lines(lines: &[Line], title: Option<Line>) -> Result<Drawing> {
        check_marks(lines)?;
        let separates = |&separator: &char| lines.iter().any(|line| line.text.trim().contains(separator));
        let rows: Vec<Vec<bool>> = match SEPARATORS.into_iter().find(separates) {
            Some(separator) => lines.iter().map(|line| fields(line, separator)).try_collect()?,
            None => aligned(lines)?,
        };
        if !rows.iter().flatten().any(|&cell| cell) {
            refuse!("the drawing has no cells; mark each with x, as in .xx./xxxx");
        }
        Ok(Drawing { rows, title: title.map(|line| text::one_line(line.text.trim())) })
    }

    pub fn note(&self) -> Option<String> {
        self.title.as_ref().map(|title| format!("skipped the title line '{title}'"))
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn cells(&self) -> impl Iterator<Item = Offset> {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(|(y, row)| row.iter().positions(|&cell| cell).map(move |x| (x as i32, y)))
    }

    /// The drawing without its empty margins at the sides, and at the top and bottom.
    pub fn trimmed(&self, sides: bool, ends: bool) -> Drawing {
        let span = |trim: bool, whole: usize, coordinate: fn(Offset) -> i32| {
            let used = self.cells().map(coordinate).minmax().into_option().filter(|_| trim);
            used.map_or(0..whole, |(first, last)| first as usize..last as usize + 1)
        };
        let columns = span(sides, self.width(), |(x, _)| x);
        let rows = self.rows[span(ends, self.height(), |(_, y)| y)].iter();
        let rows = rows.map(|row| row.iter().copied().take(columns.end).skip(columns.start).collect());
        Drawing { rows: rows.collect(), title: None }
    }

    /// The drawing as one word, such as `xx/x.`.
    pub fn word(&self) -> String {
        let row = |row: &Vec<bool>| match row.is_empty() {
            true => ".".to_owned(),
            false => row.iter().map(|&cell| if cell { 'x' } else { '.' }).collect(),
        };
        self.rows.iter().map(row).join("/")
    }
}

/// Refuses strange characters, and two kinds of cell mark, of which one may stand for a gap.
fn check_marks(lines: &[Line]) -> Result<()> {
    let kind = |c: char| if c == '#' { 'x' } else { c.to_ascii_lowercase() };
    let mut first = None;
    for line in lines {
        for (column, c) in line.marks().filter(|&(_, c)| !is_gap(c)) {
            if !is_cell(c) {
                return Err(line.complain(column, &format!("{c:?} is neither a cell (x) nor a gap (.)")));
            }
            let usual = *first.get_or_insert(c);
            if kind(usual) != kind(c) {
                let cause = format!("both {usual:?} and {c:?} mark cells; use x for cells and . for gaps");
                return Err(line.complain(column, &cause));
            }
        }
    }
    Ok(())
}

/// A row from a spreadsheet, where an empty field is a gap.
fn fields(line: &Line, separator: char) -> Result<Vec<bool>> {
    let mut row = vec![None];
    for (column, c) in line.text.chars().enumerate() {
        if c == separator {
            row.push(None);
        } else if !is_padding(c) && row.last_mut().and_then(|field| field.replace(is_cell(c))).is_some() {
            return Err(line.complain(column, &format!("two marks with no {separator:?} between them")));
        }
    }
    Ok(row.into_iter().map(|field| field == Some(true)).collect())
}

/// Rows whose marks line up in columns, side by side or set apart by spaces.
fn aligned(lines: &[Line]) -> Result<Vec<Vec<bool>>> {
    let marks = || lines.iter().flat_map(Line::marks);
    let indent = marks().map(|(column, _)| column).min().unwrap_or(0);
    let pitch = marks().fold(0, |pitch, (column, _)| num_integer::gcd(pitch, column - indent)).max(1);
    let has_gap_marks = marks().any(|(_, c)| is_gap(c));
    let is_spaced = |line: &Line| line.marks().tuple_windows().all(|(a, b)| b.0 > a.0 + 1);
    let spaces_are_unclear = has_gap_marks || (pitch == 1 && lines.iter().all(is_spaced));
    let mut rows = Vec::new();
    for line in lines {
        let mut row = Vec::new();
        for (column, c) in line.marks() {
            let place = (column - indent) / pitch;
            if spaces_are_unclear && place > row.len() {
                let cause = "the space before this may be a gap or padding; write each gap as a dot";
                return Err(line.complain(column, cause));
            }
            row.resize(place, false);
            row.push(is_cell(c));
        }
        rows.push(row);
    }
    Ok(rows)
}
