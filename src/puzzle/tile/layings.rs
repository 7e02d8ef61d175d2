//! What the choices of a tiling stand for.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tiling::{Laid, Tiling};
use crate::base::Lists;
use crate::board::{Cell, Matrix, Motion};
use crate::problem::{Choice, Label};
use crate::puzzle::gaps::Gaps;
use crate::puzzle::rules::Meaning;
use crate::puzzle::solution::{LEFT_OUT, Solution};

pub struct Layings {
    rules: Tiling,
    /// For each choice, the cells that it covers and its tile.
    pub cells: Lists<Cell>,
    pub tile_of: Vec<usize>,
    pub gaps: Option<Gaps>,
    blank: Solution,
    images: OnceLock<Images>,
}

/// What only a question about symmetry needs.
struct Images {
    choice_of: FxHashMap<(usize, Vec<Cell>), Choice>,
    tiles: FxHashMap<Matrix, Vec<usize>>,
}

impl Layings {
    pub fn new(rules: &Tiling, blank: Solution) -> Layings {
        let (mut cells, mut tile_of) = (Lists::default(), Vec::new());
        let may_repeat = rules.board.frame.is_wrapped();
        for (index, tile) in rules.tiles.iter().enumerate() {
            // Equal sets are one way.
            let mut seen = FxHashSet::default();
            rules.for_each_laying(tile, |laying| {
                if !may_repeat || seen.insert(laying.to_vec()) {
                    cells.push(laying.iter().copied());
                    tile_of.push(index);
                }
            });
        }
        Layings {
            rules: rules.clone(),
            cells,
            tile_of,
            gaps: None,
            blank: blank.bare(),
            images: OnceLock::new(),
        }
    }

    fn images(&self) -> Images {
        let layings = self.tile_of.iter().copied().zip(self.cells.iter().map(<[Cell]>::to_vec));
        let mut images = Images { choice_of: layings.zip(0..).collect(), tiles: FxHashMap::default() };
        for turn in self.rules.board.frame.grid().turns.iter().map(|turn| Motion::linear(turn.matrix)) {
            if let Some(tiles) = self.rules.tiles.iter().map(|tile| self.rules.image(tile, &turn)).collect() {
                images.tiles.insert(turn.matrix, tiles);
            }
        }
        images
    }
}

impl Meaning for Layings {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        if let Some(image) = self.gaps.as_ref().and_then(|gaps| gaps.image(motion, choice)) {
            return image;
        }
        let images = self.images.get_or_init(|| self.images());
        let tile = images.tiles[&motion.matrix][self.tile_of[choice as usize]];
        let cells =
            self.cells[choice as usize].iter().map(|&cell| self.rules.board.frame.image(motion, cell));
        images.choice_of[&(tile, cells.sorted_unstable().collect())]
    }

    fn read(&self, values: &[bool]) -> Solution {
        let (mut solution, values) = (self.blank.clone(), &values[..self.cells.len()]);
        for choice in values.iter().positions(|&value| value).sorted_by_key(|&choice| self.cells[choice][0]) {
            if self.cells[choice].iter().any(|&cell| solution.label(cell) != LEFT_OUT) {
                continue;
            }
            for &cell in &self.cells[choice] {
                solution.labels[cell as usize] = solution.tiles.len() as u32;
            }
            solution.tiles.push(self.rules.tiles[self.tile_of[choice]].name.clone());
        }
        solution
    }

    /// On a wrapped board two tiles may fit the same cells, and a drawing does not say which it is.
    fn values(&self, figure: &Solution) -> Vec<Option<bool>> {
        let (laid, mut values) = (Laid::all_of(figure), vec![Some(false); self.cells.len()]);
        let laid_on: FxHashMap<&[Cell], &Laid> = laid.iter().map(|laid| (&laid.cells[..], laid)).collect();
        for (choice, cells) in self.cells.iter().enumerate() {
            if let Some(laid) =
                laid_on.get(cells).filter(|laid| laid.may_be(&self.rules.tiles[self.tile_of[choice]]))
            {
                values[choice] = (self.rules.candidates(laid).len() == 1).then_some(true);
            }
        }
        values.extend(self.gaps.iter().flat_map(|gaps| gaps.values(figure)));
        values
    }

    fn spots(&self, choice: Choice) -> Vec<Vec<Cell>> {
        let is_laying = (choice as usize) < self.cells.len();
        if is_laying { vec![self.cells[choice as usize].to_vec()] } else { Vec::new() }
    }

    fn label(&self, choice: Choice) -> Label {
        if let Some(label) = self.gaps.as_ref().and_then(|gaps| gaps.label(choice)) {
            return label;
        }
        let (cells, tile) = (&self.cells[choice as usize], &self.rules.tiles[self.tile_of[choice as usize]]);
        let name = format!("{} covers {}", tile.name, self.rules.board.frame.names(cells));
        Label::new("laying", cells.iter().copied(), name)
    }
}
