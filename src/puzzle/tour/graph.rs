//! A leaper on a board: the graph that is toured.

use itertools::Itertools;

use crate::board::{Board, Cell};
use crate::error::{Result, refuse};
use crate::limits;
use crate::lists::Lists;
use crate::puzzle::piece::Piece;

#[derive(Clone)]
pub struct Tour {
    pub board: Board,
    pub(super) piece: Piece,
    pub(super) open: bool,
    pub ends: Vec<Cell>,
    pub(super) directed: bool,
}

impl Tour {
    pub fn new(board: Board, piece: Piece, open: bool, ends: Vec<Cell>, directed: bool) -> Result<Tour> {
        if piece.rides.iter().any(|ride| ride.range > 1) {
            refuse!(
                "{} is a rider, and a tour needs a leaper such as knight, king or leaper:1,3",
                piece.name
            );
        }
        if ends.len() > 2 {
            refuse!("a tour has two ends, but --ends names {}", board.frame.names(&ends));
        }
        limits::ENTRIES.check(board.size() * 2 * piece.rides.len())?;
        Ok(Tour { board, piece, open: open || !ends.is_empty(), ends, directed })
    }

    /// For each cell of the frame, the other cells a move away, each once.
    pub(super) fn neighbours(&self) -> Lists<Cell> {
        let (leaps, mut neighbours) = (self.piece.leaps(), Lists::default());
        let (frame, mut targets) = (self.board.frame, Vec::new());
        for cell in 0..frame.area() as Cell {
            let (x, y) = frame.position(cell);
            let reached = leaps.iter().filter_map(|&(dx, dy)| frame.cell_at((x + dx, y + dy)));
            targets.extend(
                reached.filter(|&target| target != cell && self.board.has(cell) && self.board.has(target)),
            );
            targets.sort_unstable();
            neighbours.push(targets.drain(..).dedup());
        }
        neighbours
    }
}
