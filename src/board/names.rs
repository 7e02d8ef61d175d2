//! The names of cells: `a1` is bottom left, and after `z` comes `aa`.

use itertools::{Itertools, iproduct};

use super::frame::{Cell, Frame, Offset};
use crate::error::{Result, input};
use crate::text;

const PLACES: [&str; 7] = ["centre", "center", "nw", "ne", "sw", "se", "corners"];

impl Frame {
    pub fn column_name(column: i32) -> String {
        let letter = char::from(b'a' + (column % 26) as u8);
        if column < 26 { letter.into() } else { format!("{}{letter}", Self::column_name(column / 26 - 1)) }
    }

    pub fn name(&self, cell: Cell) -> String {
        let (x, y) = self.position(cell);
        format!("{}{}", Self::column_name(x), self.rows - y)
    }

    /// The first few names, for a message.
    pub fn names(&self, cells: &[Cell]) -> String {
        let more = if cells.len() > 12 { ", ..." } else { "" };
        cells.iter().take(12).map(|&cell| self.name(cell)).join(", ") + more
    }

    /// The cell's place in the order a1, b1, ..., a2.
    pub fn rank(&self, cell: Cell) -> i32 {
        let (x, y) = self.position(cell);
        (self.rows - 1 - y) * self.cols + x
    }

    /// The cells that these names, rectangles and places stand for, sorted and without repeats.
    pub fn named(&self, words: &[String]) -> Result<Vec<Cell>> {
        let mut is_named = vec![false; self.area()];
        for word in words.iter().unique() {
            for (x, y) in self.positions(&word.trim().to_lowercase())? {
                is_named[(y * self.cols + x) as usize] = true;
            }
        }
        Ok(is_named.iter().positions(|&named| named).map(|cell| cell as Cell).collect())
    }

    /// Whether the word is a place, a cell or a rectangle on some board. A longer column, as in `grid2`, is a
    /// file's name far more often than a cell's.
    pub fn looks_like_cells(word: &str) -> bool {
        let is_cell = |name: &str| {
            let row = name.trim_start_matches(|c: char| c.is_ascii_lowercase());
            (1..=2).contains(&(name.len() - row.len())) && row.parse::<u32>().is_ok()
        };
        word.to_lowercase().split(':').all(|name| PLACES.contains(&name) || is_cell(name))
    }

    /// The cell with a name such as `c3`, in any letter case.
    pub fn cell_named(&self, name: &str) -> Result<Cell> {
        let (x, y) = self.one_position(&name.to_lowercase())?;
        Ok((y * self.cols + x) as Cell)
    }

    fn positions(&self, word: &str) -> Result<Vec<Offset>> {
        let (right, bottom) = (self.cols - 1, self.rows - 1);
        let between = |(x0, y0): Offset, (x1, y1): Offset| {
            iproduct!(x0.min(x1)..=x0.max(x1), y0.min(y1)..=y0.max(y1)).collect()
        };
        Ok(match (word, word.split_once(':')) {
            ("centre" | "center", _) => between((right / 2, bottom / 2), (self.cols / 2, self.rows / 2)),
            ("corners", _) => iproduct!([0, right], [0, bottom]).collect(),
            (_, Some((from, to))) => between(self.one_position(from)?, self.one_position(to)?),
            _ => vec![self.one_position(word)?],
        })
    }

    fn one_position(&self, word: &str) -> Result<Offset> {
        let (right, bottom) = (self.cols - 1, self.rows - 1);
        let corners = [("nw", (0, 0)), ("ne", (right, 0)), ("sw", (0, bottom)), ("se", (right, bottom))];
        if let Some(&(_, corner)) = corners.iter().find(|(name, _)| *name == word) {
            return Ok(corner);
        }
        let (letters, digits) = word.split_at(word.bytes().take_while(u8::is_ascii_lowercase).count());
        if letters.is_empty() || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(text::unknown("cell", word, ["a1", "f6:h8"].into_iter().chain(PLACES)));
        }
        let column = letters
            .bytes()
            .try_fold(0i32, |sum, letter| sum.checked_mul(26)?.checked_add(i32::from(letter - b'a') + 1));
        match (column, digits.parse::<i32>()) {
            (Some(column), Ok(row)) if column <= self.cols && (1..=self.rows).contains(&row) => {
                Ok((column - 1, self.rows - row))
            }
            _ => Err(input!(
                "cell {word} is off the board, which runs from a1 to {}",
                self.name(right as Cell)
            )),
        }
    }
}
