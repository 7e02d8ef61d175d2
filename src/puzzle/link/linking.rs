//! The rules of a set of links.

use crate::base::{Result, limits};
use crate::board::{Board, Cell};
use crate::problem::{Number, Totals};
use crate::puzzle::attacks::Attacks;
use crate::puzzle::extremity::Extremity;
use crate::puzzle::piece::Piece;
use crate::puzzle::solution::{Figure, Solution};

#[derive(Clone)]
pub struct Linking {
    pub board: Board,
    pub piece: Piece,
    /// How many moves a cell may have.
    pub degrees: Totals,
    pub connected: bool,
    pub acyclic: bool,
    pub extremity: Extremity,
    /// Of the moves.
    pub number: Number,
    /// The moves of the partial solution, in order.
    pub part: Vec<[Cell; 2]>,
}

impl Linking {
    /// Refuses a piece and a board with too many moves to hold.
    pub fn check_size(&self) -> Result<()> {
        limits::WEIGHT.check(self.attacks().most_targets() / 2)
    }

    pub(super) fn empty_board(&self) -> Solution {
        Solution::blank(&self.board, Figure::Links)
    }

    pub(super) fn attacks(&self) -> Attacks<'_> {
        Attacks { board: &self.board, piece: &self.piece, holes_block: false }
    }
}
