//! Polyominoes as drawn, and all those of a size. On the other grids they are polyhexes and polycubes.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::board::{Grid, Matrix, Offset, Turn};

/// Cells in reading order, moved so that the shape touches each axis.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<Offset>);

impl Shape {
    pub fn new(cells: impl IntoIterator<Item = Offset>) -> Shape {
        let cells = cells.into_iter().sorted_unstable_by_key(|cell| cell.reading_order()).collect_vec();
        let [low, _] = Offset::bounds(cells.iter().copied()).unwrap_or_default();
        Shape(cells.into_iter().map(|cell| cell - low).collect())
    }

    pub fn cells(&self) -> &[Offset] {
        &self.0
    }

    pub fn extent(&self) -> Offset {
        Offset::extent(self.0.iter().copied())
    }

    pub fn image(&self, matrix: &Matrix) -> Shape {
        Shape::new(self.0.iter().map(|&cell| matrix.apply(cell)))
    }

    /// The different images under these turns, in order.
    pub fn forms(&self, turns: &[Turn]) -> Vec<Shape> {
        turns.iter().map(|turn| self.image(&turn.matrix)).sorted().dedup().collect()
    }

    pub fn is_connected(&self, grid: &Grid) -> bool {
        let mut left: BTreeSet<Offset> = self.0.iter().copied().collect();
        let mut stack = Vec::from_iter(left.pop_first());
        while let Some(cell) = stack.pop() {
            stack.extend(grid.sides.iter().filter_map(|&side| left.take(&(cell + side))));
        }
        left.is_empty()
    }

    /// Every shape of this many cells, grown a cell at a time, in the least of its forms under these turns.
    pub fn all(size: usize, grid: &Grid, turns: &[Turn]) -> Vec<Shape> {
        let mut shapes = vec![Shape::new([Offset::ZERO])];
        for _ in 1..size {
            let larger = shapes.iter().flat_map(|shape| shape.grown(grid)).unique();
            shapes = larger.map(|shape| shape.forms(turns).swap_remove(0)).sorted().dedup().collect();
        }
        shapes
    }

    fn grown(&self, grid: &Grid) -> impl Iterator<Item = Shape> {
        let near = self.0.iter().cartesian_product(grid.sides).map(|(&cell, &side)| cell + side);
        near.filter(|cell| !self.0.contains(cell))
            .map(|cell| Shape::new(self.0.iter().copied().chain([cell])))
    }

    /// Undoes [`word`](Self::word). Users' drawings go through the reader, which is too slow for every run to start with.
    pub fn from_word(word: &str) -> Shape {
        let mut cells = Vec::new();
        for (z, layer) in (0..).zip(word.split('|')) {
            for (y, row) in (0..).zip(layer.split('/')) {
                cells.extend(row.match_indices('x').map(|(x, _)| Offset::new(x as i32, y, z)));
            }
        }
        Shape::new(cells)
    }

    /// The shape as one word, such as `xx/x.`, or `xx/x.|x./..` with two layers.
    pub fn word(&self) -> String {
        let Offset { x: cols, y: rows, z: layers } = self.extent();
        let has = |cell: Offset| {
            self.0.binary_search_by_key(&cell.reading_order(), |own| own.reading_order()).is_ok()
        };
        let row = |y, z| (0..cols).map(|x| if has(Offset { x, y, z }) { 'x' } else { '.' }).join("");
        (0..layers).map(|z| (0..rows).map(|y| row(y, z)).join("/")).join("|")
    }
}
