//! Tilings: exact covers of the board by polyominoes.
//!
//! There is a choice for each way to lay a tile. Each cell is covered once, and each limited tile is
//! used as often as it has copies.

mod reasons;
mod shape;
pub mod stock;

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Fault, Figure, Label, Meaning, Request, Rules, Solution, Statement};
use crate::board::{Board, Cell, Motion, Topology, Turn};
use crate::error::Result;
use crate::limits;
use crate::lists::Lists;
use crate::problem::{Choice, Problem};
use stock::{Terms, Tile};

#[derive(Clone)]
pub struct Tiling {
    pub board: Board,
    tiles: Vec<Tile>,
    freedom: &'static str,
}

impl Tiling {
    pub fn new(board: Board, entries: &[String], terms: Terms) -> Result<Tiling> {
        let (tiles, (_, freedom)) = (stock::parse(entries, terms)?, terms.freedom());
        limits::ENTRIES
            .check(board.size() * tiles.iter().map(|tile| tile.forms.len() * tile.size()).sum::<usize>())?;
        Ok(Tiling { board, tiles, freedom })
    }

    /// The sorted cells of each way to lay a tile. It may not overlap itself, and equal sets are one way.
    fn layings(&self, tile: &Tile) -> Vec<Vec<Cell>> {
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
    fn image(&self, tile: &Tile, motion: &Motion) -> Option<usize> {
        let image = tile.forms[0].image(motion);
        self.tiles.iter().position(|other| other.copies == tile.copies && other.forms.contains(&image))
    }

    /// Whether some form of the tile, laid anywhere, covers just these sorted cells.
    fn fits(&self, tile: &Tile, cells: &[Cell]) -> bool {
        let covers = |form: &shape::Shape, &(x0, y0): &(i32, i32)| {
            let laid = form.cells().iter().map(|&(x, y)| self.board.frame.step(cells[0], (x - x0, y - y0)));
            laid.sorted_unstable().eq(cells.iter().copied().map(Some))
        };
        tile.size() == cells.len()
            && tile.forms.iter().any(|form| form.cells().iter().any(|first| covers(form, first)))
    }
}

impl Rules for Tiling {
    fn board(&self) -> &Board {
        &self.board
    }

    fn describe(&self) -> String {
        format!("tilings of {} by {}{}", self.board.describe(), stock::describe(&self.tiles), self.freedom)
    }

    fn lacks(&self, motion: &Motion) -> Option<String> {
        let stray = self.tiles.iter().find(|tile| self.image(tile, motion).is_none())?;
        Some(format!("the image of the tile {} is not in stock, or not as often", stray.name))
    }

    fn state(&self, _request: Request) -> Result<Statement> {
        let frame = self.board.frame;
        let (mut problem, mut cells, mut tile_of) = (Problem::new(), Lists::default(), Vec::new());
        let mut choices_of_tile = Vec::new();
        for (index, tile) in self.tiles.iter().enumerate() {
            let first = problem.len() as Choice;
            for laying in self.layings(tile) {
                problem.choice(laying.iter().map(|&cell| frame.centred(cell)));
                cells.push(laying);
                tile_of.push(index);
            }
            choices_of_tile.push(first..problem.len() as Choice);
        }
        let covering =
            (0..).zip(cells.iter()).flat_map(|(choice, cells)| cells.iter().map(move |&cell| (cell, choice)));
        let covering = Lists::grouped(frame.area(), covering);
        self.board.cells().for_each(|cell| problem.exactly_one(covering[cell as usize].iter().copied()));
        for (tile, choices) in self.tiles.iter().zip(choices_of_tile) {
            match tile.copies {
                Some(1) => problem.exactly_one(choices),
                Some(copies) => problem.exactly(copies, choices),
                None => {}
            }
        }
        let meaning = Layings { rules: self.clone(), cells, tile_of, images: OnceLock::new() };
        Ok(Statement { problem, meaning: Box::new(meaning), view: None })
    }

    fn obstacle(&self, _imposed: &[Motion]) -> Option<String> {
        reasons::area(self).or_else(|| reasons::colouring(self))
    }

    fn figure(&self) -> Figure {
        Figure::Regions
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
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
}

impl Tiling {
    /// Gives a region a copy of a limited tile, moving earlier regions to other tiles if need be.
    fn hand_out(
        &self,
        region: usize,
        candidates: &[Vec<usize>],
        holders: &mut [Vec<usize>],
        tried: &mut [bool],
    ) -> bool {
        for &tile in &candidates[region] {
            let Some(copies) = self.tiles[tile].copies.filter(|_| !std::mem::replace(&mut tried[tile], true))
            else {
                continue;
            };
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

struct Layings {
    rules: Tiling,
    cells: Lists<Cell>,
    tile_of: Vec<usize>,
    images: OnceLock<Images>,
}

/// What only a question about symmetry needs.
struct Images {
    choice_of: FxHashMap<(usize, Vec<Cell>), Choice>,
    tiles: FxHashMap<[i32; 4], Vec<usize>>,
}

impl Meaning for Layings {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let rules = &self.rules;
        let images = self.images.get_or_init(|| {
            let tiles = |turn: Motion| {
                Some((
                    turn.matrix,
                    rules.tiles.iter().map(|tile| rules.image(tile, &turn)).collect::<Option<_>>()?,
                ))
            };
            Images {
                choice_of: self
                    .tile_of
                    .iter()
                    .copied()
                    .zip(self.cells.iter().map(<[Cell]>::to_vec))
                    .zip(0..)
                    .collect(),
                tiles: Turn::ALL.into_iter().map(Turn::linear).filter_map(tiles).collect(),
            }
        });
        let cells = self.cells[choice as usize].iter().map(|&cell| rules.board.frame.image(motion, cell));
        images.choice_of[&(
            images.tiles[&motion.matrix][self.tile_of[choice as usize]],
            cells.sorted_unstable().collect(),
        )]
    }

    fn read(&self, values: &[bool]) -> Solution {
        let mut solution = Solution::blank(&self.rules.board, Figure::Regions);
        for choice in values.iter().positions(|&value| value).sorted_by_key(|&choice| self.cells[choice][0]) {
            self.cells[choice]
                .iter()
                .for_each(|&cell| solution.labels[cell as usize] = solution.tiles.len() as u32);
            solution.tiles.push(self.rules.tiles[self.tile_of[choice]].name.clone());
        }
        solution
    }

    fn label(&self, choice: Choice) -> Label {
        let (cells, tile) = (&self.cells[choice as usize], &self.rules.tiles[self.tile_of[choice as usize]]);
        let name = format!("{} covers {}", tile.name, self.rules.board.frame.names(cells));
        Label::new("laying", cells.iter().copied(), name)
    }
}
