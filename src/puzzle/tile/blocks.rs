//! The rules of a tiling by any rectangles, or by any squares, and its plain definition.

use super::joints::Joints;
use super::stock::Family;
use crate::base::text;
use crate::board::{Board, Cell, Frame, Offset};
use crate::problem::{Fault, Number};
use crate::puzzle::solution::{Figure, Solution};

#[derive(Clone)]
pub struct Blocks {
    pub board: Board,
    pub family: Family,
    pub joints: Joints,
    pub number: Number,
    /// The tiles of the partial solution, each as its cells in order.
    pub laid: Vec<Vec<Cell>>,
}

/// The columns and the rows that some cells span.
pub fn extent(frame: &Frame, cells: &[Cell]) -> (i32, i32) {
    let extent = Offset::extent(cells.iter().map(|&cell| frame.position(cell)));
    (extent.x, extent.y)
}

impl Blocks {
    pub(super) fn empty_board(&self) -> Solution {
        Solution::blank(&self.board, Figure::Regions)
    }

    pub(super) fn check_tiles(&self, solution: &Solution) -> Result<(), Fault> {
        let frame = self.board.frame;
        if let Some(cell) = solution.left_out().next() {
            return Err(Fault::new([cell], format!("{} is left blank", frame.name(cell))));
        }
        let tiles = solution.regions();
        self.check_shapes(&tiles)?;
        self.joints.check(&self.board, &solution.labels)?;
        if let Some(cells) = self.laid.iter().find(|cells| !tiles.contains(cells)) {
            let message = format!("it lacks the tile on {} of the partial solution", frame.names(cells));
            return Err(Fault::new(cells.clone(), message));
        }
        match self.number.fixed().filter(|&number| number != tiles.len() as i64) {
            Some(number) => {
                Err(Fault::new([], format!("it has {}, not {number}", text::plural(tiles.len(), "tile"))))
            }
            None => Ok(()),
        }
    }

    pub(super) fn check_shapes(&self, tiles: &[Vec<Cell>]) -> Result<(), Fault> {
        for cells in tiles {
            let (cols, rows) = extent(&self.board.frame, cells);
            if cells.len() != (cols * rows) as usize || !self.family.has(rows, cols) {
                let message =
                    format!("{} is none of the {}", self.board.frame.names(cells), self.family.name());
                return Err(Fault::new(cells.clone(), message));
            }
        }
        Ok(())
    }
}
