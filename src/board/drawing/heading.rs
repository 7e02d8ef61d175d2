//! The title and the size line that may stand above a drawing.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::line::{Legend, Line, is_padding, is_usual};
use super::spots::Drawing;
use crate::board::frame::Topology;
use crate::error::Result;
use crate::text;

/// A title, a size line, and a blank line after each.
pub const MOST_LINES: usize = 4;

/// The drawing, with a note on each line that was skipped. The first and last lines are not blank.
pub fn read_below(lines: &[Line], legend: Legend) -> Result<Drawing> {
    let Some((first, rest)) = split_first(lines) else { return Drawing::from_lines(lines, legend) };
    if !is_title(first, rest, legend)? {
        return read_below_size(lines, legend);
    }
    let mut drawing = read_below_size(rest, legend)?;
    let what = if size(first).is_some_and(|size| has_size(&drawing, &size)) { "size" } else { "title" };
    drawing.notes.insert(0, text::skipped(what, first.text));
    Ok(drawing)
}

/// The first line and what stands below it, if anything does.
fn split_first<'a>(lines: &'a [Line<'a>]) -> Option<(&'a Line<'a>, &'a [Line<'a>])> {
    let next = 1 + lines.get(1..)?.iter().position(|line| !line.is_blank())?;
    Some((&lines[0], &lines[next..]))
}

fn width(line: &Line) -> usize {
    line.marks().count()
}

fn is_title(first: &Line, rest: &[Line], legend: Legend) -> Result<bool> {
    if legend == Legend::Usual {
        return Ok(first.is_prose(is_usual));
    }
    // Any mark may be a wall now, so words are known by their marks occurring nowhere else.
    let below: FxHashSet<char> = rest.iter().flat_map(Line::marks).map(|(_, mark)| mark).collect();
    let is_mark = |c: char| is_usual(c) || legend.is_cell(c) || below.contains(&c);
    let is_prose = first.is_prose(is_mark);
    if rest.iter().all(|line| width(line) != width(first)) {
        let is_foreign =
            width(first) > 0 && first.marks().all(|(_, mark)| !is_mark(mark) && mark != text::ILLEGIBLE);
        return Ok(is_prose || (is_foreign && size(first).is_none()));
    }
    if is_prose && !first.marks().map(|(_, mark)| mark).all_equal() {
        return Err(first.complain(0, "this may be a title or a row; delete a title, or end it with a colon"));
    }
    Ok(false)
}

fn read_below_size(lines: &[Line], legend: Legend) -> Result<Drawing> {
    let Some((first, rest, size)) =
        split_first(lines).and_then(|(line, rest)| Some((line, rest, size(line)?)))
    else {
        return Drawing::from_lines(lines, legend);
    };
    // Such as 10 above a matrix of 1 and 0.
    let is_like_row = first.marks().any(|(_, mark)| legend.is_cell(mark)) || width(first) == width(&rest[0]);
    let as_row = Drawing::from_lines(lines, legend).ok().filter(|_| is_like_row);
    let stands_out = size.iter().all(|&side| side > 1)
        && rest.iter().map(width).all_equal()
        && width(first) < width(&rest[0]);
    let below = Drawing::from_lines(rest, legend);
    let fits = below.as_ref().is_ok_and(|below| has_size(below, &size));
    match as_row {
        Some(drawing) if !stands_out => Ok(drawing),
        Some(mut drawing) if !fits => {
            let note =
                format!("'{}' is not the size of what follows, so it was read as a row", first.content());
            drawing.notes.push(note);
            Ok(drawing)
        }
        _ => {
            let mut drawing = below?;
            if !fits {
                let whole = drawing.whole();
                let (rows, columns) = (whole.rows.len(), whole.columns.len());
                return Err(
                    first.complain(0, &format!("this is no row, and the size below it is {rows}x{columns}"))
                );
            }
            drawing.notes.push(text::skipped("size", first.text));
            Ok(drawing)
        }
    }
}

/// The one or two sides in a line such as `8`, `6 10` or `6x10`.
fn size(line: &Line) -> Option<Vec<usize>> {
    let content = line.content();
    let words = content.split(|c| is_padding(c) || "xX×".contains(c)).filter(|word| !word.is_empty());
    let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    let sides: Vec<usize> = words.take(3).map(side).collect::<Option<_>>()?;
    let is_digit = |c: char| c.is_ascii_digit();
    (content.starts_with(is_digit) && content.ends_with(is_digit) && sides.len() <= 2).then_some(sides)
}

/// Either side may come first, or alone.
fn has_size(drawing: &Drawing, size: &[usize]) -> bool {
    [drawing.whole(), drawing.around_marks(Topology::Plane)].into_iter().any(|extent| {
        let (rows, columns) = (extent.rows.len(), extent.columns.len());
        [rows, columns].starts_with(size) || [columns, rows].starts_with(size)
    })
}
