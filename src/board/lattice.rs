//! The sets {start + k * step} of a square torus: the cosets of its cyclic subgroups.

use itertools::Itertools;
use num_integer::Integer;

use super::frame::{Cell, Frame};
use super::motion::Motion;
use super::offset::Offset;

/// Each set has one spelling: from its cell nearest a1, by the step that goes the least up and then the least right.
/// A step that does not go up comes last, since people write a solution row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lattice {
    pub start: Cell,
    pub step: Offset,
}

/// The cells from `start` on, up to where the step leads back to it.
pub fn multiples(frame: &Frame, start: Cell, step: Offset) -> impl Iterator<Item = Cell> {
    std::iter::once(start).chain(frame.ray(start, step).map(|(_, cell)| cell))
}

/// The steps that give the same set of so many cells as this one.
pub fn generators(frame: &Frame, step: Offset, size: usize) -> impl Iterator<Item = Offset> {
    let vectors = multiples(frame, 0, step).enumerate().filter(move |(times, _)| times.gcd(&size) == 1);
    vectors.map(|(_, vector)| frame.position(vector))
}

impl Lattice {
    pub fn new(frame: &Frame, start: Cell, step: Offset) -> Lattice {
        let cells = multiples(frame, start, step).collect_vec();
        let order = |step: &Offset| (step.y == 0, frame.wrap(-*step).y, step.x);
        Lattice {
            start: cells.iter().copied().min_by_key(|&cell| frame.rank(cell)).unwrap_or(start),
            step: generators(frame, step, cells.len()).min_by_key(order).unwrap_or(step),
        }
    }

    /// The plain definition: some cell is one step from the first, and that step visits just these. They are in order.
    pub fn through(frame: &Frame, cells: &[Cell]) -> Option<Lattice> {
        let &first = cells.first()?;
        let step_to = |&next: &Cell| frame.position(next) - frame.position(first);
        let visits_them = |&step: &Offset| {
            let visited = || multiples(frame, first, step);
            visited().all(|cell| cells.binary_search(&cell).is_ok()) && visited().count() == cells.len()
        };
        cells.iter().map(step_to).find(visits_them).map(|step| Lattice::new(frame, first, step))
    }

    pub fn image(self, frame: &Frame, motion: &Motion) -> Lattice {
        Lattice::new(frame, frame.image(motion, self.start), frame.wrap(motion.turn(self.step)))
    }

    /// The name of its start, and its step to the right and up.
    pub fn spelt(self, frame: &Frame) -> (String, (i32, i32)) {
        (frame.name(self.start), (frame.wrap(self.step).x, frame.wrap(-self.step).y))
    }
}
