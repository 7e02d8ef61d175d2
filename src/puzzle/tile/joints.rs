//! The rules on how tiles meet: no four at a point, and some tile across each line of the grid.

use itertools::Itertools;

use crate::base::text;
use crate::board::{Board, Cell, Frame, Offset};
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
            let step = |x, y| board.step(cell, Offset::flat(x, y));
            Some([cell, step(1, 0)?, step(1, 1)?, step(0, 1)?])
        };
        board.cells().filter_map(around).filter(|cells| cells.iter().all_unique()).collect()
    }

    /// Each line that some tile must cross, or in a box each plane, as its name and its seams.
    pub fn lines(self, board: &Board) -> Vec<(String, Vec<Seam>)> {
        if !self.fault_free {
            return Vec::new();
        }
        let frame = board.frame;
        let line = |(axis, before): (usize, i32)| {
            let name = match axis {
                0 => format!("columns {} and {}", Frame::column_name(before), Frame::column_name(before + 1)),
                1 => format!("rows {} and {}", frame.rows - before - 1, frame.rows - before),
                _ => format!("layers {} and {}", before + 1, before + 2),
            };
            let on_line =
                |corner: Offset| Offset::from_fn(|own| if own == axis { before } else { corner[own] });
            let seam = |from: Offset| Some([board.at(from)?, board.at(from + Offset::UNITS[axis])?]);
            (name, Offset::within(frame.corners().map(on_line)).filter_map(seam).collect())
        };
        (0..3)
            .flat_map(|axis| (0..frame.sides()[axis] - 1).map(move |before| (axis, before)))
            .map(line)
            .collect()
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
