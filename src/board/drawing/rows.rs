//! From the lines of a drawing to its rows.

use itertools::Itertools;

use super::line::{Legend, Line, SEPARATORS, is_padding, is_usual_cell, is_usual_gap, kind};
use crate::error::Result;
use crate::lists::Lists;

/// What stands at one place of a drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A space or an empty field: a gap within the drawing, and nothing around it.
    Blank,
    Gap,
    Cell,
}

pub const HOW_TO_MARK: &str = "use x for cells and . for gaps, or name a board's own marks with --cells";

pub fn read(lines: &[Line], legend: Legend) -> Result<Lists<Spot>> {
    for line in lines {
        line.check_legible()?;
    }
    if legend == Legend::Usual {
        check_marks(lines)?;
    }
    let spot = |mark: char| if legend.is_cell(mark) { Spot::Cell } else { Spot::Gap };
    let separates = |&separator: &char| lines.iter().any(|line| line.text.trim().contains(separator));
    match SEPARATORS.into_iter().find(separates) {
        Some(separator) => fields(lines, separator, spot),
        None => aligned(lines, spot),
    }
}

/// Refuses strange characters, and two kinds of cell mark, of which one may stand for a gap.
fn check_marks(lines: &[Line]) -> Result<()> {
    let mut first = None;
    for line in lines {
        for (column, c) in line.marks().filter(|&(_, c)| !is_usual_gap(c)) {
            if !is_usual_cell(c) {
                return Err(
                    line.complain(column, &format!("{c:?} is neither a cell nor a gap; {HOW_TO_MARK}"))
                );
            }
            let usual = *first.get_or_insert(c);
            if kind(usual) != kind(c) {
                return Err(
                    line.complain(column, &format!("both {usual:?} and {c:?} mark cells; {HOW_TO_MARK}"))
                );
            }
        }
    }
    Ok(())
}

/// Rows from a spreadsheet.
fn fields(lines: &[Line], separator: char, spot: impl Fn(char) -> Spot) -> Result<Lists<Spot>> {
    let (mut rows, mut row) = (Lists::default(), Vec::new());
    for line in lines {
        let mut field = Spot::Blank;
        for (column, c) in line.characters() {
            if c == separator {
                row.push(std::mem::replace(&mut field, Spot::Blank));
            } else if !is_padding(c) {
                if field != Spot::Blank {
                    return Err(
                        line.complain(column, &format!("two marks with no {separator:?} between them"))
                    );
                }
                field = spot(c);
            }
        }
        rows.push(row.drain(..).chain([field]));
    }
    Ok(rows)
}

/// Rows whose marks line up in columns, side by side or set apart by spaces.
fn aligned(lines: &[Line], spot: impl Fn(char) -> Spot) -> Result<Lists<Spot>> {
    let marks = || lines.iter().flat_map(Line::marks);
    let indent = marks().map(|(column, _)| column).min().unwrap_or(0);
    let pitch = marks().fold(0, |pitch, (column, _)| num_integer::gcd(pitch, column - indent)).max(1);
    let has_gap_marks = marks().any(|(_, c)| spot(c) == Spot::Gap);
    let is_spaced = |line: &Line| line.marks().tuple_windows().all(|(a, b)| b.0 > a.0 + 1);
    let spaces_are_unclear = has_gap_marks || (pitch == 1 && lines.iter().all(is_spaced));
    let (mut rows, mut row) = (Lists::default(), Vec::new());
    for line in lines {
        for (column, c) in line.marks() {
            let place = (column - indent) / pitch;
            if spaces_are_unclear && place > row.len() {
                let cause =
                    "the space before this may be a gap or padding; give each gap a mark, such as a dot";
                return Err(line.complain(column, cause));
            }
            row.resize(place, Spot::Blank);
            row.push(spot(c));
        }
        rows.push(row.drain(..));
    }
    Ok(rows)
}
