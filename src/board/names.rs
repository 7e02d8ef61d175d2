//! The names of cells: `a1` is bottom left, and after `z` comes `aa`. In a box, `a1.2` is behind `a1.1`.

use itertools::Itertools;

use super::frame::{Cell, Frame};
use super::offset::Offset;

impl Frame {
    pub fn column_name(column: i32) -> String {
        let letter = char::from(b'a' + (column % 26) as u8);
        if column < 26 { letter.into() } else { format!("{}{letter}", Self::column_name(column / 26 - 1)) }
    }

    pub fn name(&self, cell: Cell) -> String {
        let Offset { x, y, z } = self.position(cell);
        let name = format!("{}{}", Self::column_name(x), self.rows - y);
        if self.grid().is_flat() { name } else { format!("{name}.{}", z + 1) }
    }

    /// The first few names, for a message.
    pub fn names(&self, cells: &[Cell]) -> String {
        let more = if cells.len() > 12 { ", ..." } else { "" };
        cells.iter().take(12).map(|&cell| self.name(cell)).join(", ") + more
    }

    /// The cell's place in the order a1, b1, ..., a2, and layer by layer.
    pub fn rank(&self, cell: Cell) -> i32 {
        let position = self.position(cell);
        self.cell(Offset { y: self.rows - 1 - position.y, ..position }) as i32
    }
}
