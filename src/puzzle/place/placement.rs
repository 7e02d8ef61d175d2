//! The puzzle itself: pieces on a board, and the rules that bind them.

use std::sync::Arc;

use itertools::Itertools;

use super::pattern::Pattern;
use super::quota::Quota;
use crate::board::{Board, Cell};
use crate::problem::{Number, Totals};
use crate::puzzle::attacks::Attacks;
use crate::puzzle::extremity::Extremity;
use crate::puzzle::piece::{self, Piece};
use crate::puzzle::rules::Puzzle;
use crate::puzzle::solution::{Badge, Figure, LEFT_OUT, Solution};

/// A cell, and the kind of the piece on it as an index into [`Placement::pieces`], or else its side.
pub type Placed = (Cell, usize);

/// The rules that are either on or off.
#[derive(Clone, Copy, Default)]
pub struct Switches {
    pub holes_block: bool,
    pub regular: bool,
    pub irregular: bool,
    pub connected: bool,
    /// Whether there are two armies, each of the whole number.
    pub sides: bool,
    pub extremity: Extremity,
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
    /// How many others a piece may attack, and by how many an empty cell may be attacked.
    pub victims: Totals,
    pub guards: Totals,
    pub patterns: Vec<Pattern>,
    pub switches: Switches,
}

impl Placement {
    /// Any number of one piece, none attacking another.
    pub fn new(board: Board, piece: Piece) -> Placement {
        Placement {
            board,
            pieces: vec![piece],
            army: Vec::new(),
            number: Number::Any,
            given: Vec::new(),
            placed: Vec::new(),
            quotas: Vec::new(),
            victims: Totals::exactly(0),
            guards: Totals::at_least(0),
            patterns: Vec::new(),
            switches: Switches::default(),
        }
    }

    /// How many there are to choose from on a cell.
    pub fn kinds(&self) -> usize {
        if self.switches.sides { 2 } else { self.pieces.len() }
    }

    /// Whether no piece may attack another.
    pub fn is_peaceful(&self) -> bool {
        self.victims.greatest() == Some(0)
    }

    /// Whether the pieces are alike and need only keep out of each other's way, but for some that are fixed.
    pub fn is_plain(&self) -> bool {
        let Switches { connected, sides, extremity, .. } = self.switches;
        let has_more_rules =
            !self.quotas.is_empty() || !self.guards.is_all() || !self.patterns.is_empty() || connected;
        self.army.is_empty() && self.is_peaceful() && !has_more_rules && !sides && !extremity.is_asked()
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
        let piece = &self.pieces[if self.switches.sides { 0 } else { kind }];
        Attacks { board: &self.board, piece, holes_block: self.switches.holes_block }
    }

    /// The cells that must hold a piece, in order.
    pub(super) fn fixed_cells(&self) -> Vec<Cell> {
        self.given.iter().copied().merge(self.placed.iter().map(|placed| placed.0)).dedup().collect()
    }

    /// One of the wanted pieces that the others, which are in order, lack. Two sides may be swapped.
    pub(super) fn lacking(&self, wanted: &[Placed], pieces: &[Placed]) -> Option<Placed> {
        let has = |piece: Placed| pieces.binary_search(&piece).is_ok();
        let swap = usize::from(self.switches.sides && !has(*wanted.first()?));
        wanted.iter().copied().find(|&(cell, kind)| !has((cell, kind ^ swap)))
    }

    pub(super) fn empty_board(&self) -> Solution {
        let badge =
            |piece: &Piece| Badge { name: piece.name.clone(), letter: piece.letter, symbol: piece.symbol };
        let Piece { letter, symbol, .. } = self.pieces[0];
        let has_sides = self.switches.sides;
        let army = if has_sides {
            let white = Badge { name: "white".into(), letter, symbol: piece::in_white(symbol) };
            vec![white, Badge { name: "black".into(), letter: letter.to_ascii_lowercase(), symbol }]
        } else {
            self.pieces.iter().take(self.army.len()).map(badge).collect()
        };
        Solution {
            army,
            has_sides,
            zones: self.zones(),
            ..Solution::blank(&self.board, Figure::Pieces { letter, symbol })
        }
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
