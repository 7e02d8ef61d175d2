//! A partial tour: some cells with their move numbers.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::base::{Result, refuse};
use crate::board::{Cell, Frame, Motion};
use crate::puzzle::solution::{Figure, Solution};

/// A move number, and the cell that has it.
pub type Clue = (u32, Cell);

#[derive(Clone, Default)]
pub struct Numbered {
    /// In rising order. Each cell is visited.
    pub clues: Vec<Clue>,
    /// The moves, each from a number to the next.
    pub joins: Vec<[Cell; 2]>,
    /// Where an open tour starts.
    pub start: Option<Cell>,
    /// Whether each number is its cell's place in the tour. In the first reading, only the above holds.
    pub are_positions: bool,
}

impl Numbered {
    pub fn new(part: &Solution, are_positions: bool) -> Result<Numbered> {
        let (frame, cells) = (part.board.frame, part.by_label());
        if let Some(same) = part.runs(&cells).find(|same| same.len() > 1) {
            refuse!("{} share the number {}", frame.names(same), part.label(same[0]));
        }
        let clues = cells.into_iter().map(|cell| (part.label(cell), cell)).collect_vec();
        let Some(&(first, lowest)) = clues.first() else { return Ok(Numbered::default()) };
        if first == 0 {
            refuse!(
                "the 0 on {} may be a move or an open cell; number from 1, and write dots",
                frame.name(lowest)
            );
        }
        let consecutive = clues.iter().tuple_windows().filter(|(from, to)| from.0 + 1 == to.0);
        let joins = consecutive.map(|(from, to)| [from.1, to.1]).collect();
        let is_open = matches!(part.figure, Figure::Tour { closed: false, .. });
        Ok(Numbered { start: (is_open && first == 1).then_some(lowest), clues, joins, are_positions })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.clues.iter().map(|&(_, cell)| cell)
    }

    /// The highest clue, if that says how long the tour must be.
    pub fn last(&self) -> Option<Clue> {
        self.clues.last().copied().filter(|_| self.are_positions)
    }

    /// Whether the numbers are one run, from 1 if the tour is open, so that its moves and its start fix every place.
    pub fn is_one_run(&self, open: bool) -> bool {
        self.clues.is_empty() || (self.joins.len() + 1 == self.clues.len() && open == self.start.is_some())
    }

    /// Whether the motion carries its cells, its moves and its start onto themselves.
    pub fn keeps_moves(&self, motion: &Motion, frame: &Frame, directed: bool) -> bool {
        let image = |cell| frame.image(motion, cell);
        let spelt = |[a, b]: [Cell; 2]| if directed || a < b { [a, b] } else { [b, a] };
        let keeps_joins = || {
            let joins: FxHashSet<_> = self.joins.iter().copied().map(spelt).collect();
            self.joins.iter().all(|join| joins.contains(&spelt(join.map(image))))
        };
        self.start.is_none_or(|start| image(start) == start)
            && self.cells().all(|cell| self.cells().contains(&image(cell)))
            && keeps_joins()
    }

    /// Numbers a tour, given by its stops, in the way that most clues agree with. Of an undirected tour either way
    /// round will do, and of a closed one any start.
    pub fn align(&self, stops: &mut [Cell], open: bool, directed: bool) {
        let Some(&(first, lowest)) = self.clues.first() else { return };
        let start_at_first_clue = |stops: &mut [Cell]| {
            if let Some(place) = stops.iter().position(|&stop| stop == lowest).filter(|_| !open) {
                stops.rotate_left(place);
                stops.rotate_right((first as usize - 1) % stops.len());
            }
        };
        start_at_first_clue(stops);
        if directed {
            return;
        }
        let mut backwards = stops.iter().rev().copied().collect_vec();
        start_at_first_clue(&mut backwards);
        if self.agreement(&backwards, open) > self.agreement(stops, open) {
            stops.copy_from_slice(&backwards);
        }
    }

    /// The greater, the better these stops agree with the clues.
    fn agreement(&self, stops: &[Cell], open: bool) -> usize {
        if self.are_positions {
            return self.clues.iter().filter(|&&clue| is_in_place(clue, stops)).count();
        }
        match (self.start, self.joins.first()) {
            (Some(start), _) => (stops[0] == start).into(),
            (_, Some(&[from, to])) => {
                let closing = stops.first().filter(|_| !open);
                stops.iter().chain(closing).tuple_windows().any(|(&a, &b)| [a, b] == [from, to]).into()
            }
            _ => 0,
        }
    }
}

pub fn is_in_place((number, cell): Clue, stops: &[Cell]) -> bool {
    stops.get(number as usize - 1) == Some(&cell)
}
