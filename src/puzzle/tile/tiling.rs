//! A board with a stock of tiles, and the ways to lay them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::joints::Joints;
use super::shape::Shape;
use super::stock::{Terms, Tile};
use crate::base::{Result, limits, refuse};
use crate::board::{Board, Cell, Motion, Offset};
use crate::problem::Number;
use crate::puzzle::extremity::Extremity;
use crate::puzzle::solution::Solution;

#[derive(Clone)]
pub struct Tiling {
    pub board: Board,
    pub(super) tiles: Vec<Tile>,
    /// The index of the tile that has each form.
    pub(super) tile_of: Arc<FxHashMap<Shape, usize>>,
    pub(super) freedom: &'static str,
    /// Whether cells may stay uncovered.
    pub gaps: bool,
    pub joints: Joints,
    pub extremity: Extremity,
    /// The tile by whose copies a count is split.
    pub counted: Option<usize>,
    /// Of the tiles that are laid.
    pub number: Number,
    /// The partial solution.
    pub laid: Vec<Laid>,
}

/// One tile of a solution.
#[derive(Clone)]
pub struct Laid {
    /// In order.
    pub cells: Vec<Cell>,
    /// A drawing does not say which tile it is, and on a wrapped board that may be open.
    pub(super) name: Option<String>,
}

impl Laid {
    pub fn all_of(solution: &Solution) -> Vec<Laid> {
        let laid = |(index, cells)| Laid { cells, name: solution.tiles().get(index).cloned() };
        solution.regions().into_iter().enumerate().map(laid).collect()
    }

    pub(super) fn may_be(&self, tile: &Tile) -> bool {
        self.name.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(&tile.name))
    }
}

impl Tiling {
    pub fn new(board: Board, tiles: Vec<Tile>, terms: Terms) -> Result<Tiling> {
        let (_, freedom) = terms.freedom();
        let geometry = board.frame.geometry;
        let is_changed = |tile: &&Tile| {
            geometry.flip().is_some_and(|flip| !tile.forms.contains(&tile.forms[0].image(&flip)))
        };
        if let Some(tile) = tiles.iter().find(is_changed) {
            let key = if terms.turns { "no-flips" } else { "no-turns" };
            refuse!(
                "--{key} cannot go with --{}, whose twist flips the tile {}",
                geometry.surface.key(),
                tile.name
            );
        }
        limits::ENTRIES
            .check(board.size() * tiles.iter().map(|tile| tile.forms.len() * tile.size()).sum::<usize>())?;
        let forms = tiles
            .iter()
            .enumerate()
            .flat_map(|(index, tile)| tile.forms.iter().map(move |form| (form.clone(), index)));
        Ok(Tiling {
            tile_of: Arc::new(forms.collect()),
            board,
            tiles,
            freedom,
            gaps: false,
            joints: Joints::default(),
            extremity: Extremity::default(),
            counted: None,
            number: Number::Any,
            laid: Vec::new(),
        })
    }

    /// The fewest and the most cells that the stock and the number of tiles allow to be covered, whatever the
    /// board. `None` if the stock does not allow that number.
    pub(super) fn covered(&self) -> Option<RangeInclusive<u64>> {
        let least = |tile: &Tile| u64::from(tile.copies.least);
        let spare = |tile: &Tile| tile.copies.most.map_or(u64::MAX, |most| u64::from(most) - least(tile));
        let fixed: u64 = self.tiles.iter().map(|tile| least(tile) * tile.size() as u64).sum();
        // The cells of so many more tiles, taken in this order, and how many of them the stock lacks.
        let fill = |more: u64, tiles: &mut dyn Iterator<Item = &Tile>| {
            let (mut cells, mut lacking) = (fixed, more);
            for tile in tiles {
                let taken = spare(tile).min(lacking);
                cells = cells.saturating_add(taken.saturating_mul(tile.size() as u64));
                lacking -= taken;
            }
            (cells, lacking)
        };
        let by_size = self.tiles.iter().sorted_by_key(|tile| tile.size());
        let Some(number) = self.number.fixed() else {
            return Some(fixed..=fill(u64::MAX, &mut by_size.into_iter()).0);
        };
        let more = u64::try_from(number).ok()?.checked_sub(self.tiles.iter().map(least).sum())?;
        let ((fewest, lacking), (most, _)) =
            (fill(more, &mut by_size.clone()), fill(more, &mut by_size.rev()));
        (lacking == 0).then_some(fewest..=most)
    }

    /// The fewest and the most cells that can stay uncovered, by area alone. `None` if the areas do not fit.
    pub(super) fn uncovered(&self) -> Option<RangeInclusive<u32>> {
        let (covered, area) = (self.covered()?, self.board.size() as u64);
        let (fewest, most) = (area.saturating_sub(*covered.end()), area.checked_sub(*covered.start())?);
        Some(fewest as u32..=if self.gaps { most as u32 } else { 0 }).filter(|gaps| !gaps.is_empty())
    }

    /// The indices of the tiles that this may be.
    pub(super) fn candidates(&self, laid: &Laid) -> Vec<usize> {
        self.tiles.iter().positions(|tile| laid.may_be(tile) && self.fits(tile, &laid.cells)).collect()
    }

    /// Whether the motion carries each tile of the partial solution onto one of them.
    pub(super) fn keeps_laid(&self, motion: &Motion) -> bool {
        self.laid.iter().all(|laid| {
            let cells = laid.cells.iter().map(|&cell| self.board.frame.image(motion, cell));
            let cells = cells.sorted_unstable().collect_vec();
            let tiles =
                self.candidates(laid).into_iter().filter_map(|tile| self.image(&self.tiles[tile], motion));
            let image = self.laid.iter().find(|other| other.cells == cells);
            image.is_some_and(|image| tiles.sorted_unstable().eq(self.candidates(image)))
        })
    }

    /// Visits the sorted cells of each way to lay a tile. It may not overlap itself. On a wrapped board a set may repeat.
    pub(super) fn for_each_laying(&self, tile: &Tile, mut visit: impl FnMut(&[Cell])) {
        let mut cells = Vec::with_capacity(tile.size());
        for anchor in self.board.anchors() {
            'forms: for form in &tile.forms {
                let origin = anchor - form.cells()[0];
                cells.clear();
                for &place in form.cells() {
                    let Some(cell) = self.board.at(origin + place) else { continue 'forms };
                    cells.push(cell);
                }
                // Only a join can disturb the order of a form, or lay it on itself.
                if self.board.frame.is_wrapped() {
                    cells.sort_unstable();
                    cells.dedup();
                }
                if cells.len() == tile.size() {
                    visit(&cells);
                }
            }
        }
    }

    /// The tile in stock that a motion turns this one into.
    pub(super) fn image(&self, tile: &Tile, motion: &Motion) -> Option<usize> {
        let image = tile.forms[0].image(&motion.matrix);
        self.tile_of.get(&image).copied().filter(|&other| self.tiles[other].copies == tile.copies)
    }

    /// Whether some form of the tile, laid anywhere, covers just these sorted cells.
    fn fits(&self, tile: &Tile, cells: &[Cell]) -> bool {
        let covers = |form: &Shape, &first: &Offset| {
            let laid = form.cells().iter().map(|&cell| self.board.frame.step(cells[0], cell - first));
            laid.sorted_unstable().eq(cells.iter().copied().map(Some))
        };
        tile.size() == cells.len()
            && tile.forms.iter().any(|form| form.cells().iter().any(|first| covers(form, first)))
    }
}
