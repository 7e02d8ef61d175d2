//! The names of cells: `a1` is bottom left, and after `z` comes `aa`.

use itertools::Itertools;

use super::frame::{Cell, Frame};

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
}
