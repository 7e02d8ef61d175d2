//! What a kind of cell must say of itself. Each kind is one table: [`SQUARES`](super::SQUARES),
//! [`HEXAGONS`](super::HEXAGONS) and [`CUBES`](super::CUBES).

use std::fmt;

use itertools::Itertools;

use super::offset::Offset;
use super::turn::Turn;
use crate::base::{Result, text};
use crate::problem::Point;

pub struct Grid {
    /// Its cells, in a sentence.
    pub cells: &'static str,
    /// The steps to the cells that share a side, or a face. Those of the second half undo those of the first.
    pub sides: &'static [Offset],
    /// Those to the other cells that a king reaches, one of each kind.
    pub diagonals: &'static [Offset],
    /// The corners of a flat cell, from its middle. Side i runs from corner i to the next.
    pub corners: &'static [Point],
    /// How many of the units of those make a step.
    pub pitch: i32,
    /// The identity comes first, then the other rotations, and then the rest.
    pub turns: &'static [Turn],
    /// How many of them a tile may take. A flat one can be picked up and turned over, but a solid one cannot.
    pub tile_turns: usize,
    /// The names of the exact types of symmetry, in the order of output. No type follows one that includes it.
    pub types: &'static [&'static str],
    /// For each, turns that generate a group of that type, joined by `+`. The first has none, and the last all.
    pub examples: &'static [&'static str],
    /// With more cells, the shapes on this grid are more than `limits::TILES`.
    pub most_cells_of_shapes: usize,
}

impl Grid {
    /// 2, or 3 for cubes.
    pub fn dimensions(&self) -> usize {
        if self.is_flat() { 2 } else { 3 }
    }

    pub fn is_flat(&self) -> bool {
        !self.corners.is_empty()
    }

    /// Whether its cells meet along straight lines or planes, which cross at right angles.
    pub fn is_rectilinear(&self) -> bool {
        self.sides.len() == 2 * self.dimensions()
    }

    /// Whether its cells are those of a chessboard, for which some pieces and rules are defined alone.
    pub fn is_chessboard(&self) -> bool {
        self.is_flat() && self.is_rectilinear()
    }

    /// One of each two opposite sides.
    pub fn onward(&self) -> &'static [Offset] {
        &self.sides[..self.sides.len() / 2]
    }

    pub fn rotations(&self) -> &'static [Turn] {
        &self.turns[..self.turns.len() / 2]
    }

    /// The leap that is called a,b on a chessboard: as many diagonal steps as the smaller number, and then straight on.
    pub fn leap(&self, a: i32, b: i32) -> Offset {
        self.diagonals[0] * a.min(b) + self.sides[0] * (a - b).abs()
    }

    pub fn turn_named(&self, name: &str) -> Result<Turn> {
        text::choose("symmetry", name, &self.named_turns().collect_vec())
    }

    /// All but the identity.
    pub fn named_turns(&self) -> impl Iterator<Item = (&'static str, Turn)> + use<> {
        self.turns[1..].iter().map(|&turn| (turn.name, turn))
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.cells)
    }
}
