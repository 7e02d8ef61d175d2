//! Placements: pieces on cells, as a rule none attacking another.
//!
//! There is a choice for each piece on each cell, and an at-most-one for each set of cells that all attack each
//! other. Domination adds a clause for each cell, and a quota a sum for each region.

mod affine;
pub mod army;
mod attacks;
mod cells;
mod check;
pub mod compose;
mod cover;
mod placement;
mod polya;
pub mod quota;
mod reasons;
mod regular;
mod thinning;

pub use placement::{Placement, Switches};

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::obstacle::Obstacle;
use super::piece::Piece;
use super::rules::{MovedRule, PART_MOVED, Puzzle, Request, Rules, Statement};
use super::solution::Solution;
use crate::base::{Result, text, thresholds};
use crate::board::{Board, Cell, Lattice, Motion, Offset};
use crate::problem::{Fault, Number};
use quota::{Atlas, Quota};

impl Rules for Placement {
    fn on(&self, board: Board) -> Puzzle {
        Arc::new(Placement { board, ..self.clone() })
    }

    fn with_number(&self, number: Number) -> Puzzle {
        Arc::new(Placement { number, ..self.clone() })
    }

    fn extending(&self, part: &Solution, _: bool) -> Result<Puzzle> {
        Ok(Arc::new(Placement { placed: part.pieces_on_cells(), ..self.clone() }))
    }

    fn marking(&self, cells: Vec<Cell>) -> Option<Puzzle> {
        Some(Arc::new(Placement { given: cells, ..self.clone() }))
    }

    fn board(&self) -> &Board {
        &self.board
    }

    fn describe(&self) -> String {
        let (piece, switches) = (&self.pieces[0], self.switches);
        let pieces = match self.army.is_empty() {
            true => self.number.describe(&piece.plural(), |number| piece.counted(number)),
            false => army::describe(&self.pieces, &self.army),
        };
        let regular = match switches {
            Switches { regular: true, .. } => "regular ",
            Switches { irregular: true, .. } => "irregular ",
            _ => "",
        };
        let dominating = if switches.dominate { "dominating " } else { "" };
        let mut text = format!("{regular}{dominating}placements of {pieces} on {}", self.board.describe());
        if switches.may_attack {
            text += ", attacks allowed";
        }
        if !self.quotas.is_empty() {
            text += &format!(", with {}", self.quotas.iter().map(Quota::describe).dedup().join(" and "));
        }
        if !self.given.is_empty() {
            text += &format!(", given {}", self.board.frame.names(&self.given));
        }
        if !self.placed.is_empty() {
            text += &format!(", with {} in place", text::plural(self.placed.len(), "piece"));
        }
        if self.is_blocked() { text + ", where holes block" } else { text }
    }

    fn lacks(&self, motion: &Motion) -> Option<String> {
        self.pieces.iter().find_map(|piece| piece.lacks(&self.board, motion, self.is_blocked()))
    }

