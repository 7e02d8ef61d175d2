//! One drawing, whose size nothing else tells.

use itertools::Itertools;

use super::body::{Body, Noted};
use super::drawing::{self, Drawing, Legend, is_cell, is_usual};
use super::labels::{self, Series};
use super::refusal::{Read, refuse_at};
use super::table::{self, Grain};
use super::{field, layers, line, nested};
use crate::base::{Result, limits};
use crate::board::Surface;

/// Whether a word is meant as a drawing rather than as a name, or as a file that is not there.
pub fn is_meant(word: &str, legend: Legend) -> bool {
    let is_wall = |c: char| legend.is_some() && !c.is_lowercase();
    let belongs =
        |c| is_usual(c) || line::is_padding(c) || "/|".contains(c) || is_cell(c, legend) || is_wall(c);
    word.trim().contains('\n') || word.starts_with('[') || word.chars().all(belongs)
}

/// Only stored words are not read strictly.
pub fn read(text: &str, legend: Legend, is_strict: bool) -> Result<Noted<Drawing>> {
    limits::DRAWING.check(text.chars().count())?;
    let body = without_titles(Body::new(text)?, legend, is_strict);
    body.and_then(|body| below_size(body, legend, is_strict)).map_err(|refusal| refusal.placed_in(text))
}

fn without_titles<'a>(mut body: Body<'a>, legend: Legend, is_strict: bool) -> Read<Body<'a>> {
    let is_mark = |mark| is_usual(mark) || is_cell(mark, legend);
    // With a legend any mark may be a wall, and in the first reading any line but a title.
    let is_prose = |line: &str| line::is_prose(line, is_mark) && (legend.is_none() || line.contains(' '));
    let is_underline = |line: &str| legend.is_none() && field::mark(line::trim(line)) == Some('=');
    if is_strict || legend.is_none() {
        body.skip_around(1, |line| line::is_sentence(line, 0) && is_prose(line) || is_underline(line));
    }
    body.trim(|line| line.trim().is_empty());
    let (&[first, _, ..], false) = (&body.lines[..], nested::is_part(body.span())) else { return Ok(body) };
    let is_foreign = legend.is_some() && (body.first_is_foreign(is_mark) || line::is_remark(first));
    if is_foreign && body.first_stands_out() || legend.is_none() && is_prose(first) {
        body.skip_first(if line::size(first).is_some() { "size" } else { "title" });
    } else if is_foreign && !line::marks(first).all_equal() {
        refuse_at!(first, "this may be a title or a row; delete a title, or end it with a colon");
    }
    Ok(body)
}

/// A first line of numbers may be the size or a row, as `10` is above a matrix of bits.
fn below_size(whole: Body, legend: Legend, is_strict: bool) -> Read<Noted<Drawing>> {
    let as_row = drawing(&whole, legend, is_strict);
    if whole.lines.len() < 2 || line::size(whole.lines[0]).is_none() {
        return Ok((as_row?, whole.notes()));
    }
    let first = whole.lines[0];
    let mut body = whole.clone();
    body.skip_first("size");
    let below = drawing(&body, legend, is_strict);
    let extents = below.iter().flat_map(|below| [below.whole(), below.trimmed(true, Surface::PLANE)]);
    let fits = extents.into_iter().any(|extent| line::is_size(first, extent.map(|side| side.len())));
    let width = line::width(body.lines[0]);
    let is_like_row = line::width(first) == width || first.contains(|mark| is_cell(mark, legend));
    let stands_out = line::width(first) < width && body.lines.iter().all(|line| line::width(line) == width);
    let has_one = line::words(first).contains(&"1");
    let note = format!("'{}' is not the size of what follows, so it was read as a row", line::trim(first));
    let size = |below: Drawing| below.whole().map(|side| side.len()).iter().join("x");
    match (as_row, is_like_row) {
        (Ok(_), true) if fits && stands_out && has_one && is_strict && whole.span().contains('\n') => {
            refuse_at!(first, "this may be the size or a row; delete a size, or fill a row with gaps")
        }
        (Ok(drawing), true) if has_one || !stands_out => Ok((drawing, whole.notes())),
        _ if fits => Ok((below?, body.notes())),
        (Ok(drawing), true) => Ok((drawing, [whole.notes(), vec![note]].concat())),
        _ => refuse_at!(first, "this is no row, and the size below it is {}", size(below?)),
    }
}

fn drawing(body: &Body, legend: Legend, is_strict: bool) -> Read<Drawing> {
    if legend.is_some() && !is_strict {
        return Drawing::new(&table::of_lines(&body.lines, Grain::Picture)?, legend, is_strict);
    }
    if let Some(node) = nested::parse(body.span())? {
        return Drawing::new(&drawing::table_of_node(&node, legend)?, legend, is_strict);
    }
    if let Some(blank) = body.lines.iter().find(|line| line::is_blank(line)) {
        refuse_at!(blank, "a blank line inside the drawing; keep one drawing, or fill the line with dots");
    }
    // Where any mark may be a wall, so may a bar.
    if legend.is_none()
        && let Some(layers) = layers::of_drawing(&body.lines, body.word())?
    {
        let table = drawing::table(&layers::stacked(&layers), None)?;
        return Ok(Drawing::new(&table, None, is_strict)?.in_layers(Some(layers.len())));
    }
    let mut rows = table::unruled(&body.lines, usize::MAX);
    let has_heading = body.skipped.last().is_some_and(|(line, _)| labels::across(line, None).is_some());
    let has_heading = labels::strip_columns(&mut rows, 1, None).is_some() || has_heading;
    // Where any mark may be a wall, both the rows and the columns must have labels.
    let is_plain = |series| legend.is_none() && matches!(series, Series::Rising | Series::Falling);
    let down = labels::strip_rows(&mut rows, |series, _| has_heading || is_plain(series));
    let lines = if legend.is_none() || down.is_some() { &rows } else { &body.lines };
    Drawing::new(&drawing::table(lines, legend)?, legend, is_strict)
}
