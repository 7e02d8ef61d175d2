//! The exact types of symmetry: the groups of a grid's turns, where those that a turn carries into each other are one.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::turn::{Matrix, Turn};
use crate::problem::closure;

/// A bit for each turn of a grid.
pub type TurnSet = u64;

impl Grid {
    /// The set that has this turn alone.
    pub fn set_of(&self, turn: Turn) -> TurnSet {
        self.bit(&turn.matrix)
    }

    fn bit(&self, matrix: &Matrix) -> TurnSet {
        1 << self.turns.iter().position(|turn| turn.matrix == *matrix).expect("the turns are a group")
    }

    /// For each group of its turns, the index of the type.
    pub fn types_by_group(&self) -> FxHashMap<TurnSet, usize> {
        let mut types = FxHashMap::default();
        for (index, &example) in self.examples.iter().enumerate() {
            let is_named = |turn: &&Turn| example == "all" || example.split('+').contains(&turn.name);
            let generators = self.turns.iter().filter(is_named).map(|turn| turn.matrix).collect_vec();
            let group = closure(Matrix::IDENTITY, &generators, Matrix::after);
            for Turn { matrix: by, .. } in self.turns {
                let back = by.inverse();
                types.insert(group.iter().map(|own| self.bit(&by.after(own).after(&back))).sum(), index);
            }
        }
        types
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{CUBES, HEXAGONS, SQUARES};

    #[test]
    fn every_group_of_turns_has_one_type() {
        for (grid, subgroups) in [(&SQUARES, 10), (&HEXAGONS, 16), (&CUBES, 98)] {
            let types = grid.types_by_group();
            assert_eq!(types.len(), subgroups);
            assert_eq!(types.values().unique().count(), grid.types.len());
            for ((small, first), (large, second)) in types.iter().cartesian_product(&types) {
                assert!(small & !large != 0 || first <= second, "{grid:?}");
            }
            assert!(grid.rotations().iter().all(|turn| turn.matrix.determinant() == 1));
        }
    }
}
