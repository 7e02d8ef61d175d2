//! A board with a stock of tiles, and the ways to lay them.

use itertools::Itertools;

use super::shape::Shape;
use super::stock::{Terms, Tile};
use crate::board::{Board, Cell, Motion, Topology};
use crate::error::Result;
use crate::limits;

#[derive(Clone)]
pub struct Tiling {
    pub board: Board,
    pub(super) tiles: Vec<Tile>,
    pub(super) freedom: &'static str,
}

impl Tiling {
    pub fn new(board: Board, tiles: Vec<Tile>, terms: Terms) -> Result<Tiling> {
        let (_, freedom) = terms.freedom();
        limits::ENTRIES
            .check(board.size() * tiles.iter().map(|tile| tile.forms.len() * tile.size()).sum::<usize>())?;
        Ok(Tiling { board, tiles, freedom })
    }

    /// The sorted cells of each way to lay a tile. It may not overlap itself, and equal sets are one way.
    pub(super) fn layings(&self, tile: &Tile) -> Vec<Vec<Cell>> {
        let mut layings = Vec::new();
        for (anchor, form) in itertools::iproduct!(self.board.cells(), &tile.forms) {
            let (x0, y0) = form.cells()[0];
            let cells: Option<Vec<Cell>> =
                form.cells().iter().map(|&(x, y)| self.board.step(anchor, (x - x0, y - y0))).collect();
            layings.extend(cells.map(|cells| cells.into_iter().sorted_unstable().collect_vec()));
        }
        if self.board.frame.topology == Topology::Plane {
            return layings;
        }
        layings.into_iter().filter(|cells| cells.iter().all_unique()).unique().collect()
    }

    /// The tile in stock that a motion turns this one into.
    pub(super) fn image(&self, tile: &Tile, motion: &Motion) -> Option<usize> {
        let image = tile.forms[0].image(motion);
        self.tiles.iter().position(|other| other.copies == tile.copies && other.forms.contains(&image))
    }

    /// Whether some form of the tile, laid anywhere, covers just these sorted cells.
    pub(super) fn fits(&self, tile: &Tile, cells: &[Cell]) -> bool {
        let covers = |form: &Shape, &(x0, y0): &(i32, i32)| {
            let laid = form.cells().iter().map(|&(x, y)| self.board.frame.step(cells[0], (x - x0, y - y0)));
            laid.sorted_unstable().eq(cells.iter().copied().map(Some))
        };
        tile.size() == cells.len()
            && tile.forms.iter().any(|form| form.cells().iter().any(|first| covers(form, first)))
    }
}
