//! Tilings of a plane board by any rectangles, or by any squares.
//!
//! A choice for each way to lay each of them would make a sweep remember how far down every tile will reach. So these
//! are stated by their seams instead.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::joints::Joints;
use super::seams;
use super::stock::Family;
use crate::base::{Result, text};
use crate::board::{Board, Cell, Frame, Motion, Offset};
use crate::problem::{Fault, Number};
use crate::puzzle::obstacle::Obstacle;
use crate::puzzle::rules::{MovedRule, PART_MOVED, Puzzle, Request, Rules, Statement};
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
pub fn extent(frame: &Frame, cells: &[Cell]) -> Offset {
    let span = |along: fn(Offset) -> i32| {
        let ends = cells.iter().map(|&cell| along(frame.position(cell))).minmax().into_option();
        ends.map_or(0, |(least, most)| most - least + 1)
    };
    (span(|place| place.0), span(|place| place.1))
}

impl Blocks {
    fn check_shapes(&self, tiles: &[Vec<Cell>]) -> std::result::Result<(), Fault> {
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

impl Rules for Blocks {
    fn board(&self) -> &Board {
        &self.board
    }

    fn on(&self, board: Board) -> Puzzle {
        Arc::new(Blocks { board, ..self.clone() })
    }

    fn with_number(&self, number: Number) -> Puzzle {
        Arc::new(Blocks { number, ..self.clone() })
    }

    fn extending(&self, part: &Solution, _: bool) -> Result<Puzzle> {
        Ok(Arc::new(Blocks { laid: part.regions(), ..self.clone() }))
    }

    fn describe(&self) -> String {
        let mut text = format!(
            "{}tilings of {} by {}",
            self.joints.adjectives(),
            self.board.describe(),
            self.family.name()
        );
        if self.number != Number::Any {
            text += &format!(", with {}", self.number.of("tile"));
        }
        if !self.laid.is_empty() {
            text += &format!(", with {} in place", text::plural(self.laid.len(), "tile"));
        }
        text
    }

    fn moved_rule(&self) -> MovedRule<'_> {
        Box::new(|motion| {
            let image = |cells: &Vec<Cell>| {
                cells.iter().map(|&cell| self.board.frame.image(motion, cell)).sorted().collect()
            };
            self.laid.iter().any(|cells| !self.laid.contains(&image(cells))).then(|| PART_MOVED.into())
        })
    }

    fn names(&self, cell: Cell) -> bool {
        self.laid.iter().any(|cells| cells.contains(&cell))
    }

    fn number(&self) -> Number {
        self.number
    }

    fn numbers(&self) -> Result<RangeInclusive<u32>> {
        let cells = self.board.size() as u32;
        Ok(cells.min(1)..=cells)
    }

    fn reach(&self) -> Option<Offset> {
        (self.number == Number::Any && self.laid.is_empty() && !self.joints.fault_free).then_some((1, 1))
    }

    fn least_bytes(&self) -> u64 {
        const BYTES_PER_CELL: u64 = 400;
        BYTES_PER_CELL * self.board.least_fits((2, 2), 4)
    }

    fn state(&self, request: Request) -> Result<Statement> {
        let statement = seams::state(self, request.graded);
        // Tiles are counted by one of their corners, which hides the symmetry.
        let any = Blocks { number: Number::Any, ..self.clone() };
        Ok(statement.checked_as(move || seams::state(&any, false)))
    }

    fn flaw_in_part(&self) -> Option<String> {
        self.check_shapes(&self.laid).err().map(|fault| format!("in the partial solution, {fault}"))
    }

    fn obstacle(&self, _imposed: &[Motion]) -> Option<Obstacle> {
        self.flaw_in_part().map(Obstacle::Words)
    }

    fn blank(&self) -> Solution {
        Solution::blank(&self.board, Figure::Regions)
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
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
}
