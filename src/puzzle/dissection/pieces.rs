//! The puzzle itself: a board, a turn and marks, and what makes pieces a dissection of it.

use itertools::Itertools;

use super::marks::{Demand, Mark, Marks, piece_of};
use crate::base::{Result, input, refuse};
use crate::board::{Board, Cell, Motion, Turn};
use crate::problem::Fault;
use crate::puzzle::rules::unmatched;
use crate::puzzle::solution::Solution;

#[derive(Clone)]
pub struct Dissection {
    pub board: Board,
    /// 4 or 2.
    pub(super) pieces: usize,
    pub turn: Motion,
    pub(super) marks: Marks,
}

/// The middle cell of a board with two odd sides, which the turn keeps and so no piece can hold.
pub fn centre_cell(board: &Board) -> Option<Cell> {
    (board.frame.area() % 2 == 1).then_some(board.frame.area() as Cell / 2)
}

impl Dissection {
    pub fn new(board: Board, turn: Turn, marks: Marks) -> Result<Dissection> {
        let (pieces, name) = if turn == Turn::ROT90 { (4, "quarter") } else { (2, "half") };
        let grid = board.frame.grid();
        if board.frame.is_wrapped() {
            refuse!("only a plane board can be cut this way; drop --{}", board.frame.geometry.surface.key());
        } else if !grid.is_flat() || !grid.turns.contains(&turn) {
            refuse!(
                "a board of {} cannot be cut by the {name} turn; for parts that are alike, use cut --congruent",
                grid.cells
            );
        }
        let lacking = |cause: String| input!("the board must be unchanged by the {name} turn, but {cause}");
        let turn = board.frame.motion(turn).ok_or_else(|| lacking("its frame is not square".into()))?;
        if let Some(cause) = unmatched(&board, board.cells(), &turn, |cell| board.has(cell)) {
            return Err(lacking(cause));
        }
        let centre = centre_cell(&board);
        if let Some(cell) = centre.filter(|centre| marks.names(*centre)) {
            refuse!(
                "{} is the centre cell, which lies in no piece, so it cannot be marked",
                board.frame.name(cell)
            );
        }
        Ok(Dissection { board: board.without(centre.as_slice()), pieces, turn, marks })
    }

    /// A cell and its images under the turn.
    pub(super) fn orbit(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(Some(cell), |&cell| Some(self.board.frame.image(&self.turn, cell)))
            .take(self.pieces)
    }

    /// These cells, and their images under each further turn.
    pub(super) fn copies(&self, cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
        let turned =
            |cells: &Vec<Cell>| cells.iter().map(|&cell| self.board.frame.image(&self.turn, cell)).collect();
        std::iter::successors(Some(cells.to_vec()), move |cells| Some(turned(cells))).take(self.pieces)
    }

    /// Exports number the cells in this order.
    pub(super) fn cells_from_centre(&self) -> Vec<Cell> {
        let distance = |&cell: &Cell| {
            let (x, y) = self.board.frame.centred(cell);
            x.abs() + y.abs()
        };
        self.board.cells().sorted_by_key(distance).collect()
    }

    /// Refuses what needs the cut to run from a side of a square to its centre.
    pub fn require_single_path(&self, what: &str) -> Result<()> {
        if self.pieces != 4 || self.board.holes().any(|hole| Some(hole) != centre_cell(&self.board)) {
            refuse!(
                "{what} needs the cut to be a single path from the rim to the centre, so it is for quartering a full square"
            );
        }
        Ok(())
    }

    /// Checks all but the marks, and returns the piece of each cell.
    pub(super) fn check_pieces(&self, solution: &Solution) -> std::result::Result<Vec<usize>, Fault> {
        let frame = self.board.frame;
        let pieces = self.board.patches(|a, b| solution.label(a) == solution.label(b));
        let smallest = pieces.iter().min_by_key(|piece| piece.len()).cloned().unwrap_or_default();
        if pieces.len() != self.pieces {
            let message = format!(
                "the connected pieces number {}, not {}; the smallest is {}",
                pieces.len(),
                self.pieces,
                frame.names(&smallest)
            );
            return Err(Fault::new(smallest, message));
        }
        let piece_of = piece_of(&pieces, &frame);
        let itinerary = |cell| self.orbit(cell).map(|image| piece_of[image as usize]).collect_vec();
        // In a dissection, all the cells of a piece visit all the pieces in the same order.
        let is_astray = |&cell: &Cell| {
            !itinerary(cell).iter().all_unique()
                || itinerary(cell) != itinerary(pieces[piece_of[cell as usize]][0])
        };
        let astray = self.board.cells().filter(is_astray).collect_vec();
        if astray.is_empty() {
            return Ok(piece_of);
        }
        let sizes = pieces.iter().map(Vec::len).collect_vec();
        let unequal = match sizes.split_last().filter(|_| !sizes.iter().all_equal()) {
            Some((last, rest)) => {
                format!("the pieces have {} and {last} cells, and ", rest.iter().join(", "))
            }
            None => String::new(),
        };
        let message = format!(
            "{unequal}the turn does not carry the pieces into one another at {}",
            frame.names(&astray)
        );
        Err(Fault::new(astray, message))
    }

    /// A short reason why no dissection meets this mark, if there is one.
    pub(super) fn rules_out(&self, mark: &Mark) -> Option<String> {
        let frame = self.board.frame;
        match mark.demand {
            Demand::Apart => (mark.cells.len() > self.pieces).then(|| {
                format!("{} cells must be apart, but there are only {} pieces", mark.cells.len(), self.pieces)
            }),
            Demand::Together => mark.cells.iter().find_map(|&cell| {
                let image = self.orbit(cell).skip(1).find(|image| mark.cells.binary_search(image).is_ok())?;
                let [a, b] = [cell, image].map(|cell| frame.name(cell));
                Some(format!("turning the board carries {a} to {b}, so no piece holds both"))
            }),
        }
    }
}
