//! Quarterings and halvings.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Cell, Puzzle, Solution};

impl Puzzle {
    pub(super) fn cuts(&self, pieces: usize) -> BTreeSet<Solution> {
        let turn = self.turn(if pieces == 4 { "rot90" } else { "rot180" }).unwrap();
        let orbit = |cell| {
            std::iter::successors(Some(cell), |&cell| Some(self.apply(turn, cell))).take(pieces).collect_vec()
        };
        let orbits =
            self.cells.iter().map(|&cell| orbit(cell)).filter(|orbit| orbit.iter().min() == orbit.first());
        let is_connected = |piece: &Vec<Cell>| {
            let mut reached = piece.iter().copied().take(1).collect_vec();
            while let Some(&next) = piece.iter().find(|c| {
                !reached.contains(c) && reached.iter().any(|r| (r.0 - c.0).abs() + (r.1 - c.1).abs() == 1)
            }) {
                reached.push(next);
            }
            reached.len() == piece.len() && !piece.is_empty()
        };
        let cut = |piece: Vec<Cell>| {
            (0..pieces).map(|k| self.part(0, piece.iter().map(|&cell| orbit(cell)[k]))).collect()
        };
        let meets_groups = |solution: &Solution| {
            self.groups.iter().all(|(together, cells)| {
                let touched = solution.iter().filter(|piece| piece.1.iter().any(|cell| cells.contains(cell)));
                touched.count() == if *together { 1 } else { cells.len() }
            })
        };
        orbits.multi_cartesian_product().filter(is_connected).map(cut).filter(meets_groups).collect()
    }
}
