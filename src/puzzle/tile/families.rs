//! Tilings of a plane board of squares by a whole family: any rectangles, or any squares.
//!
//! A choice for each way to lay each of them would make a sweep remember how far down every tile will reach. So these
//! are stated by their seams instead.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::blocks::Blocks;
use super::seams;
use crate::base::{Result, text};
use crate::board::{Board, Cell, Motion, Offset};
use crate::problem::{Fault, Number};
use crate::puzzle::obstacle::Obstacle;
use crate::puzzle::rules::{MovedRule, PART_MOVED, Puzzle, Request, Rules, Statement};
use crate::puzzle::solution::Solution;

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
        (self.number == Number::Any && self.laid.is_empty() && !self.joints.fault_free)
            .then_some(Offset::flat(1, 1))
    }

    fn least_bytes(&self) -> u64 {
        const BYTES_PER_CELL: u64 = 400;
        BYTES_PER_CELL * self.board.least_fits(Offset::new(2, 2, 1), 4)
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
        self.empty_board()
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        self.check_tiles(solution)
    }
}
