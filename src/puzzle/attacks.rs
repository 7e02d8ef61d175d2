//! A piece on a board, and the sets of cells that all attack each other.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use crate::base::{Lists, Result, limits};
use crate::board::{Board, Cell, Offset};
use crate::puzzle::piece::{Piece, Ride};

/// Other pieces never shield a cell.
#[derive(Clone, Copy)]
pub struct Attacks<'a> {
    pub board: &'a Board,
    pub piece: &'a Piece,
    pub holes_block: bool,
}

impl Attacks<'_> {
    fn passes(&self, cell: Cell) -> bool {
        !self.holes_block || self.board.has(cell)
    }

    /// The other cells that a piece passes on its way from `start`, holes included.
    fn ray(&self, start: Cell, Ride { step, range }: Ride) -> impl Iterator<Item = Cell> {
        let cells = self.board.frame.ray(start, step).map(|(_, cell)| cell);
        cells.take_while(|&cell| self.passes(cell)).take(range as usize).filter(move |&cell| cell != start)
    }

    /// Whether the ride's range is no limit on this board.
    fn is_line(&self, ride: &Ride) -> bool {
        ride.range >= self.board.frame.longest_ray() as u32
    }

    /// Refuses a piece and a board whose cliques would be too many to hold so many times.
    pub fn check_size(&self, times: u32) -> Result<()> {
        let entries = |ride: &Ride| if self.is_line(ride) { 1 } else { u64::from(ride.range) + 1 };
        let once = self.piece.rides.iter().map(entries).sum::<u64>() * self.board.size() as u64;
        limits::ENTRIES.check(once.saturating_mul(times.into()))
    }

    /// What the cliques take for each cell, at least. A short one is mostly overhead.
    pub fn least_bytes(&self) -> u64 {
        self.piece.rides.iter().map(|ride| if self.is_line(ride) { 8 } else { 24 }).sum()
    }

    /// Sets of cells that all attack each other. Every attack lies within one of them.
    pub fn cliques(&self) -> Lists<Cell> {
        let (long, short): (Vec<Ride>, Vec<Ride>) =
            self.piece.rides.iter().partition(|ride| self.is_line(ride));
        let mut cliques = Lists::default();
        for ride in long {
            for line in self.lines(ride).iter() {
                cliques.push(line.iter().copied());
            }
        }
        let leaps = self.piece.leaps();
        let windows =
            iproduct!(short, self.board.cells()).map(|(ride, start)| self.window(start, ride, &leaps));
        // The largest come first, so that the bound on the number of pieces is tight.
        for window in windows.unique().sorted_by_key(|window| Reverse(window.len())) {
            cliques.push(window);
        }
        cliques
    }

    /// Whole lines, or their segments between holes, in the order of their first places in the frame.
    fn lines(&self, ride: Ride) -> Lists<Cell> {
        let frame = self.board.frame;
        let mut lines = Lists::default();
        let mut line = Vec::new();
        let mut is_done = vec![false; frame.area()];
        for first in 0..is_done.len() as Cell {
            if is_done[first as usize] || !self.passes(first) {
                continue;
            }
            for step in [ride.step, -ride.step] {
                for (position, cell) in frame.ray(first, step) {
                    // On the other sheet, it passes the cell in another direction.
                    let is_own_sheet = position.x < frame.cols;
                    if !self.passes(cell)
                        || is_own_sheet && std::mem::replace(&mut is_done[cell as usize], true)
                    {
                        break;
                    }
                    if self.board.has(cell) {
                        line.push(cell);
                    }
                }
            }
            line.extend(self.board.has(first).then_some(first));
            line.sort();
            line.dedup();
            lines.push(line.drain(..));
        }
        lines
    }

    /// The cells within range of `start`. A pair is grown while it can be, so kings get 2x2 blocks.
    fn window(&self, start: Cell, ride: Ride, leaps: &[Offset]) -> Vec<Cell> {
        let mut window =
            self.ray(start, ride).filter(|&cell| self.board.has(cell)).chain([start]).collect_vec();
        let near = |cell| self.board.reached(cell, leaps);
        window.sort_unstable();
        window.dedup();
        if window.len() == 2 {
            for cell in near(start).sorted_unstable().rev() {
                if !window.contains(&cell) && window.iter().all(|member| near(cell).contains(member)) {
                    window.push(cell);
                }
            }
        }
        window.sort_unstable();
        window
    }

    /// Half the cells that a piece attacks, holes included: of two that attack each other, one is ahead.
    pub fn ahead(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.piece.rides.iter().flat_map(move |&ride| self.ray(cell, ride))
    }

    /// The cells that a piece attacks, each once and in order.
    pub fn targets(&self, cell: Cell) -> Vec<Cell> {
        self.around(cell).sorted_unstable().dedup().collect()
    }

    /// How many those are for all the cells together, at most.
    pub fn most_targets(&self) -> usize {
        self.board.size() * self.piece.attacks(&self.board.frame).len().min(self.board.size())
    }

    /// The cells that a piece attacks, perhaps with repeats. From each of them, its like attacks `cell`.
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let behind = self.piece.rides.iter().flat_map(move |ride| self.ray(cell, ride.back()));
        self.ahead(cell).chain(behind).filter(|&other| self.board.has(other))
    }
}
