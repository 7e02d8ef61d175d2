//! A board: the cells of a frame that are there.

use super::drawing::{Drawing, Extent};
use super::frame::{Cell, Frame, Offset, SIDES, Topology};
use crate::error::{Result, refuse};
use crate::union_find::UnionFind;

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
        self.present.iter().filter(|&&is_present| is_present).count()
    }

    pub fn without(mut self, cells: &[Cell]) -> Board {
        for &cell in cells {
            self.present[cell as usize] = false;
        }
        self
    }

    /// The board of those of these cells that it has.
    pub fn only(&self, cells: impl Iterator<Item = Cell>) -> Board {
        let mut present = vec![false; self.present.len()];
        for cell in cells {
            present[cell as usize] = self.has(cell);
        }
        Board { frame: self.frame, present }
    }

    /// The cells that the words of an option name, all of which the board must have.
    pub fn named(&self, key: &str, words: &[String]) -> Result<Vec<Cell>> {
        let cells = self.frame.named(words)?;
        match cells.iter().find(|&&cell| !self.has(cell)) {
            Some(&hole) => {
                refuse!("--{key} names {}, which is missing from the board", self.frame.name(hole))
            }
            None => Ok(cells),
        }
    }

    /// The cell at this offset, if the board has it.
    pub fn step(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        self.frame.step(cell, offset).filter(|&target| self.has(target))
    }

    /// The parts into which the cells fall when those a step apart are joined wherever `together` allows.
    pub fn parts(&self, steps: &[Offset], together: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
        let mut classes = UnionFind::new(self.frame.area());
        for cell in self.cells() {
            for next in steps.iter().filter_map(|&step| self.step(cell, step)) {
                if together(cell, next) {
                    classes.join(cell, next);
                }
            }
        }
        let (part_of, count) = classes.numbered();
        let mut parts = vec![Vec::new(); count];
        for cell in self.cells() {
            parts[part_of[cell as usize] as usize].push(cell);
        }
        parts.retain(|part| !part.is_empty());
        parts
    }

    /// Whether the cells hang together through their sides.
    pub fn is_connected(&self) -> bool {
        self.parts(&SIDES, |_, _| true).len() == 1
    }

    /// Whether some gap has no way to an edge of the frame through the sides of gaps.
    pub fn encloses_a_gap(&self) -> bool {
        let gaps =
            Board { frame: self.frame, present: self.present.iter().map(|is_cell| !is_cell).collect() };
        let is_at_edge = |&gap: &Cell| SIDES.iter().any(|&side| self.frame.step(gap, side).is_none());
        gaps.parts(&SIDES, |_, _| true).iter().any(|part| !part.iter().any(is_at_edge))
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
