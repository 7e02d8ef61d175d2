//! Tilings and packings.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Cell, Puzzle, Rules, Solution, split};

impl Puzzle {
    pub(super) fn tile(
        &self,
        left: BTreeSet<Cell>,
        laid: &mut Vec<(usize, Vec<Cell>)>,
        found: &mut BTreeSet<Solution>,
    ) {
        let Rules::Tile { tiles, gaps, .. } = &self.rules else { unreachable!() };
        let uses =
            (0..tiles.len()).map(|tile| laid.iter().filter(|part| part.0 == tile).count()).collect_vec();
        let Some(&first) = left.first() else {
            if tiles.iter().zip(&uses).all(|(tile, uses)| tile.1.contains(uses)) && self.has_good_joints(laid)
            {
                found.insert(laid.iter().cloned().collect());
            }
            return;
        };
        if *gaps {
            self.tile(&left - &[first].into(), laid, found);
        }
        for tile in (0..tiles.len()).filter(|&tile| uses[tile] < *tiles[tile].1.end()) {
            let layings = tiles[tile].0.iter().flat_map(|form| {
                form.iter().map(move |&(x0, y0)| {
                    form.iter().map(|&(x, y)| self.add(first, (x - x0, y - y0))).collect::<BTreeSet<_>>()
                })
            });
            for cells in layings
                .unique()
                .filter(|cells| cells.len() == tiles[tile].0.first().unwrap().len() && cells.is_subset(&left))
            {
                laid.push(self.part(tile, cells.iter().copied()));
                self.tile(&left - &cells, laid, found);
                laid.pop();
            }
        }
    }

    fn has_good_joints(&self, laid: &[(usize, Vec<Cell>)]) -> bool {
        let Rules::Tile { tatami, fault_free, .. } = self.rules else { unreachable!() };
        let four_meet = |&corner: &Cell| {
            let around = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|step| self.add(corner, step));
            laid.iter().filter(|tile| around.iter().any(|cell| tile.1.contains(cell))).count() == 4
        };
        let crosses_all = |axis: usize| {
            let along = |&cell: &Cell| split(cell)[axis];
            let crosses = |cells: &[Cell], line| {
                cells.iter().map(along).contains(&line) && cells.iter().map(along).contains(&(line - 1))
            };
            (1..self.sides()[axis]).all(|line| laid.iter().any(|tile| crosses(&tile.1, line)))
        };
        (!tatami || !self.cells.iter().any(four_meet)) && (!fault_free || (0..3).all(crosses_all))
    }
}
