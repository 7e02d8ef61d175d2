//! Quartering and halving: cutting a board into connected pieces that a turn carries into one another.
//!
//! In both views the defining choices say which *seams* (sides shared by two cells) are cut, one choice
//! for each orbit of seams under the turn. They name no piece, so each dissection is one assignment.

mod boundary;
mod cells;
mod seams;
pub mod word;

use super::{Fault, Figure, Request, Rules, Solution, Statement, unmatched};
use crate::board::{Board, Cell, Motion, SIDES, Topology, Turn};
use crate::error::{Result, input, refuse};
use crate::problem::{Problem, View};
use itertools::Itertools;
use seams::Seams;

#[derive(Clone)]
pub struct Dissection {
    pub board: Board,
    /// 4 or 2.
    pieces: usize,
    pub turn: Motion,
}

/// The middle cell of a board with two odd sides, which the turn keeps and so no piece can hold.
pub fn centre_cell(board: &Board) -> Option<Cell> {
    (board.frame.area() % 2 == 1).then_some(board.frame.area() as Cell / 2)
}

impl Dissection {
    pub fn new(board: Board, turn: Turn) -> Result<Dissection> {
        let (pieces, name) = if turn == Turn::Rot90 { (4, "quarter") } else { (2, "half") };
        if board.frame.topology != Topology::Plane {
            refuse!("only a plane board can be cut this way; drop --torus or --cylinder");
        }
        let lacking = |cause: String| input!("the board must be unchanged by the {name} turn, but {cause}");
        let turn = board.frame.motion(turn).ok_or_else(|| lacking("its frame is not square".into()))?;
        if let Some(cause) = unmatched(&board, board.cells(), &turn, |cell| board.has(cell)) {
            return Err(lacking(cause));
        }
        let centre = centre_cell(&board);
        Ok(Dissection { board: board.without(centre.as_slice()), pieces, turn })
    }

    /// A cell and its images under the turn.
    fn orbit(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(Some(cell), |&cell| Some(self.board.frame.image(&self.turn, cell)))
            .take(self.pieces)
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
}

impl Rules for Dissection {
    fn board(&self) -> &Board {
        &self.board
    }

    fn describe(&self) -> String {
        format!("{} of {}", if self.pieces == 4 { "quarterings" } else { "halvings" }, self.board.describe())
    }

    fn state(&self, request: Request) -> Result<Statement> {
        let is_connected = self.board.parts(&SIDES, |_, _| true).len() == 1;
        let view = request.view.unwrap_or(if is_connected { View::Boundary } else { View::Cells });
        let (seams, mut problem) = (Seams::new(self), Problem::new());
        match view {
            _ if self.board.size() == 0 => problem.clause([]),
            View::Boundary if !is_connected => {
                refuse!("view=boundary needs a connected board; use view=cells")
            }
            View::Boundary => boundary::state(&seams, &mut problem),
            View::Cells => cells::state(&seams, &mut problem),
        }
        problem.first_derived = Some(seams.pairs.len() as u32);
        if request.graded {
            problem.grades = seams.pairs.iter().map(|&pair| word::length(&self.board.frame, pair)).collect();
            problem.grades.resize(problem.len(), 0);
        }
        Ok(Statement { problem, meaning: Box::new(seams), view: Some(view) })
    }

    fn figure(&self) -> Figure {
        Figure::Regions
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        let frame = self.board.frame;
        let pieces = self.board.parts(&SIDES, |a, b| solution.label(a) == solution.label(b));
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
        let mut piece_of = vec![0; frame.area()];
        pieces
            .iter()
            .enumerate()
            .for_each(|(index, piece)| piece.iter().for_each(|&cell| piece_of[cell as usize] = index));
        let itinerary = |cell| self.orbit(cell).map(|image| piece_of[image as usize]).collect_vec();
        // In a dissection, all the cells of a piece visit all the pieces in the same order.
        let is_astray = |&cell: &Cell| {
            !itinerary(cell).iter().all_unique()
                || itinerary(cell) != itinerary(pieces[piece_of[cell as usize]][0])
        };
        let astray = self.board.cells().filter(is_astray).collect_vec();
        if astray.is_empty() {
            return Ok(());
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
}
