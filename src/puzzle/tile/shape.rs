//! Polyominoes as drawn, and all those of a size.

use std::collections::BTreeSet;
use std::hash::Hash;

use itertools::Itertools;

use crate::board::{Motion, Offset, SIDES, Turn};

/// Cells in reading order, moved so that the shape touches both axes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<Offset>);

impl Shape {
    pub fn new(cells: impl IntoIterator<Item = Offset>) -> Shape {
        let cells = cells.into_iter().sorted_unstable_by_key(|&(x, y)| (y, x)).collect_vec();
        let (left, top) =
            cells.iter().fold((i32::MAX, i32::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
        Shape(cells.into_iter().map(|(x, y)| (x - left, y - top)).collect())
    }

    pub fn cells(&self) -> &[Offset] {
        &self.0
    }

    pub fn image(&self, motion: &Motion) -> Shape {
        Shape::new(self.0.iter().map(|&cell| motion.turn(cell)))
    }

    /// The different images under these turns, in order.
    pub fn forms(&self, turns: &[Turn]) -> Vec<Shape> {
        turns.iter().map(|turn| self.image(&turn.linear())).sorted().dedup().collect()
    }

    fn neighbours(&self) -> impl Iterator<Item = Offset> {
        self.0.iter().flat_map(|&(x, y)| SIDES.map(|(dx, dy)| (x + dx, y + dy)))
    }

    pub fn is_connected(&self) -> bool {
        let mut left: BTreeSet<Offset> = self.0.iter().copied().collect();
        let mut stack = Vec::from_iter(left.pop_first());
        while let Some((x, y)) = stack.pop() {
            stack.extend(SIDES.iter().filter_map(|(dx, dy)| left.take(&(x + dx, y + dy))));
        }
        left.is_empty()
    }

    /// Every polyomino of this many cells in every position, grown a cell at a time.
    pub fn all(size: usize) -> Vec<Shape> {
        let grown = |shapes: Vec<Shape>, _| {
            let larger = shapes.iter().flat_map(|shape| {
                let outside = shape.neighbours().filter(|cell| !shape.0.contains(cell));
                outside.map(|cell| Shape::new(shape.0.iter().copied().chain([cell])))
            });
            larger.sorted().dedup().collect()
        };
        (1..size).fold(vec![Shape::new([(0, 0)])], grown)
    }

    /// Undoes [`word`](Self::word). Users' drawings go through the reader, which is too slow for every run to start with.
    pub fn from_word(word: &str) -> Shape {
        let rows = (0..).zip(word.split('/'));
        Shape::new(rows.flat_map(|(y, row)| row.match_indices('x').map(move |(x, _)| (x as i32, y))))
    }

    /// The shape as one word, such as `xx/x.`.
    pub fn word(&self) -> String {
        let (right, bottom) =
            self.0.iter().fold((0, 0), |(right, bottom), &(x, y)| (x.max(right), y.max(bottom)));
        let mut rows = vec![vec!['.'; right as usize + 1]; bottom as usize + 1];
        for &(x, y) in &self.0 {
            rows[y as usize][x as usize] = 'x';
        }
        rows.into_iter().map(String::from_iter).join("/")
    }
}
