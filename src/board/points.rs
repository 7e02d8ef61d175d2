//! Where a sweep finds the cells and their corners. Engines see only these points, in a plane, so here a geometry says
//! in which orders it is best swept.

use itertools::Itertools;

use super::frame::{Cell, Frame};
use super::offset::Offset;
use crate::problem::Point;

impl Frame {
    /// On a plane board that is the cell's middle, from the centre of the frame, in the units of the grid's pitch.
    #[inline]
    pub fn centred(&self, cell: Cell) -> Point {
        let position = self.position(cell);
        if !self.grid().is_flat() {
            self.flattened(position)
        } else if self.geometry.is_twisted() && self.rows > self.cols {
            self.unfolded(position)
        } else {
            self.middle(position)
        }
    }

    #[inline]
    fn middle(&self, Offset { x, y, .. }: Offset) -> Point {
        let half = self.grid().pitch / 2;
        ((2 * x + 1 - self.cols) * half, (2 * y + 1 - self.rows) * half)
    }

    /// A twist joins each row to its mirror image, so a tall board is a tube of half its height and twice its width.
    #[inline(never)]
    fn unfolded(&self, position: Offset) -> Point {
        let Offset { x, y, .. } = if 2 * position.y < self.rows { position } else { self.glide(position) };
        (2 * x + 1 - 2 * self.cols, 2 * y + 1 - (self.rows + 1) / 2)
    }

    /// Each slice across the longest side of a box is one row of points. They are so spaced that a diagonal line of points
    /// is a diagonal plane of the box, which has fewer cells where the box is nearly a cube.
    #[inline(never)]
    fn flattened(&self, position: Offset) -> Point {
        let [short, middle, long] = self.axes_by_length();
        let sides = self.sides();
        let twice = |axis: usize| 2 * position[axis] + 1 - sides[axis];
        ((twice(short) + twice(middle)) * sides[short] + twice(short), twice(long) * sides[short])
    }

    /// Of equal sides, the later axis counts as the longer.
    fn axes_by_length(&self) -> [usize; 3] {
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| self.sides()[axis]);
        axes
    }

    /// The frame as a strip, unless it does not repeat along its longest side.
    pub fn lengthwise(&self) -> Option<Lengthwise> {
        let [_, middle, long] = self.axes_by_length();
        let strip = match self.grid().is_flat() {
            true => Lengthwise {
                axis: usize::from(self.rows > self.cols),
                runs_across: self.cols >= self.rows,
                least: 1,
            },
            false => Lengthwise { axis: long, runs_across: false, least: self.sides()[middle] + 1 },
        };
        (self.periods[strip.axis] == 0 && !self.geometry.is_twisted()).then_some(strip)
    }

    /// The corners of a flat cell.
    pub fn corners_of(&self, cell: Cell) -> impl Iterator<Item = Point> + use<> {
        let (x, y) = self.middle(self.position(cell));
        self.grid().corners.iter().map(move |(dx, dy)| (x + dx, y + dy))
    }

    /// The two ends of one of its sides, in reading order.
    pub fn ends_of_side(&self, cell: Cell, side: Offset) -> [Point; 2] {
        let (x, y) = self.middle(self.position(cell));
        let grid = self.grid();
        let (first, _) = grid.sides.iter().find_position(|&&own| own == side).expect("it is a side");
        let mut ends = [first, (first + 1) % grid.sides.len()].map(|corner| grid.corners[corner]);
        ends.sort_by_key(|&(dx, dy)| (dy, dx));
        ends.map(|(dx, dy)| (x + dx, y + dy))
    }

    /// More than any [`corner_index`](Self::corner_index).
    pub fn corner_count(&self) -> usize {
        ((self.rows + 1) * (self.cols + 1)) as usize * self.corners_per_cell()
    }

    /// Where four squares would meet, hexagons have two corners, on either side of the diagonal.
    #[inline]
    pub fn corner_index(&self, (x, y): Point) -> usize {
        let pitch = self.grid().pitch;
        let [x, y] = [x + (self.cols + 1) * pitch / 2, y + (self.rows + 1) * pitch / 2];
        let crossing = (y / pitch * (self.cols + 1) + x / pitch) as usize;
        crossing * self.corners_per_cell() + usize::from(x % pitch > y % pitch)
    }

    fn corners_per_cell(&self) -> usize {
        self.grid().corners.len() / 2 - 1
    }
}

/// The way in which a frame is long.
pub struct Lengthwise {
    pub axis: usize,
    /// Whether its points follow one another from left to right, and not from the top.
    pub runs_across: bool,
    /// A shorter frame has its points in another order.
    pub least: i32,
}
