//! A sparse matrix of whole numbers, and the order of a graph's vertices that keeps its entries near the diagonal.

use itertools::Itertools;

use crate::base::Lists;
use crate::problem::Choice;

/// Finding a pivot and its inverse, and setting a row up for its multiple, each cost as much as so many products.
const PIVOT: f64 = 300.0;
const ROW: f64 = 15.0;

/// What one choice adds to one place.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub column: u32,
    pub value: i8,
    pub choice: Choice,
}

pub struct Matrix {
    /// Each sorted by column, and in the order of their first columns.
    pub rows: Lists<Entry>,
    /// Whether the count is the root of the determinant.
    pub is_skew: bool,
}

impl Matrix {
    /// The order of the rows changes only the sign of the determinant.
    pub fn new(size: usize, entries: &[(u32, Entry)], is_skew: bool) -> Matrix {
        let unsorted = Lists::grouped(size, entries.iter().copied());
        let mut rows = Lists::default();
        for row in unsorted.iter().sorted_by_cached_key(|row| row.iter().map(|entry| entry.column).min()) {
            rows.push(row.iter().copied().sorted_by_key(|entry| entry.column));
        }
        Matrix { rows, is_skew }
    }

    pub fn singular() -> Matrix {
        Matrix::new(1, &[], false)
    }

    /// Hadamard's bound on the determinant: the product of the lengths of the rows.
    pub fn bits(&self) -> f64 {
        let square = |same: &[Entry]| same.iter().map(|entry| f64::from(entry.value)).sum::<f64>().powi(2);
        let length =
            |row: &[Entry]| row.chunk_by(|a, b| a.column == b.column).map(square).sum::<f64>().sqrt();
        self.rows.iter().map(|row| length(row).max(1.0).log2()).sum()
    }

    /// About how many multiplications one elimination takes.
    pub fn work(&self) -> f64 {
        let of_row = |row: &[Entry]| {
            let half = row
                .first()
                .zip(row.last())
                .map_or(0.0, |(first, last)| f64::from(last.column - first.column) / 2.0);
            PIVOT + half * (ROW + half)
        };
        self.rows.iter().map(of_row).sum()
    }
}

/// The vertex from which a graph is numbered. The two give unrelated eliminations.
#[derive(Clone, Copy)]
pub enum Start {
    First,
    Last,
}

/// The vertices breadth first, as Cuthill and McKee (1969) order them, each with whether its depth is odd.
pub fn breadth_first(vertices: usize, edges: &[[u32; 2]], start: Start) -> Vec<(u32, bool)> {
    let neighbours = Lists::grouped(vertices, edges.iter().flat_map(|&[u, v]| [(u, v), (v, u)]));
    let mut roots = (0..vertices as u32).collect_vec();
    if let Start::Last = start {
        roots.reverse();
    }
    let mut order = Vec::new();
    let mut is_reached = vec![false; vertices];
    let mut next = 0;
    for root in roots {
        if !std::mem::replace(&mut is_reached[root as usize], true) {
            order.push((root, false));
        }
        while let Some(&(vertex, is_odd)) = order.get(next) {
            for &other in &neighbours[vertex as usize] {
                if !std::mem::replace(&mut is_reached[other as usize], true) {
                    order.push((other, !is_odd));
                }
            }
            next += 1;
        }
    }
    order
}
