//! The puzzle itself: pieces on a board, and the rules that bind them.

use std::sync::Arc;

use itertools::Itertools;

use super::attacks::Attacks;
use super::quota::Quota;
use crate::board::{Board, Cell};
use crate::problem::Number;
use crate::puzzle::piece::Piece;
use crate::puzzle::rules::Puzzle;
use crate::puzzle::solution::{Badge, Figure, LEFT_OUT, Solution};

/// A cell, and the kind of the piece on it as an index into [`Placement::pieces`].
pub type Placed = (Cell, usize);

/// The rules that are either on or off.
#[derive(Clone, Copy, Default)]
pub struct Switches {
    pub holes_block: bool,
    pub regular: bool,
    pub irregular: bool,
    pub dominate: bool,
    pub may_attack: bool,
}

#[derive(Clone)]
pub struct Placement {
    pub board: Board,
    /// Each kind of piece. Only an army has more than one.
    pub pieces: Vec<Piece>,
    /// For an army, how many there are of each kind.
    pub army: Vec<u32>,
    /// Of all the kinds together.
    pub number: Number,
    /// Cells that hold a piece of any kind.
    pub given: Vec<Cell>,
    /// The partial solution, in order.
    pub placed: Vec<Placed>,
    pub quotas: Vec<Quota>,
    pub switches: Switches,
}

impl Placement {
    /// Any number of one piece, none attacking another.
    pub fn new(board: Board, piece: Piece) -> Placement {
        let (army, given, placed, quotas, switches) = Default::default();
        Placement { board, pieces: vec![piece], army, number: Number::Any, given, placed, quotas, switches }
    }

    /// Whether the pieces are alike and need only keep out of each other's way, but for some that are fixed.
    pub fn is_plain(&self) -> bool {
        self.army.is_empty() && self.quotas.is_empty() && !self.switches.dominate && !self.switches.may_attack
    }

    pub(super) fn with_regularity(&self, regular: bool) -> Puzzle {
        Arc::new(Placement {
            switches: Switches { regular, irregular: false, ..self.switches },
            ..self.clone()
        })
    }

    pub(super) fn is_blocked(&self) -> bool {
        self.switches.holes_block && self.board.holes().next().is_some()
    }

    pub(super) fn attacks(&self, kind: usize) -> Attacks<'_> {
        Attacks { board: &self.board, piece: &self.pieces[kind], holes_block: self.switches.holes_block }
    }

    /// The cells that must hold a piece, in order.
    pub(super) fn fixed_cells(&self) -> Vec<Cell> {
        self.given.iter().copied().merge(self.placed.iter().map(|placed| placed.0)).dedup().collect()
    }

    pub(super) fn empty_board(&self) -> Solution {
        let badge =
            |piece: &Piece| Badge { name: piece.name.clone(), letter: piece.letter, symbol: piece.symbol };
        let army = self.pieces.iter().take(self.army.len()).map(badge).collect();
        let figure = Figure::Pieces { letter: self.pieces[0].letter, symbol: self.pieces[0].symbol };
        Solution { army, zones: self.zones(), ..Solution::blank(&self.board, figure) }
    }

    /// Lines are not worth drawing. Of other regions that overlap, the later lies on top.
    fn zones(&self) -> Vec<u32> {
        let drawn = self.quotas.iter().filter(|quota| !quota.is_of_lines());
        let mut zones = Vec::new();
        for (zone, region) in (0..).zip(drawn.flat_map(|quota| quota.regions(&self.board))) {
            zones.resize(self.board.frame.area(), LEFT_OUT);
            for cell in region.cells {
                zones[cell as usize] = zone;
            }
        }
        zones
    }
}
