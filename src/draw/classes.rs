//! Sorting the tiles of solutions into classes, each of which gets a colour.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::look::ColourBy;
use crate::board::{Cell, Offset};
use crate::puzzle::tile::Shape;
use crate::puzzle::{Figure, Solution};

/// What the tiles of one colour have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    /// The tile in stock, if the solution tells. Two may be mirror images, where tiles do not flip.
    name: Option<String>,
    shape: Shape,
    starts_dark: bool,
}

/// Those of all the solutions of one picture, so that a colour means the same in each.
pub struct Classes {
    by: ColourBy,
    classes: Vec<Class>,
}

impl Classes {
    /// `None` if colours are only to tell neighbours apart.
    pub fn among<'a>(
        solutions: impl IntoIterator<Item = &'a Solution>,
        by: Option<ColourBy>,
    ) -> Option<Classes> {
        let (by, mut classes) = (by.filter(|&by| by != ColourBy::Piece)?, BTreeSet::new());
        for solution in solutions.into_iter().filter(|solution| solution.figure == Figure::Regions) {
            classes.extend(solution.regions().iter().map(|cells| Class::of(solution, cells, by)));
        }
        Some(Classes { by, classes: classes.into_iter().collect() })
    }

    pub fn len(&self) -> usize {
        self.classes.len()
    }

    /// The number of the class of each label of one of the solutions.
    pub fn by_label(&self, solution: &Solution) -> FxHashMap<u32, usize> {
        let number = |cells: &[Cell]| {
            let class = Class::of(solution, cells, self.by);
            self.classes.partition_point(|other| *other < class)
        };
        solution.regions().iter().map(|cells| (solution.label(cells[0]), number(cells))).collect()
    }
}

impl Class {
    fn of(solution: &Solution, cells: &[Cell], by: ColourBy) -> Class {
        let name = solution.tiles().get(solution.label(cells[0]) as usize).cloned();
        let laid = laid_flat(solution, cells[0]);
        let shape = Shape::new(laid.values().copied());
        if by == ColourBy::Shape {
            return Class {
                name,
                shape: shape.forms(solution.board.frame.grid().turns).swap_remove(0),
                starts_dark: false,
            };
        }
        // The four kinds of domino are those that freeze, one in each corner of an Aztec diamond.
        let is_domino = cells.len() == 2 && solution.board.frame.grid().is_rectilinear();
        let first = laid.iter().min_by_key(|(_, place)| place.reading_order());
        let starts_dark = is_domino && first.is_some_and(|(&cell, _)| solution.board.frame.is_dark(cell));
        Class { name, shape, starts_dark }
    }
}

/// Where each cell of a tile lies, going from this one. A joined edge is crossed only where there is no other way.
fn laid_flat(solution: &Solution, start: Cell) -> FxHashMap<Cell, Offset> {
    let (board, mut laid) = (&solution.board, FxHashMap::default());
    // The positions do not wrap, so that a twist is undone.
    let mut near = vec![(start, board.frame.position(start))];
    let mut across = Vec::new();
    while let Some((cell, position)) = near.pop().or_else(|| across.pop()) {
        if laid.contains_key(&cell) {
            continue;
        }
        laid.insert(cell, position);
        for &side in board.frame.grid().sides {
            let is_own = |&next: &Cell| solution.label(next) == solution.label(cell);
            let Some(next) = board.at(position + side).filter(is_own) else { continue };
            let sheet = |place: Offset| place.zip(board.frame.sides(), i32::div_euclid);
            let wraps = sheet(position) != sheet(position + side);
            if wraps { &mut across } else { &mut near }.push((next, position + side));
        }
    }
    laid
}
