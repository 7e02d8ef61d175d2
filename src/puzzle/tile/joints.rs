//! The rules on how tiles meet: no four at a point, and some tile across each line of the grid.

use itertools::Itertools;

use crate::base::text;
use crate::board::{Board, Cell, Frame};
use crate::problem::Fault;
use crate::puzzle::solution::LEFT_OUT;

#[derive(Clone, Copy, Default)]
pub struct Joints {
    pub tatami: bool,
    pub fault_free: bool,
}

/// Two cells that share a side, the left or upper one first.
pub type Seam = [Cell; 2];

impl Joints {
    /// The words that go before a noun.
    pub fn adjectives(self) -> String {
        text::adjectives([(self.fault_free, "fault-free"), (self.tatami, "tatami")])
    }

    /// Each point at which four tiles could meet but may not, as the four cells around it, clockwise from the top left.
    pub fn points(self, board: &Board) -> Vec<[Cell; 4]> {
        if !self.tatami {
            return Vec::new();
        }
        let around = |cell| {
            Some([cell, board.step(cell, (1, 0))?, board.step(cell, (1, 1))?, board.step(cell, (0, 1))?])
        };
        board.cells().filter_map(around).filter(|cells| cells.iter().all_unique()).collect()
    }

    /// Each line that some tile must cross, as its name and its seams.
    pub fn lines(self, board: &Board) -> Vec<(String, Vec<Seam>)> {
        if !self.fault_free {
            return Vec::new();
        }
        let frame = board.frame;
        let seam = |from, side| {
            let cell = frame.cell(from);
            Some([cell, board.step(cell, side)?]).filter(|[cell, _]| board.has(*cell))
        };
        let upright = (0..frame.cols - 1).map(|x| {
            let name = format!("columns {} and {}", Frame::column_name(x), Frame::column_name(x + 1));
            (name, (0..frame.rows).filter_map(|y| seam((x, y), (1, 0))).collect())
        });
        let level = (0..frame.rows - 1).map(|y| {
            let name = format!("rows {} and {}", frame.rows - y - 1, frame.rows - y);
            (name, (0..frame.cols).filter_map(|x| seam((x, y), (0, 1))).collect())
        });
        upright.chain(level).collect()
    }

    /// `tile_on` has a number for the tile on each cell of the frame.
    pub fn check(self, board: &Board, tile_on: &[u32]) -> Result<(), Fault> {
        let tile = |cell: Cell| tile_on[cell as usize];
        for cells in self.points(board) {
            if cells.map(tile).iter().all_unique() && !cells.map(tile).contains(&LEFT_OUT) {
                return Err(Fault::new(
                    cells,
                    format!("four tiles meet between {}", board.frame.names(&cells)),
                ));
            }
        }
        for (name, seams) in self.lines(board) {
            if !seams.iter().any(|&[a, b]| tile(a) == tile(b) && tile(a) != LEFT_OUT) {
                return Err(Fault::new(seams.concat(), format!("no tile crosses the line between {name}")));
            }
        }
        Ok(())
    }
}