    fn survives_holes(&self) -> Box<dyn Fn(&Motion) -> bool + '_> {
        let lasting = Atlas::new(self.quotas.iter().filter(|quota| quota.outlasts_its_cells()), &self.board);
        Box::new(move |motion| {
            let keeps_rays = |piece: &Piece| piece.lacks(&self.board, motion, true).is_none();
            lasting.stray(motion).is_none()
                && (!self.switches.holes_block || self.pieces.iter().all(keeps_rays))
        })
    }

    fn marked(&self) -> &[Cell] {
        &self.given
    }

    fn moved_rule(&self) -> MovedRule<'_> {
        let atlas = Atlas::new(&self.quotas, &self.board);
        Box::new(move |motion| {
            let image = |&(cell, kind): &(Cell, usize)| (self.board.frame.image(motion, cell), kind);
            if self.placed.iter().any(|placed| self.placed.binary_search(&image(placed)).is_err()) {
                return Some(PART_MOVED.into());
            }
            atlas
                .stray(motion)
                .map(|region| format!("no region with its quota is the image of {}", region.name))
        })
    }

    fn names(&self, cell: Cell) -> bool {
        self.fixed_cells().contains(&cell)
    }

    fn number(&self) -> Number {
        self.number
    }

    fn numbers(&self) -> Result<RangeInclusive<u32>> {
        if self.switches.regular {
            return Ok(1..=self.board.frame.rows as u32);
        }
        let problem = self.state(Request::default())?.problem;
        let (mut least, mut most) = (0, problem.capacity());
        if !self.is_plain() {
            least = problem.least_weight(&problem.choices().map(|choice| (choice, 1)).collect_vec());
        }
        for (fewest, fullest) in self.quotas.iter().map(|quota| quota.totals(&self.board)) {
            least = least.max(u32::try_from(fewest).unwrap_or(u32::MAX));
            most = most.min(fullest as u32);
        }
        Ok(least..=most)
    }

    fn reach(&self) -> Option<Offset> {
        let is_marked = !self.fixed_cells().is_empty() || !self.quotas.is_empty();
        let is_global = !self.army.is_empty() || self.switches.regular || self.switches.irregular;
        (self.number == Number::Any && !is_marked && !is_global).then(|| self.pieces[0].reach())
    }

    fn least_bytes(&self) -> u64 {
        const BYTES_PER_CHOICE: u64 = 24;
        if self.switches.regular {
            return 0;
        }
        let per_cell = |kind| {
            BYTES_PER_CHOICE + if self.switches.may_attack { 0 } else { self.attacks(kind).least_bytes() }
        };
        (0..self.pieces.len()).map(per_cell).sum::<u64>() * self.board.size() as u64
    }

    fn state(&self, request: Request) -> Result<Statement> {
        if self.switches.regular {
            return Ok(regular::state(self, request.graded));
        }
        cells::check_size(self)?;
        let (mut statement, rules) = (cells::state(self, request.graded), self.clone());
        // Tightening picks its lines greedily, which may hide a symmetry.
        statement.problem.is_literal = request.is_literal;
        statement.problem.tighten();
        Ok(statement.checked_as(move || cells::state(&rules, request.graded)))
    }

    fn obstacle(&self, _imposed: &[Motion]) -> Option<Obstacle> {
        reasons::find(self).map(Obstacle::Words)
    }

    fn blank(&self) -> Solution {
        self.empty_board()
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        self.check_pieces(&solution.pieces_on_cells())?;
        self.check_regularity(solution)
    }

    fn forced_number(&self) -> Option<i64> {
        self.quotas.iter().find_map(|quota| quota.forced_total(&self.board))
    }

    fn linear_maps(&self) -> Result<Vec<Motion>> {
        let mut maps = self.maps_of_attacks()?;
        // On the smallest tori these are simply the turns, not all of which the piece need have.
        if self.board.frame.rows <= 2 {
            maps.retain(|map| self.lacks(map).is_none());
        }
        Ok(maps)
    }

    fn theorem(&self) -> Option<Obstacle> {
        self.polya().map(Obstacle::Words)
    }

    fn is_catalogue(&self) -> bool {
        self.switches.regular
    }

    /// The clauses that forbid the regular placements would keep every engine from its best methods.
    fn as_difference(&self) -> Option<[Puzzle; 2]> {
        self.switches.irregular.then(|| [false, true].map(|regular| self.with_regularity(regular)))
    }

    fn known_solutions(&self) -> Option<Puzzle> {
        let frame = self.board.frame;
        let is_hard = frame.modulus().is_some_and(|side| {
            side > thresholds::LONGEST_SIDE_FOR_SEARCH.get() && self.number.fixed() == Some(side.into())
        });
        let is_ordinary = self.is_plain() && !self.switches.regular && !self.switches.irregular;
        (is_hard && is_ordinary).then(|| self.with_regularity(true))
    }

    fn thinned(&self, seed: u64) -> Option<Puzzle> {
        Some(Arc::new(self.thin(seed)?))
    }

    fn cover(&self) -> Result<Option<Vec<Vec<Cell>>>> {
        (!self.switches.regular).then(|| self.best_cover()).transpose()
    }

    fn most_under(&self, cover: &[Vec<Cell>]) -> Result<u32> {
        self.capacity_of(cover)
    }

    fn lattice(&self, solution: &Solution) -> Option<Lattice> {
        let frame = &self.board.frame;
        if self.army.is_empty() && frame.modulus().is_some() {
            Lattice::through(frame, &solution.occupied())
        } else {
            None
        }
    }
}
