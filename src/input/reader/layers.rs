//! The layers of a box, which bars part: side by side on several lines, or one after the other in a word.

use itertools::Itertools;

use super::line::{self, is_bar};
use super::refusal::{Read, refuse_at};
use super::{field, table};
use crate::board::Frame;

/// The rows of each layer.
pub type Layers<'a> = Vec<Vec<&'a str>>;

/// Those of a drawing, unless it has no bars or they rule every cell. `word` is all the lines, if they were one word.
pub fn of_drawing<'a>(lines: &[&'a str], word: Option<&'a str>) -> Read<Option<Layers<'a>>> {
    let bars = |line: &&str| line.matches(is_bar).count();
    let has_rules = lines.iter().any(|line| line.contains(['+', '─', '=']) || line.contains("---"));
    if lines.iter().all(|line| bars(line) == 0) || has_rules && word.is_none() {
        return Ok(None);
    }
    let rows = table::unframed(lines, 0)?;
    let is_even = rows.iter().map(bars).all_equal();
    let parts = rows.iter().flat_map(|row| row.split(is_bar)).map(line::trim).collect_vec();
    if rows.iter().all(|row| bars(row) == 0)
        || parts.iter().all(|part| is_field(part)) && (is_even || word.is_none())
    {
        return Ok(None);
    }
    let layers = match word {
        Some(word) if is_even && rows.len() > 1 => {
            refuse_at!(
                word,
                "each row has bars, so the layers may be side by side; write each in full, as in xx/x.|x./.."
            )
        }
        Some(word) => in_turn(word),
        None if !is_even => return Ok(None),
        None if parts.iter().all(|part| is_field(part) || is_double(part)) => {
            if rows != lines || parts.iter().any(|part| is_field(part)) {
                return Ok(None);
            }
            refuse_at!(
                lines[0],
                "these bars may part cells or layers; write one mark for each cell, with spaces in a layer"
            )
        }
        None => side_by_side(&rows),
    };
    let indent = |row: &&str| row.len() - row.trim_start().len();
    if let Some(layer) =
        layers.iter().find(|layer| !layer.iter().filter(|row| !row.trim().is_empty()).map(indent).all_equal())
    {
        refuse_at!(layer[0], "the spaces in this layer may be gaps or padding; write each gap as a dot");
    }
    Ok(Some(layers))
}

fn is_field(part: &str) -> bool {
    line::width(part) <= 1 || field::is_value(part) && part.contains(|mark| !"01".contains(mark))
}

/// Such as `XX`, which is one cell in a table that has rules.
fn is_double(part: &str) -> bool {
    part.chars().count() == 2 && field::mark(part).is_some() && !field::is_value(part)
}

fn in_turn(word: &str) -> Layers<'_> {
    word.split(is_bar).map(|layer| layer.split('/').collect()).collect()
}

/// The lines have equally many bars.
fn side_by_side<'a>(lines: &[&'a str]) -> Layers<'a> {
    let rows = lines.iter().map(|line| line.split(is_bar).collect_vec()).collect_vec();
    (0..rows[0].len()).map(|layer| rows.iter().map(|row| row[layer]).collect()).collect()
}

/// The rows of all the layers, each filled up to the height of the highest.
pub fn stacked<'a>(layers: &Layers<'a>) -> Vec<&'a str> {
    let height = layers.iter().map(Vec::len).max().unwrap_or(0);
    layers.iter().flat_map(|layer| layer.iter().map(|row| row.trim()).pad_using(height, |_| "")).collect()
}

/// The lines of a figure on a box, with its layers one below the other. Titles stay where they are.
pub fn of_figure<'a>(lines: &[&'a str], word: Option<&'a str>, frame: &Frame) -> Vec<&'a str> {
    let has_all = |line: &&str| frame.layers > 1 && line.matches(is_bar).count() + 1 == frame.layers as usize;
    if let Some(word) = word.filter(has_all) {
        return in_turn(word).concat();
    }
    let lines = lines.iter().copied().filter(|line| !line::is_blank(line)).collect_vec();
    // More such lines are the layers themselves, with bars between their cells.
    let is_of_layers = |run: &[&str]| has_all(&run[0]) && run.len() == frame.rows as usize;
    let runs = lines.chunk_by(|a, b| has_all(a) == has_all(b));
    runs.flat_map(|run| if is_of_layers(run) { stacked(&side_by_side(run)) } else { run.to_vec() }).collect()
}
