//! The plain definition of a tiling.

use itertools::Itertools;

use super::tiling::{Laid, Tiling};
use crate::base::text;
use crate::board::Cell;
use crate::problem::Fault;
use crate::puzzle::solution::{LEFT_OUT, Solution};

type Validity<T> = std::result::Result<T, Fault>;

impl Tiling {
    pub(super) fn check_tiles(&self, solution: &Solution) -> Validity<()> {
        if let Some(cell) = solution.left_out().next().filter(|_| !self.gaps) {
            return Err(Fault::new([cell], format!("{} is left blank", self.board.frame.name(cell))));
        }
        let laid = Laid::all_of(solution);
        let mut candidates: Vec<Vec<usize>> = laid.iter().map(|laid| self.check_shape(laid)).try_collect()?;
        for wanted in &self.laid {
            let index = solution.label(wanted.cells[0]) as usize;
            let own = candidates.get_mut(index).filter(|_| laid[index].cells == wanted.cells);
            let is_there = own.is_some_and(|own| {
                own.retain(|&tile| wanted.may_be(&self.tiles[tile]));
                !own.is_empty()
            });
            if !is_there {
                let names = self.board.frame.names(&wanted.cells);
                let message = format!("it lacks the tile on {names} of the partial solution");
                return Err(Fault::new(wanted.cells.clone(), message));
            }
        }
        self.check_copies(&laid, &candidates)?;
        self.joints.check(&self.board, &solution.labels)?;
        if let Some(number) = self.number.fixed().filter(|&number| number != laid.len() as i64) {
            return Err(Fault::new([], format!("it has {}, not {number}", text::plural(laid.len(), "tile"))));
        }
        self.check_extremity(solution, &laid)
    }

    fn check_extremity(&self, solution: &Solution, laid: &[Laid]) -> Validity<()> {
        let item = |cells: &[Cell]| (cells.to_vec(), format!("a tile on {}", self.board.frame.names(cells)));
        let spare = || {
            let is_spare = |&index: &usize| self.allows(&[&laid[..index], &laid[index + 1..]].concat());
            (0..laid.len()).find(is_spare).map(|index| item(&laid[index].cells))
        };
        let missing = || {
            let mut found = None;
            for tile in &self.tiles {
                self.for_each_laying(tile, |cells| {
                    let more = || Laid { cells: cells.to_vec(), name: Some(tile.name.clone()) };
                    let has_room = cells.iter().all(|&cell| solution.label(cell) == LEFT_OUT);
                    if found.is_none() && has_room && self.allows(&[laid, &[more()]].concat()) {
                        found = Some(item(cells));
                    }
                });
            }
            found
        };
        self.extremity.check(spare, missing)
    }

    /// Whether the stock has these tiles, and they meet as they must.
    fn allows(&self, laid: &[Laid]) -> bool {
        let mut tile_on = vec![LEFT_OUT; self.board.frame.area()];
        for (index, own) in (0..).zip(laid) {
            for &cell in &own.cells {
                tile_on[cell as usize] = index;
            }
        }
        let candidates = laid.iter().map(|own| self.candidates(own)).collect_vec();
        self.check_copies(laid, &candidates).is_ok() && self.joints.check(&self.board, &tile_on).is_ok()
    }

    /// Returns the tiles that it may be.
    pub(super) fn check_shape(&self, laid: &Laid) -> Validity<Vec<usize>> {
        let tiles = self.candidates(laid);
        if tiles.is_empty() {
            let message = format!("{} is no tile of the stock", self.board.frame.names(&laid.cells));
            return Err(Fault::new(laid.cells.clone(), message));
        }
        Ok(tiles)
    }

    /// On a wrapped board two tiles can cover the same cells, so the copies are handed out by matching: first
    /// those that must be used, and then the spare ones. No tile ever loses a holder without gaining one.
    fn check_copies(&self, laid: &[Laid], candidates: &[Vec<usize>]) -> Validity<()> {
        let mut holders = vec![Vec::new(); self.tiles.len()];
        let needed = self.tiles.iter().map(|tile| tile.copies.least).collect_vec();
        let allowed = self.tiles.iter().map(|tile| tile.copies.most.unwrap_or(u32::MAX)).collect_vec();
        let mut waiting = (0..laid.len()).collect_vec();
        for copies in [needed, allowed] {
            for region in std::mem::take(&mut waiting) {
                if !hand_out(region, candidates, &copies, &mut holders, &mut vec![false; copies.len()]) {
                    waiting.push(region);
                }
            }
        }
        if let Some(&region) = waiting.first() {
            let (cells, tile) = (&laid[region].cells, &self.tiles[candidates[region][0]]);
            let message = format!("{} is one {} too many", self.board.frame.names(cells), tile.name);
            return Err(Fault::new(cells.clone(), message));
        }
        match self.tiles.iter().zip(&holders).find(|(tile, holders)| !tile.copies.contains(holders.len())) {
            Some((tile, holders)) => {
                let message =
                    format!("it uses {} of {}, not {}", holders.len(), tile.name, tile.copies.describe());
                Err(Fault::new([], message))
            }
            None => Ok(()),
        }
    }
}

/// Gives a region one of so many copies of a tile, moving earlier regions to other tiles if need be.
fn hand_out(
    region: usize,
    candidates: &[Vec<usize>],
    copies: &[u32],
    holders: &mut [Vec<usize>],
    tried: &mut [bool],
) -> bool {
    for &tile in &candidates[region] {
        if std::mem::replace(&mut tried[tile], true) {
            continue;
        }
        if holders[tile].len() < copies[tile] as usize {
            holders[tile].push(region);
            return true;
        }
        for place in 0..holders[tile].len() {
            if hand_out(holders[tile][place], candidates, copies, holders, tried) {
                holders[tile][place] = region;
                return true;
            }
        }
    }
    false
}
