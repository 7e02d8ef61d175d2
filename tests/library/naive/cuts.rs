//! Quarterings, halvings, and cuts into any parts.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Cell, Matrix, Puzzle, Shape, Solution, normalised, turned};

impl Puzzle {
    pub(super) fn cuts(&self, pieces: usize) -> BTreeSet<Solution> {
        let turn = self.turn(if pieces == 4 { "rot90" } else { "rot180" }).unwrap();
        let orbit = |cell| {
            std::iter::successors(Some(cell), |&cell| Some(self.apply(turn, cell))).take(pieces).collect_vec()
        };
        let orbits =
            self.cells.iter().map(|&cell| orbit(cell)).filter(|orbit| orbit.iter().min() == orbit.first());
        let sides = self.grid.sides();
        let is_connected = |piece: &Vec<Cell>| {
            let mut reached = piece.iter().copied().take(1).collect_vec();
            while let Some(&next) = piece.iter().find(|c| {
                !reached.contains(c) && reached.iter().any(|r| sides.contains(&(r.0 - c.0, r.1 - c.1)))
            }) {
                reached.push(next);
            }
            reached.len() == piece.len() && !piece.is_empty()
        };
        let cut = |piece: Vec<Cell>| {
            (0..pieces).map(|k| self.part(0, piece.iter().map(|&cell| orbit(cell)[k]))).collect()
        };
        let cuts = orbits.multi_cartesian_product().filter(is_connected).map(cut);
        cuts.filter(|solution| self.meets_groups(solution)).collect()
    }

    fn meets_groups(&self, solution: &Solution) -> bool {
        self.groups.iter().all(|(together, cells)| {
            let touched = solution.iter().filter(|piece| piece.1.iter().any(|cell| cells.contains(cell)));
            touched.count() == if *together { 1 } else { cells.len() }
        })
    }

    pub(super) fn partitions(&self, equal: bool, congruent: Option<usize>) -> BTreeSet<Solution> {
        let is_like = |first: &Shape, other: &Shape| {
            let is_image = |turn: &(String, Matrix)| {
                normalised(first.iter().map(|&cell| turned(turn.1, cell)))
                    == normalised(other.iter().copied())
            };
            congruent.is_none_or(|ways| self.grid.turns()[..ways].iter().any(is_image))
        };
        let sides = self.grid.sides();
        let mut found = BTreeSet::new();
        let mut stack = vec![(Vec::<Shape>::new(), self.cells.clone())];
        while let Some((parts, rest)) = stack.pop() {
            if rest.is_empty() {
                found.insert(parts.iter().map(|part| self.part(0, part.clone())).collect());
            }
            let size = parts.first().filter(|_| equal).map(Shape::len);
            for part in self.connected_sets(&rest, &sides, size.unwrap_or(rest.len())) {
                let fits = match size {
                    Some(size) => part.len() == size && is_like(&parts[0], &part),
                    None => !equal || rest.len() % part.len() == 0,
                };
                if fits {
                    let rest = &rest - &part;
                    stack.push(([parts.clone(), vec![part]].concat(), rest));
                }
            }
        }
        found.retain(|solution| self.meets_groups(solution));
        found
    }

    /// Those of at most so many of the cells that have the first.
    fn connected_sets(&self, cells: &Shape, sides: &[Cell], most: usize) -> Vec<Shape> {
        let grown = |sets: &BTreeSet<Shape>| {
            let mut larger = BTreeSet::new();
            for set in sets {
                let near = set.iter().cartesian_product(sides.iter().copied());
                let near = near.map(|(&cell, side)| self.add(cell, side));
                let fresh = near.filter(|next| cells.contains(next) && !set.contains(next));
                larger.extend(fresh.map(|next| set | &Shape::from([next])));
            }
            Some(larger)
        };
        let single = cells.first().map(|&first| BTreeSet::from([Shape::from([first])]));
        std::iter::successors(single, grown).take(most).flatten().collect()
    }
}
