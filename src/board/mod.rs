//! Boards: their cells, how their edges are joined, and their symmetries.

pub mod drawing;
mod group;
mod motion;
mod names;
mod sizes;

pub use group::Group;
pub use motion::{Motion, Turn};
pub use sizes::Sizes;

use crate::classes::Classes;
use crate::error::Result;
use crate::limits;
use drawing::{Drawing, Extent};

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

    /// The cell's middle, in half cells from the centre of the frame.
    pub fn centred(&self, cell: Cell) -> Offset {
        let (x, y) = self.position(cell);
        (2 * x + 1 - self.cols, 2 * y + 1 - self.rows)
    }

    pub fn wrap(&self, (x, y): Offset) -> Offset {
        (
            if self.wraps_across() { x.rem_euclid(self.cols) } else { x },
            if self.wraps_down() { y.rem_euclid(self.rows) } else { y },
        )
    }

    pub fn cell_at(&self, position: Offset) -> Option<Cell> {
        let (x, y) = self.wrap(position);
        ((0..self.cols).contains(&x) && (0..self.rows).contains(&y)).then(|| (y * self.cols + x) as Cell)
    }

    pub fn step(&self, cell: Cell, (dx, dy): Offset) -> Option<Cell> {
        let (x, y) = self.position(cell);
        self.cell_at((x + dx, y + dy))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub frame: Frame,
    present: Vec<bool>,
}

impl Board {
    pub fn full(frame: Frame) -> Board {
        Board { frame, present: vec![true; frame.area()] }
    }

    /// The board that a part of a drawing shows. The part holds all of its cells.
    pub fn drawn(drawing: &Drawing, extent: &Extent, topology: Topology) -> Result<Board> {
        let frame = Frame::new(extent.rows.len(), extent.columns.len(), topology)?;
        let (left, top) = (extent.columns.start as i32, extent.rows.start as i32);
        let mut board = Board { frame, present: vec![false; frame.area()] };
        for (x, y) in drawing.cells() {
            board.present[((y - top) * frame.cols + x - left) as usize] = true;
        }
        Ok(board)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.present[cell as usize]
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.present.len() as Cell).filter(|&cell| self.has(cell))
    }

    pub fn holes(&self) -> impl Iterator<Item = Cell> {
        (0..self.present.len() as Cell).filter(|&cell| !self.has(cell))
    }

    pub fn size(&self) -> usize {
        self.cells().count()
    }

    pub fn without(mut self, cells: &[Cell]) -> Board {
        cells.iter().for_each(|&cell| self.present[cell as usize] = false);
        self
    }

    /// The cell at this offset, if the board has it.
    pub fn step(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        self.frame.step(cell, offset).filter(|&target| self.has(target))
    }

    /// The parts into which the cells fall when those a step apart are joined wherever `together` allows.
    pub fn parts(&self, steps: &[Offset], together: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
        let mut classes = Classes::new(self.frame.area());
        for cell in self.cells() {
            for next in steps.iter().filter_map(|&step| self.step(cell, step)) {
                if together(cell, next) {
                    classes.join(cell, next);
                }
            }
        }
        let (part_of, count) = classes.numbered();
        let mut parts = vec![Vec::new(); count];
        self.cells().for_each(|cell| parts[part_of[cell as usize] as usize].push(cell));
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// Such as "the 8x8 torus less 2 cells".
    pub fn describe(&self) -> String {
        let Frame { rows, cols, topology } = self.frame;
        let surface = match topology {
            Topology::Plane => "board",
            Topology::Cylinder => "cylinder",
            Topology::Torus => "torus",
        };
        match self.holes().count() {
            0 => format!("the {rows}x{cols} {surface}"),
            holes => format!("the {rows}x{cols} {surface} less {}", crate::text::plural(holes, "cell")),
        }
    }
}
