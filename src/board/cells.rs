//! A board: the cells of a frame that are there.

use super::frame::{Cell, Frame, Offset, SIDES};
use super::motion::{Motion, Turn};
use crate::base::UnionFind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub frame: Frame,
    present: Vec<bool>,
    holes: usize,
}

impl Board {
    fn new(frame: Frame, present: Vec<bool>) -> Board {
        let holes = present.iter().filter(|&&is_present| !is_present).count();
        Board { frame, present, holes }
    }

    pub fn full(frame: Frame) -> Board {
        Board::new(frame, vec![true; frame.area()])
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
        self.present.len() - self.holes
    }

    pub fn without(mut self, cells: &[Cell]) -> Board {
        for &cell in cells {
            self.present[cell as usize] = false;
        }
        Board::new(self.frame, self.present)
    }

    /// The board of those of these cells that it has.
    pub fn only(&self, cells: impl Iterator<Item = Cell>) -> Board {
        let mut present = vec![false; self.present.len()];
        for cell in cells {
            present[cell as usize] = self.has(cell);
        }
        Board::new(self.frame, present)
    }

    /// The corners of the least rectangle that has every cell. Along a wrapped axis it is the whole frame.
    pub fn bounds(&self) -> [Offset; 2] {
        let frame = self.frame;
        let has = |x: i32, y: i32| self.has((y * frame.cols + x) as Cell);
        let [is_joined_across, is_joined_down] = frame.geometry.joined_edges();
        let is_row = |&y: &i32| is_joined_down || (0..frame.cols).any(|x| has(x, y));
        let is_column = |&x: &i32| is_joined_across || (0..frame.rows).any(|y| has(x, y));
        let first = (0..frame.cols).find(is_column).zip((0..frame.rows).find(is_row));
        let last = (0..frame.cols).rfind(is_column).zip((0..frame.rows).rfind(is_row));
        first.zip(last).map_or(frame.corners(), Into::into)
    }

    /// Whether the cells reach every side of the frame.
    pub fn fills_frame(&self) -> bool {
        self.bounds() == self.frame.corners()
    }

    /// The turn about the centre of the cells, unless it would swap two axes that differ.
    pub fn motion(&self, turn: Turn) -> Option<Motion> {
        self.frame.motion_within(turn, self.bounds())
    }

    /// In how many places, at least, a figure of this width and height and so many cells lies on the board.
    pub fn least_fits(&self, (width, height): Offset, cells: usize) -> u64 {
        let Frame { rows, cols, .. } = self.frame;
        let places = (cols - width + 1).max(0) as u64 * (rows - height + 1).max(0) as u64;
        places.saturating_sub((self.holes * cells) as u64)
    }

    /// The cell at this offset, if the board has it.
    #[inline]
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

    /// For each cell of the frame, its place among those of the board.
    pub fn indices(&self) -> Vec<u32> {
        let mut indices = vec![u32::MAX; self.frame.area()];
        for (index, cell) in (0..).zip(self.cells()) {
            indices[cell as usize] = index;
        }
        indices
    }

    /// Whether the cells hang together through their sides.
    pub fn is_connected(&self) -> bool {
        self.parts(&SIDES, |_, _| true).len() == 1
    }

    /// Whether some gap has no way to an edge of the frame through the sides of gaps.
    pub fn encloses_a_gap(&self) -> bool {
        let gaps = Board::new(self.frame, self.present.iter().map(|is_cell| !is_cell).collect());
        let is_at_edge = |&gap: &Cell| SIDES.iter().any(|&side| self.frame.step(gap, side).is_none());
        gaps.parts(&SIDES, |_, _| true).iter().any(|part| !part.iter().any(is_at_edge))
    }

    /// Such as "the 8x8 torus less 2 cells".
    pub fn describe(&self) -> String {
        let Frame { rows, cols, geometry } = self.frame;
        let surface = geometry.noun();
        match self.holes {
            0 => format!("the {rows}x{cols} {surface}"),
            holes => format!("the {rows}x{cols} {surface} less {}", crate::base::text::plural(holes, "cell")),
        }
    }
}
