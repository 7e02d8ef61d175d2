//! The parts of a symmetric tour that a turn carries onto each other.

use crate::board::{Cell, Offset, Turn};
use crate::puzzle::{Figure, Solution};

pub struct Arcs {
    /// The order of the finest rotation that keeps the tour.
    pub number: usize,
    /// The cells in the order of the tour.
    pub stops: Vec<Cell>,
    /// The stop at which the first arc starts.
    start: usize,
}

impl Arcs {
    pub fn of(tour: &Solution) -> Arcs {
        let (frame, stops) = (tour.board.frame, tour.by_label());
        let kept = |&turn: &Turn| {
            tour.board.motion(turn).filter(|motion| stops.len() > 2 && tour.changed_by(motion).is_none())
        };
        let in_layers =
            frame.grid().rotations().iter().filter(|turn| turn.matrix.apply(Offset::BACK) == Offset::BACK);
        let number = in_layers.filter_map(kept).count().max(1);
        let Some(half_turn) = kept(&Turn::ROT180) else { return Arcs { number, stops, start: 0 } };
        let image = |stop: usize| stops.iter().position(|&cell| cell == frame.image(&half_turn, stops[stop]));
        // A half turn may reverse a closed tour. Its halves then meet where it crosses the centre, and not just anywhere.
        let start = match (tour.figure, image(0), image(1)) {
            (Figure::Tour { closed: true, .. }, Some(first), Some(second))
                if (second + 1) % stops.len() == first =>
            {
                first.div_ceil(2)
            }
            _ => 0,
        };
        Arcs { number, stops, start }
    }

    /// The arc of this stop, and of the move that leaves it.
    pub fn at(&self, stop: usize) -> usize {
        let length = self.stops.len();
        (stop + length - self.start) % length * self.number / length
    }
}
