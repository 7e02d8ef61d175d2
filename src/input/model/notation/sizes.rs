//! Rectangles, boxes, named shapes and ranges of them: `8`, `6x10`, `2..12:2`, `3x10..20:2`, `8,10,14`, `2x3x1..9`,
//! `triangle:5`.

use itertools::Itertools;

use crate::base::{Result, input, limits, refuse, text};
use crate::board::Family;

pub struct Sizes {
    /// The rows and columns of each board's frame, and in a box its layers.
    pub boards: Vec<Vec<usize>>,
    /// For a range, the number that varies, board by board.
    pub varying: Option<Vec<usize>>,
    pub family: Option<Family>,
}

impl Sizes {
    /// Whether a word is meant as a size rather than as a drawing.
    pub fn is_meant(word: &str) -> bool {
        let (family, size) = split_family(word);
        family.is_some()
            || size.trim().starts_with(|c: char| c.is_ascii_digit())
                && !size.trim().contains(['/', '|', '\n'])
    }

    /// Whether it has nothing but what sizes and ranges are written in.
    pub fn is_plainly_meant(word: &str) -> bool {
        Sizes::is_meant(word)
            && split_family(word).1.chars().all(|c| c.is_ascii_digit() || "xX×*.,:= ".contains(c))
    }

    pub fn parse(word: &str) -> Result<Sizes> {
        let (family, size) = split_family(word);
        let text = size.replace(['X', '×', '*'], "x").replace(' ', "").replace("..=", "..");
        let sizes = match family {
            Some(family) => Sizes::of_family(family, text.trim()),
            None => Sizes::of_rectangles(text.trim()),
        };
        let sizes = sizes.map_err(|error| error.within(format!("board '{word}'")))?;
        for sides in &sizes.boards {
            limits::CELLS.check(sides.iter().copied().fold(1, usize::saturating_mul))?;
        }
        if !sizes.varying.iter().flatten().all_unique() {
            refuse!(
                "board '{word}': each size of a list must differ in the side that varies; one rectangle is written 8x8"
            );
        }
        Ok(sizes)
    }

    fn of_family(family: Family, text: &str) -> Result<Sizes> {
        if text.contains('x') {
            refuse!("it takes one number or a range, as in {0}:5 or {0}:1..8", family.name);
        }
        let numbers = listed_values(text)?;
        let dimensions = family.grid.map_or(2, |grid| grid.dimensions());
        let boards = numbers.iter().map(|&number| vec![family.side(number); dimensions]).collect();
        Ok(Sizes { boards, varying: varies(text).then_some(numbers), family: Some(family) })
    }

    fn of_rectangles(text: &str) -> Result<Sizes> {
        let is_list = text.contains(',') && text.split(',').all(|part| part.contains('x'));
        let mut boards = Vec::new();
        for part in if is_list { text.split(',').collect() } else { vec![text] } {
            boards.extend(rectangles(part)?);
            limits::RANGE.check(boards.len())?;
        }
        let Ok(dimensions) = boards.iter().map(Vec::len).all_equal_value() else {
            refuse!("a list has rectangles or boxes, but not both")
        };
        let axis = match is_list {
            true => Some(
                (0..dimensions)
                    .find(|&axis| !boards.iter().map(|sides| sides[axis]).all_equal())
                    .unwrap_or(0),
            ),
            false => text.split('x').position(varies),
        };
        let varying = axis.map(|axis| boards.iter().map(|sides| sides[axis]).collect());
        Ok(Sizes { boards, varying, family: None })
    }
}

/// The family in `triangle:5` and its size, or else none and the whole word.
fn split_family(word: &str) -> (Option<Family>, &str) {
    let named =
        |(name, size)| Some((text::look_up(name, &Family::ALL.map(|family| (family.name, family)))?, size));
    match word.split_once(':').and_then(named) {
        // Above a drawing it is a title.
        Some((family, size)) if !word.trim().contains('\n') => (Some(family), size),
        _ => (None, word),
    }
}

fn varies(text: &str) -> bool {
    text.contains("..") || text.contains(',')
}

fn rectangles(text: &str) -> Result<Vec<Vec<usize>>> {
    let sides = text.split('x').collect_vec();
    if sides.len() > 3 {
        refuse!("a size has three sides at most, as in 6x10 or 3x4x5");
    } else if sides.iter().filter(|side| varies(side)).count() > 1 {
        refuse!("only one side may be a range, as in 3x10..20");
    }
    let values: Vec<Vec<usize>> = sides.iter().map(|side| listed_values(side)).try_collect()?;
    Ok(match &values[..] {
        [sides] => sides.iter().map(|&side| vec![side; 2]).collect(),
        _ => values.into_iter().multi_cartesian_product().collect(),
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
