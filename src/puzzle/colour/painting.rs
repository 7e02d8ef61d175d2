//! The rules of a colouring, and its plain definition.

use crate::base::{Result, limits};
use crate::board::{Board, Cell};
use crate::problem::Fault;
use crate::puzzle::attacks::Attacks;
use crate::puzzle::piece::Piece;
use crate::puzzle::solution::{Figure, Solution};

#[derive(Clone)]
pub struct Painting {
    pub(super) board: Board,
    pub(super) piece: Piece,
    pub(super) colours: u32,
    /// The partial solution: cells in order, each with its colour from 1.
    pub(super) part: Vec<(Cell, u32)>,
}

/// Where a formula gives fewer than none, there are none.
pub fn colours_of(number: i64) -> u32 {
    number.clamp(0, u32::MAX.into()) as u32
}

impl Painting {
    pub fn new(board: Board, piece: Piece, colours: i64) -> Result<Painting> {
        let painting = Painting { board, piece, colours: colours_of(colours), part: Vec::new() };
        limits::VALUES.check(painting.colours)?;
        painting.attacks().check_size(painting.colours)?;
        Ok(painting)
    }

    pub(super) fn bare_board(&self) -> Solution {
        Solution::blank(&self.board, Figure::Colours(self.colours)).bare()
    }

    pub(super) fn attacks(&self) -> Attacks<'_> {
        Attacks { board: &self.board, piece: &self.piece, holes_block: false }
    }

    pub(super) fn check_colours(&self, coloured: &[(Cell, u32)]) -> std::result::Result<(), Fault> {
        let frame = self.board.frame;
        let steps = self.piece.attacks(&frame);
        let mut colour_of = vec![None; frame.area()];
        for &(cell, colour) in coloured {
            let name = frame.name(cell);
            if !(1..=self.colours).contains(&colour) {
                return Err(Fault::new(
                    [cell],
                    format!("{name} has the colour {colour}, of only {}", self.colours),
                ));
            }
            let mut attacked = steps.iter().filter_map(|&step| frame.step(cell, step));
            if let Some(other) = attacked.find(|&other| colour_of[other as usize] == Some(colour)) {
                let message = format!(
                    "{} and {name} attack each other, and have the colour {colour}",
                    frame.name(other)
                );
                return Err(Fault::new([other, cell], message));
            }
            colour_of[cell as usize] = Some(colour);
        }
        Ok(())
    }
}
