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
mod pieces;
mod seams;
mod view;
mod word;

pub use dual::Dual;
pub use marks::{Demand, Mark, Marks, piece_of};
pub use pieces::{Dissection, centre_cell};
pub use seams::Seams;
pub use view::View;

use std::sync::Arc;

use itertools::Itertools;

use super::obstacle::Obstacle;
use super::rules::{MovedRule, Puzzle, Request, Rules, Statement, Walks};
use super::solution::{Figure, Solution};
use crate::base::{Result, refuse, text};
use crate::board::{Board, Cell, Motion};
use crate::problem::{Fault, Number, Pieces, Problem};
use choices::Choices;
use holds::Described;

impl Dissection {
    fn state_in(&self, view: View, piece: Described, is_graded: bool) -> Statement {
        let (mut choices, mut problem) = (Choices::new(self), Problem::new());
        let dual = self.board.is_connected().then(|| Dual::new(&choices.seams));
        match (view, &dual) {
            _ if self.board.size() == 0 => problem.any_of([], []),
            (View::Boundary, Some(dual)) => {
                boundary::state(dual, &mut choices, &mut problem);
                crossings::state(dual, &mut choices, &mut problem);
            }
            (View::Channelled, Some(dual)) => {
                boundary::state(dual, &mut choices, &mut problem);
                holds::state(piece, &mut choices, &mut problem);
            }
            (_, dual) => cells::state(dual.as_ref(), piece, &mut choices, &mut problem),
        }
        // To cut more seams is to make more pieces.
        problem.is_antichain = true;
        if is_graded {
            for (cut, &pair) in (0..).zip(&choices.seams.pairs) {
                problem.grade(cut, word::length(&choices.seams, pair));
            }
        }
        Statement::new(problem, choices)
    }

    /// `bench-results/encodings.md` is the ground for the defaults.
    fn view(&self, request: Request) -> Result<View> {
        let is_connected = self.board.is_connected();
        let asked = match request.view {
            Some(name) => Some(text::choose("view", name, &View::NAMES)?),
            None => None,
        };
        Ok(match asked {
            Some(View::Boundary) if !is_connected && self.board.size() > 0 => {
                refuse!("view=boundary needs a connected board; use view=cells")
            }
            // Where the parts are the pieces there is no path, and the cells are all that is left to state.
            _ if !is_connected => View::Cells,
            Some(view) => view,
            None if request.is_for_sat && !self.marks.all().is_empty() => View::Channelled,
            None => View::Boundary,
        })
    }
}

impl Rules for Dissection {
    fn on(&self, board: Board) -> Puzzle {
        Arc::new(Dissection { board, ..self.clone() })
    }

    fn with_number(&self, _: Number) -> Puzzle {
        Arc::new(self.clone())
    }

    fn extending(&self, part: &Solution, _: bool) -> Result<Puzzle> {
        Ok(Arc::new(Dissection { marks: self.marks.lettered(part), ..self.clone() }))
    }

    fn own_motions(&self) -> Vec<Motion> {
        vec![self.turn]
    }

    fn walks(&self, what: &str) -> Result<Option<&dyn Walks>> {
        self.require_single_path(what)?;
        Ok(Some(self))
    }

    fn pieces(&self) -> Option<Pieces> {
        let firsts = self.cells_from_centre().into_iter().unique_by(|&cell| self.orbit(cell).min());
        let orbits = firsts.map(|cell| self.orbit(cell).collect()).collect();
        Some(Pieces { number: self.pieces, orbits, are_turns: true })
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn describe(&self) -> String {
        let kind = if self.pieces == 4 { "quarterings" } else { "halvings" };
        format!("{kind} of {}{}", self.board.describe(), self.marks.describe(&self.board.frame))
    }

    fn moved_rule(&self) -> MovedRule<'_> {
        Box::new(|motion| self.marks.moved_by(motion, &self.turn, &self.board.frame))
    }

    fn names(&self, cell: Cell) -> bool {
        self.marks.names(cell)
    }

    fn least_bytes(&self) -> u64 {
        const BYTES_PER_CELL: u64 = 80;
        BYTES_PER_CELL * self.board.size() as u64
    }

    fn state(&self, request: Request) -> Result<Statement> {
        let (view, rules) = (self.view(request)?, self.clone());
        // A mirror need not carry the first piece onto the first, nor the walks between marks onto each other.
        let for_check =
            if view == View::Boundary && !self.marks.all().is_empty() { View::Channelled } else { view };
        let statement = self.state_in(view, Described::First, request.graded).in_view(view.name());
        Ok(statement.checked_as(move || rules.state_in(for_check, Described::Any, request.graded)))
    }

    fn obstacle(&self, _imposed: &[Motion]) -> Option<Obstacle> {
        self.marks.all().iter().find_map(|mark| self.rules_out(mark)).map(Obstacle::Words)
    }

    fn blank(&self) -> Solution {
        Solution::blank(&self.board, Figure::Regions)
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        self.marks.check(&self.board.frame, &self.check_pieces(solution)?)
    }
}
