//! The rectangle around a board, and how its edges are joined.

use crate::base::{Result, limits};

/// A place in the frame, numbered along the rows from the top left.
pub type Cell = u32;

/// Columns to the right and rows down.
pub type Offset = (i32, i32);

pub const SIDES: [Offset; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    Plane,
    Cylinder,
    Torus,
}

/// The rectangle around a board, which fixes the names of the cells and the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub rows: i32,
    pub cols: i32,
    pub topology: Topology,
}

impl Frame {
    pub fn new(rows: usize, cols: usize, topology: Topology) -> Result<Frame> {
        limits::CELLS.check(rows.saturating_mul(cols))?;
        Ok(Frame { rows: rows as i32, cols: cols as i32, topology })
    }

    pub fn area(&self) -> usize {
        (self.rows * self.cols) as usize
    }

    pub fn shorter_side(&self) -> i32 {
        self.rows.min(self.cols)
    }

    /// The top left and the bottom right.
    pub fn corners(&self) -> [Offset; 2] {
        [(0, 0), (self.cols - 1, self.rows - 1)]
    }

    pub fn wraps_across(&self) -> bool {
        self.topology != Topology::Plane
    }

    pub fn wraps_down(&self) -> bool {
        self.topology == Topology::Torus
    }

    pub fn is_square_torus(&self) -> bool {
        self.wraps_down() && self.rows == self.cols
    }

    pub fn position(&self, cell: Cell) -> Offset {
        (cell as i32 % self.cols, cell as i32 / self.cols)
    }

    /// As on a chessboard, where a1 is.
    pub fn is_dark(&self, cell: Cell) -> bool {
        let (x, y) = self.position(cell);
        (x + self.rows - y) % 2 == 1
    }

    /// The cell's middle, in half cells from the centre of the frame.
    pub fn centred(&self, cell: Cell) -> Offset {
        let (x, y) = self.position(cell);
        (2 * x + 1 - self.cols, 2 * y + 1 - self.rows)
    }

    #[inline(always)]
    pub fn wrap(&self, (x, y): Offset) -> Offset {
        (
            if self.wraps_across() { reduced(x, self.cols) } else { x },
            if self.wraps_down() { reduced(y, self.rows) } else { y },
        )
    }

    #[inline]
    pub fn cell_at(&self, position: Offset) -> Option<Cell> {
        let (x, y) = self.wrap(position);
        ((0..self.cols).contains(&x) && (0..self.rows).contains(&y)).then(|| (y * self.cols + x) as Cell)
    }

    pub fn step(&self, cell: Cell, (dx, dy): Offset) -> Option<Cell> {
        let (x, y) = self.position(cell);
        self.cell_at((x + dx, y + dy))
    }
}

/// The remainder. Most values are within one period of it, and need no division.
#[inline]
fn reduced(value: i32, period: i32) -> i32 {
    let near = value + if value < 0 { period } else { 0 } - if value >= period { period } else { 0 };
    if (0..period).contains(&near) { near } else { value.rem_euclid(period) }
}
