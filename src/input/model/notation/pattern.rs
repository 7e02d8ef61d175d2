//! The words of `--avoid`: `xx/xo`, or `xx/xo:fixed`.

use itertools::Itertools;

use crate::base::{Result, limits, refuse, text};
use crate::puzzle::place::Pattern;

/// Its rows may also be lines, and its marks may have spaces between them.
pub fn parse(word: &str) -> Result<Pattern> {
    let shown = format!("--avoid '{:.60}'", text::one_line(word));
    let word = word.to_lowercase();
    let (drawing, is_fixed) = match word.split_once(':') {
        None => (word.as_str(), false),
        Some((drawing, "fixed")) => (drawing, true),
        Some(_) => refuse!("{shown}: only :fixed may follow a pattern"),
    };
    let rows = drawing.split(['/', '\n']).map(|row| row.split_whitespace().join("")).collect_vec();
    let rows = rows.iter().skip_while(|row| row.is_empty()).collect_vec();
    let rows = &rows[..rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1)];
    let mut places = Vec::new();
    for (y, row) in (0..).zip(rows) {
        for (x, mark) in (0..).zip(row.chars()) {
            match mark {
                'x' | 'o' => places.push(((x, y), mark == 'x')),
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
    } else if !rows.iter().map(|row| row.len()).all_equal() {
        refuse!(
            "{shown}: its rows differ in length; fill them up with . for anything, or o for an empty cell"
        );
    }
    let name = rows.iter().join("/") + if is_fixed { ":fixed" } else { "" };
    Ok(Pattern::new(name, &places, is_fixed))
}
