//! The rectangle around a board, and how its edges are joined.

use super::geometry::Geometry;
use crate::base::{Result, limits};

/// A place in the frame, numbered along the rows from the top left.
pub type Cell = u32;

/// Columns to the right and rows down.
pub type Offset = (i32, i32);

pub const SIDES: [Offset; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The rectangle around a board, which fixes the names of the cells and the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub rows: i32,
    pub cols: i32,
    pub geometry: Geometry,
}

impl Frame {
    pub fn new(rows: usize, cols: usize, geometry: Geometry) -> Result<Frame> {
        limits::CELLS.check(rows.saturating_mul(cols))?;
        Ok(Frame { rows: rows as i32, cols: cols as i32, geometry })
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

    fn sides(&self) -> Offset {
        (self.cols, self.rows)
    }

    pub fn is_plane(&self) -> bool {
        self.geometry == Geometry::PLANE
    }

    /// The n for which the cells are the pairs of integers modulo n, so that linear maps act on them.
    pub fn modulus(&self) -> Option<i32> {
        (self.geometry == Geometry::TORUS && self.rows == self.cols).then_some(self.rows)
    }

    /// The number of shifts that keep the frame.
    pub fn shifts(&self) -> usize {
        let (across, down) = self.periods();
        (across * down) as usize
    }

    pub(super) fn periods(&self) -> Offset {
        self.geometry.periods(self.sides())
    }

    /// The most cells that a ray can visit.
    pub fn longest_ray(&self) -> i32 {
        self.geometry.longest_ray(self.sides())
    }

    /// A number that the cells of one diagonal share. It rises to the right if `slope` is 1, and falls if that is -1.
    pub fn diagonal(&self, cell: Cell, slope: i32) -> i32 {
        let (x, y) = self.position(cell);
        let number = x + slope * y;
        self.geometry.diagonal_period(self.sides()).map_or(number, |period| number.rem_euclid(period))
    }

    /// The step from one cell to another that crosses the fewest cells.
    pub fn shortest_step(&self, from: Cell, to: Cell) -> Offset {
        let (x0, y0) = self.position(from);
        let (x1, y1) = self.position(to);
        let (across, down) = self.periods();
        let (dx, dy) = self.wrap((x1 - x0 + across / 2, y1 - y0 + down / 2));
        (dx - across / 2, dy - down / 2)
    }

    /// The cell at a position within the frame.
    #[inline]
    pub fn cell(&self, (x, y): Offset) -> Cell {
        (y * self.cols + x) as Cell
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
    pub fn wrap(&self, position: Offset) -> Offset {
        self.geometry.wrap(position, self.sides())
    }

    #[inline]
    pub fn cell_at(&self, position: Offset) -> Option<Cell> {
        let (x, y) = self.wrap(position);
        ((0..self.cols).contains(&x) && (0..self.rows).contains(&y)).then(|| self.cell((x, y)))
    }

    #[inline]
    pub fn step(&self, cell: Cell, (dx, dy): Offset) -> Option<Cell> {
        let (x, y) = self.position(cell);
        self.cell_at((x + dx, y + dy))
    }
}
