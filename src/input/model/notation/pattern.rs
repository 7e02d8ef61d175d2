//! The words of `--avoid`: `xx/xo`, or `xx/xo:fixed`.

use itertools::Itertools;

use crate::base::{Result, limits, refuse, text};
use crate::board::{Grid, Offset};
use crate::puzzle::place::Pattern;

/// Its rows may also be lines, and its marks may have spaces between them. In a box, `|` parts its layers.
pub fn parse(word: &str, grid: &Grid) -> Result<Pattern> {
    let shown = format!("--avoid '{:.60}'", text::one_line(word));
    let word = word.to_lowercase();
    let (drawing, is_fixed) = match word.split_once(':') {
        None => (word.as_str(), false),
        Some((drawing, "fixed")) => (drawing, true),
        Some(_) => refuse!("{shown}: only :fixed may follow a pattern"),
    };
    let layers = drawing.split('|').map(rows).collect_vec();
    if layers.len() > 1 && (grid.is_flat() || drawing.trim().contains('\n')) {
        refuse!("{shown}: | parts layers, which need a box and a pattern on one line");
    }
    let mut places = Vec::new();
    for (z, y, row) in
        (0..).zip(&layers).flat_map(|(z, rows)| (0..).zip(rows).map(move |(y, row)| (z, y, row)))
    {
        for (x, mark) in (0..).zip(row.chars()) {
            match mark {
                'x' | 'o' => places.push((Offset { x, y, z }, mark == 'x')),
                '.' => {}
                _ => refuse!(
                    "{shown}: {mark:?} is none of x (a piece), o (an empty cell) and . (anything); give each pattern its own --avoid"
                ),
            }
        }
    }
    limits::TILE_CELLS.check(places.len())?;
    if places.is_empty() {
        refuse!("{shown}: a pattern needs an x (a piece) or an o (an empty cell)");
    } else if !layers.iter().flatten().map(|row| row.len()).all_equal() {
        refuse!(
            "{shown}: its rows differ in length; fill them up with . for anything, or o for an empty cell"
        );
    }
    let name = layers.iter().map(|rows| rows.join("/")).join("|") + if is_fixed { ":fixed" } else { "" };
    Ok(Pattern::new(name, &places, if is_fixed { &grid.turns[..1] } else { grid.turns }))
}

/// Without the empty ones at both ends.
fn rows(layer: &str) -> Vec<String> {
    let rows = layer.split(['/', '\n']).map(|row| row.split_whitespace().join(""));
    let mut rows = rows.skip_while(String::is_empty).collect_vec();
    rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
    rows
}
