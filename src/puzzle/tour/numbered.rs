//! A partial tour: some move numbers. Consecutive ones are joined, and 1 is an end of an open tour.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::board::{Cell, Frame, Motion};
use crate::error::{Result, refuse};
use crate::puzzle::solution::{Figure, Solution};

#[derive(Clone, Default)]
pub struct Numbered {
    /// The cells, each of which is visited, in rising order of their numbers.
    pub cells: Vec<Cell>,
    /// The moves, each from a number to the next.
    pub joins: Vec<[Cell; 2]>,
    /// Where an open tour starts.
    pub start: Option<Cell>,
    /// The number of the first cell.
    first: u32,
}

impl Numbered {
    pub fn new(part: &Solution) -> Result<Numbered> {
        let (frame, cells) = (part.board.frame, part.by_label());
        if let Some(same) = part.runs(&cells).find(|same| same.len() > 1) {
            refuse!("{} share the number {}", frame.names(same), part.label(same[0]));
        }
        let Some(&lowest) = cells.first() else { return Ok(Numbered::default()) };
        let first = part.label(lowest);
        if first == 0 {
            refuse!(
                "the 0 on {} may be a move or an open cell; number from 1, and write dots",
                frame.name(lowest)
            );
        }
        let pairs = cells.iter().tuple_windows().map(|(&from, &to)| [from, to]);
        let joins = pairs.filter(|&[from, to]| part.label(from) + 1 == part.label(to)).collect();
        let is_open = matches!(part.figure, Figure::Tour { closed: false, .. });
        Ok(Numbered { start: (is_open && first == 1).then_some(lowest), cells, joins, first })
    }

    /// Whether the motion carries its cells, its moves and its start onto themselves.
    pub fn is_kept_by(&self, motion: &Motion, frame: &Frame, directed: bool) -> bool {
        let image = |cell| frame.image(motion, cell);
        let spelt = |[a, b]: [Cell; 2]| if directed || a < b { [a, b] } else { [b, a] };
        let keeps_joins = || {
            let joins: FxHashSet<_> = self.joins.iter().copied().map(spelt).collect();
            self.joins.iter().all(|join| joins.contains(&spelt(join.map(image))))
        };
        self.start.is_none_or(|start| image(start) == start)
            && self.cells.iter().all(|&cell| self.cells.contains(&image(cell)))
            && keeps_joins()
    }

    /// Numbers a tour that extends it, given by its stops, as nearly like it as the tour's shape allows.
    pub fn align(&self, stops: &mut [Cell], open: bool, directed: bool) {
        let place = |stops: &[Cell], cell| stops.iter().position(|&stop| stop == cell).unwrap_or(0);
        let is_backwards = match (self.start, self.joins.first()) {
            (Some(start), _) => stops.first() != Some(&start),
            (_, Some(&[from, to])) if open => place(stops, from) > place(stops, to),
            (_, Some(&[from, to])) => (place(stops, from) + 1) % stops.len() != place(stops, to),
            _ => false,
        };
        if is_backwards && !directed {
            stops.reverse();
        }
        if let Some(&lowest) = self.cells.first().filter(|_| !open) {
            stops.rotate_left(place(stops, lowest));
            stops.rotate_right((self.first as usize - 1) % stops.len());
        }
    }
}
