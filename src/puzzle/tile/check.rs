//! The plain definition of a tiling.

use itertools::Itertools;

use super::stock::Tile;
use super::tiling::Tiling;
use crate::puzzle::solution::{Fault, Solution};

impl Tiling {
    pub(super) fn check_tiles(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        let regions = solution.regions();
        let mut candidates = Vec::new();
        for (index, cells) in regions.iter().enumerate() {
            let is_named = |tile: &Tile| {
                solution.tiles.get(index).is_none_or(|name| name.eq_ignore_ascii_case(&tile.name))
            };
            let tiles =
                self.tiles.iter().positions(|tile| is_named(tile) && self.fits(tile, cells)).collect_vec();
            if tiles.is_empty() {
                return Err(Fault::new(
                    cells.clone(),
                    format!("{} is no tile of the stock", self.board.frame.names(cells)),
                ));
            }
            candidates.push(tiles);
        }
        // On a wrapped board two tiles can cover the same cells, so the copies are handed out by matching.
        let mut holders = vec![Vec::new(); self.tiles.len()];
        let has_spare =
            |region: &usize| candidates[*region].iter().any(|&tile| self.tiles[tile].copies.is_none());
        for region in (0..regions.len()).sorted_by_key(has_spare) {
            if !self.hand_out(region, &candidates, &mut holders, &mut vec![false; self.tiles.len()])
                && !has_spare(&region)
            {
                let (cells, tile) = (&regions[region], &self.tiles[candidates[region][0]]);
                return Err(Fault::new(
                    cells.clone(),
                    format!("{} is one {} too many", self.board.frame.names(cells), tile.name),
                ));
            }
        }
        let mut uses = self
            .tiles
            .iter()
            .zip(&holders)
            .filter_map(|(tile, holders)| Some((tile, holders.len(), tile.copies?)));
        match uses.find(|&(_, used, copies)| used < copies as usize) {
            Some((tile, used, copies)) => {
                Err(Fault::new([], format!("it uses {used} of {}, not {copies}", tile.name)))
            }
            None => Ok(()),
        }
    }

    /// Gives a region a copy of a limited tile, moving earlier regions to other tiles if need be.
    fn hand_out(
        &self,
        region: usize,
        candidates: &[Vec<usize>],
        holders: &mut [Vec<usize>],
        tried: &mut [bool],
    ) -> bool {
        for &tile in &candidates[region] {
            let Some(copies) = self.tiles[tile].copies.filter(|_| !tried[tile]) else { continue };
            tried[tile] = true;
            if holders[tile].len() < copies as usize {
                holders[tile].push(region);
                return true;
            }
            let movable = (0..holders[tile].len())
                .find(|&place| self.hand_out(holders[tile][place], candidates, holders, tried));
            if let Some(place) = movable {
                holders[tile][place] = region;
                return true;
            }
        }
        false
    }
}
