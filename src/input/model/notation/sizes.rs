//! Rectangles and ranges of them: `8`, `6x10`, `2..12:2`, `3x10..20:2`, `8,10,14`.

use itertools::Itertools;

use crate::base::{Result, input, limits, refuse};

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

    /// Whether it has nothing but what sizes and ranges are written in.
    pub fn is_plainly_meant(word: &str) -> bool {
        Sizes::is_meant(word) && word.chars().all(|c| c.is_ascii_digit() || "xX×*.,:= ".contains(c))
    }

    pub fn parse(word: &str) -> Result<Sizes> {
        let text = word.replace(['X', '×', '*'], "x").replace(' ', "").replace("..=", "..");
        let text = text.trim();
        let is_of_rectangles = text.contains(',') && text.split(',').all(|part| part.contains('x'));
        let mut boards = Vec::new();
        for part in if is_of_rectangles { text.split(',').collect() } else { vec![text] } {
            boards.extend(rectangles(part).map_err(|error| error.within(format!("board '{word}'")))?);
            limits::RANGE.check(boards.len())?;
        }
        for &(rows, cols) in &boards {
            limits::CELLS.check(rows.saturating_mul(cols))?;
        }
        if !varies(text) {
            return Ok(Sizes { boards, varying: None });
        }
        let (rows, cols): (Vec<_>, Vec<_>) = boards.iter().copied().unzip();
        let rows_vary = if is_of_rectangles {
            !rows.iter().all_equal()
        } else {
            text.split('x').next().is_some_and(varies)
        };
        let varying = if rows_vary { rows } else { cols };
        if !varying.iter().all_unique() {
            refuse!(
                "board '{word}': each size of a list must differ in the side that varies; one rectangle is written 8x8"
            );
        }
        Ok(Sizes { boards, varying: Some(varying) })
    }
}

fn varies(text: &str) -> bool {
    text.contains("..") || text.contains(',')
}

fn rectangles(text: &str) -> Result<Vec<(usize, usize)>> {
    Ok(match text.split('x').collect_vec()[..] {
        [side] => listed_values(side)?.into_iter().map(|n| (n, n)).collect(),
        [rows, cols] if varies(rows) && varies(cols) => {
            refuse!("only one side may be a range, as in 3x10..20")
        }
        [rows, cols] => itertools::iproduct!(listed_values(rows)?, listed_values(cols)?).collect(),
        _ => refuse!("a size has two sides at most, as in 6x10"),
    })
}

fn listed_values(side: &str) -> Result<Vec<usize>> {
    let mut values = Vec::new();
    for range in side.split(',') {
        values.extend(side_values(range)?);
        limits::RANGE.check(values.len())?;
    }
    Ok(values)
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
