//! Quartering and halving: cutting a board into connected pieces that a turn carries into one another.
//!
//! In every view the defining choices say which *seams* (sides shared by two cells) are cut, one choice
//! for each orbit of seams under the turn. They name no piece, so each dissection is one assignment.

mod boundary;
mod cells;
mod choices;
mod crossings;
mod dual;
mod holds;
mod marks;
mod seams;
pub mod word;

use itertools::Itertools;

pub use marks::{Demand, Mark};

use super::{Fault, Figure, Request, Rules, Solution, Statement, unmatched};
use crate::board::{Board, Cell, Motion, SIDES, Topology, Turn};
use crate::error::{Result, input, refuse};
use crate::problem::{Problem, View};
use choices::Choices;
use dual::Dual;
use seams::Seams;

#[derive(Clone)]
pub struct Dissection {
    pub board: Board,
    /// 4 or 2.
    pieces: usize,
    pub turn: Motion,
    pub marks: Vec<Mark>,
}

/// The middle cell of a board with two odd sides, which the turn keeps and so no piece can hold.
pub fn centre_cell(board: &Board) -> Option<Cell> {
    (board.frame.area() % 2 == 1).then_some(board.frame.area() as Cell / 2)
}

impl Dissection {
    pub fn new(board: Board, turn: Turn, marks: Vec<Mark>) -> Result<Dissection> {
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
        if let Some(cell) = centre.filter(|centre| marks.iter().any(|mark| mark.cells.contains(centre))) {
            refuse!(
                "{} is the centre cell, which lies in no piece, so it cannot be marked",
                board.frame.name(cell)
            );
        }
        Ok(Dissection { board: board.without(centre.as_slice()), pieces, turn, marks })
    }

    /// A cell and its images under the turn.
    fn orbit(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        std::iter::successors(Some(cell), |&cell| Some(self.board.frame.image(&self.turn, cell)))
            .take(self.pieces)
    }

    /// These cells, and their images under each further turn.
    fn copies(&self, cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
        let turned =
            |cells: &Vec<Cell>| cells.iter().map(|&cell| self.board.frame.image(&self.turn, cell)).collect();
        std::iter::successors(Some(cells.to_vec()), move |cells| Some(turned(cells))).take(self.pieces)
    }

    /// Exports number the cells in this order.
    fn cells_from_centre(&self) -> Vec<Cell> {
        let distance = |&cell: &Cell| {
            let (x, y) = self.board.frame.centred(cell);
            x.abs() + y.abs()
        };
        self.board.cells().sorted_by_key(distance).collect()
    }

    /// `bench-results/encodings.md` is the ground for the defaults.
    fn view(&self, request: Request, is_connected: bool) -> Result<View> {
        Ok(match request.view {
            Some(View::Boundary) if !is_connected && self.board.size() > 0 => {
                refuse!("view=boundary needs a connected board; use view=cells")
            }
            // Where the parts are the pieces there is no path, and the cells are all that is left to state.
            _ if !is_connected => View::Cells,
            Some(view) => view,
            None if request.is_for_sat && !self.marks.is_empty() => View::Channelled,
            None => View::Boundary,
        })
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
    fn check_pieces(&self, solution: &Solution) -> std::result::Result<Vec<usize>, Fault> {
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
        for (index, piece) in pieces.iter().enumerate() {
            for &cell in piece {
                piece_of[cell as usize] = index;
            }
        }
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
}

impl Rules for Dissection {
    fn board(&self) -> &Board {
        &self.board
    }

    fn describe(&self) -> String {
        let kind = if self.pieces == 4 { "quarterings" } else { "halvings" };
        let marks = self.marks.iter().map(|mark| mark.describe(&self.board.frame)).join(" and ");
        let with = if marks.is_empty() { "" } else { " with " };
        format!("{kind} of {}{with}{marks}", self.board.describe())
    }

    fn moved_rule(&self, motion: &Motion) -> Option<String> {
        let mark = self.mark_without_image(motion)?;
        Some(format!("no group is the image of {}", mark.describe(&self.board.frame)))
    }

    fn names(&self, cell: Cell) -> bool {
        self.marks.iter().any(|mark| mark.cells.contains(&cell))
    }

    fn state(&self, request: Request) -> Result<Statement> {
        let is_connected = self.board.parts(&SIDES, |_, _| true).len() == 1;
        let view = self.view(request, is_connected)?;
        let (mut choices, mut problem) = (Choices::new(Seams::new(self)), Problem::new());
        let dual = is_connected.then(|| Dual::new(&choices.seams));
        match (view, &dual) {
            _ if self.board.size() == 0 => problem.clause([]),
            (View::Boundary, Some(dual)) => {
                boundary::state(dual, &mut choices, &mut problem);
                crossings::state(dual, &mut choices, &mut problem);
            }
            (View::Channelled, Some(dual)) => {
                boundary::state(dual, &mut choices, &mut problem);
                holds::state(&mut choices, &mut problem);
            }
            (_, dual) => cells::state(dual.as_ref(), &mut choices, &mut problem),
        }
        let seams = &choices.seams;
        problem.first_derived = Some(seams.pairs.len() as u32);
        // To cut more seams is to make more pieces.
        problem.is_antichain = true;
        if request.graded {
            problem.grades = seams.pairs.iter().map(|&pair| word::length(&self.board.frame, pair)).collect();
            problem.grades.resize(problem.len(), 0);
        }
        Ok(Statement { problem, meaning: Box::new(choices), view: Some(view) })
    }

    fn obstacle(&self, _imposed: &[Motion]) -> Option<String> {
        self.marks.iter().find_map(|mark| self.rules_out(mark))
    }

    fn figure(&self) -> Figure {
        Figure::Regions
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        let piece_of = self.check_pieces(solution)?;
        self.marks.iter().try_for_each(|mark| mark.check(&self.board.frame, &piece_of))
    }
}
