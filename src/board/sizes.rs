//! Rectangles and ranges of them: `8`, `6x10`, `2..12:2`, `3x10..20:2`.

use crate::error::{Result, input, refuse};
use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// The rows and columns of each board.
    pub boards: Vec<(usize, usize)>,
    /// For a range, the side that varies, board by board.
    pub varying: Option<Vec<usize>>,
}

impl Sizes {
    /// Whether a word is meant as a size rather than as a drawing.
    pub fn is_meant(word: &str) -> bool {
        word.trim().starts_with(|c: char| c.is_ascii_digit()) && !word.trim().contains(['/', '\n'])
    }

    pub fn parse(word: &str) -> Result<Sizes> {
        let text = word.replace(['X', '×', '*'], "x").replace(' ', "").replace("..=", "..");
        let sides: Vec<&str> = text.trim().split('x').collect();
        let values = |side: &str| side_values(side).map_err(|error| error.within(format!("board '{word}'")));
        let (boards, varying): (Vec<_>, _) = match sides[..] {
            [side] => (values(side)?.into_iter().map(|n| (n, n)).collect(), side),
            [rows, cols] if rows.contains("..") && cols.contains("..") => {
                refuse!("board '{word}': only one side may be a range, as in 3x10..20")
            }
            [rows, cols] => (
                itertools::iproduct!(values(rows)?, values(cols)?).collect(),
                if rows.contains("..") { rows } else { cols },
            ),
            _ => refuse!("board '{word}': a size has two sides at most, as in 6x10"),
        };
        for &(rows, cols) in &boards {
            limits::CELLS.check(rows.saturating_mul(cols))?;
        }
        Ok(Sizes { boards, varying: varying.contains("..").then(|| values(varying)).transpose()? })
    }
}

fn side_values(side: &str) -> Result<Vec<usize>> {
    let number = |digits: &str| {
        let positive = digits.parse().ok().filter(|&n: &usize| n > 0);
        positive.ok_or_else(|| input!("'{digits}' is not a size from 1 up; write 8, 6x10 or 2..12:2"))
    };
    let Some((first, rest)) = side.split_once("..") else { return Ok(vec![number(side)?]) };
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (first, last, step) = (number(first)?, number(last)?, number(step)?);
    if first > last {
        refuse!("the range is empty; write the smaller size first, as in {last}..{first}");
    }
    limits::RANGE.check((last - first) / step + 1)?;
    Ok((first..=last).step_by(step).collect())
}
