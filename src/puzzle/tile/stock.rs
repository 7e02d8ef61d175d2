//! The stock of tiles: their shapes, with their numbers of copies.

use itertools::Itertools;

use super::shape::Shape;
use crate::board::{Grid, Turn};
use crate::puzzle::span::Span;

#[derive(Clone, Debug)]
pub struct Tile {
    pub name: String,
    /// The ways that it may lie, in order.
    pub forms: Vec<Shape>,
    pub copies: Span,
}

impl Tile {
    pub fn size(&self) -> usize {
        self.forms[0].cells().len()
    }
}

/// All the shapes of one sort, whatever their size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Squares,
    Rectangles,
}

impl Family {
    pub const NAMES: [(&str, Family); 2] = [("squares", Family::Squares), ("rectangles", Family::Rectangles)];

    pub fn name(self) -> &'static str {
        Family::NAMES[self as usize].0
    }

    /// Whether it has the rectangle with these sides.
    pub fn has(self, rows: i32, cols: i32) -> bool {
        self == Family::Rectangles || rows == cols
    }
}

/// How a list of tiles is to be understood.
#[derive(Clone, Copy)]
pub struct Terms {
    pub grid: &'static Grid,
    pub flips: bool,
    pub turns: bool,
    /// Each mention is one piece, and mentions add up. Otherwise the later entry for a shape holds.
    pub is_box: bool,
}

impl Terms {
    /// The ways in which a tile may be moved, and those in words.
    pub fn freedom(self) -> (&'static [Turn], &'static str) {
        let all = &self.grid.turns[..self.grid.tile_turns];
        match (self.flips, self.turns) {
            (_, false) => (&all[..1], ", as drawn"),
            (false, true) => (self.grid.rotations(), ", not flipped"),
            (true, true) => (all, ""),
        }
    }
}

/// Such as "I3 (any number), monomino (1)".
pub fn describe(tiles: &[Tile]) -> String {
    let runs = tiles.chunk_by(|a, b| a.copies == b.copies).map(|run| {
        let names = if run.len() > 12 {
            format!("{} tiles", run.len())
        } else {
            run.iter().map(|tile| &tile.name).join(" ")
        };
        format!("{names} ({}{})", run[0].copies.describe(), if run.len() > 1 { " of each" } else { "" })
    });
    runs.into_iter().join(", ")
}
