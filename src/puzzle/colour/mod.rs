//! Colourings: a colour for each cell, unlike that of every cell that a piece attacks from it.
//!
//! Each cell is a choice among the colours. Cells that all attack each other have each colour at most once.

mod cells;
mod painting;

pub use painting::Painting;

use std::sync::Arc;

use super::obstacle::Obstacle;
use super::rules::{MovedRule, PART_MOVED, Puzzle, Request, Rules, Statement};
use super::solution::{LEFT_OUT, Solution};
use crate::base::{Result, text};
use crate::board::{Board, Cell, Motion, Offset};
use crate::problem::{Fault, Number};
use painting::colours_of;

fn coloured_cells(figure: &Solution) -> Vec<(Cell, u32)> {
    figure.board.cells().map(|cell| (cell, figure.label(cell))).filter(|own| own.1 != LEFT_OUT).collect()
}

impl Rules for Painting {
    fn board(&self) -> &Board {
        &self.board
    }

    fn on(&self, board: Board) -> Puzzle {
        Arc::new(Painting { board, ..self.clone() })
    }

    /// It is that of the colours, which may depend on the holes.
    fn with_number(&self, number: Number) -> Puzzle {
        Arc::new(Painting { colours: number.fixed().map_or(self.colours, colours_of), ..self.clone() })
    }

    fn extending(&self, part: &Solution, _: bool) -> Result<Puzzle> {
        Ok(Arc::new(Painting { part: coloured_cells(part), ..self.clone() }))
    }

    fn describe(&self) -> String {
        let colours = text::plural(self.colours as usize, "colour");
        let mut text = format!("{} colourings of {} in {colours}", self.piece.name, self.board.describe());
        if !self.part.is_empty() {
            text += &format!(", with {} coloured", text::plural(self.part.len(), "cell"));
        }
        text
    }

    fn lacks(&self, motion: &Motion) -> Option<String> {
        self.piece.lacks(&self.board, motion, false)
    }

    fn moved_rule(&self) -> MovedRule<'_> {
        Box::new(|motion| {
            let image = |&(cell, colour): &(Cell, u32)| (self.board.frame.image(motion, cell), colour);
            self.part
                .iter()
                .any(|own| self.part.binary_search(&image(own)).is_err())
                .then(|| PART_MOVED.into())
        })
    }

    fn names(&self, cell: Cell) -> bool {
        self.part.iter().any(|own| own.0 == cell)
    }

    fn reach(&self) -> Option<Offset> {
        self.part.is_empty().then(|| self.piece.reach())
    }

    fn least_bytes(&self) -> u64 {
        const BYTES_PER_CHOICE: u64 = 24;
        (BYTES_PER_CHOICE + self.attacks().least_bytes()) * u64::from(self.colours) * self.board.size() as u64
    }

    fn state(&self, request: Request) -> Result<Statement> {
        let rules = self.clone();
        // The cliques are picked greedily, so only as exclusions are their images sure to follow from them.
        Ok(cells::state(self, request, true).checked_as(move || cells::state(&rules, request, false)))
    }

    fn flaw_in_part(&self) -> Option<String> {
        self.check_colours(&self.part).err().map(|fault| format!("in the partial solution, {fault}"))
    }

    fn obstacle(&self, _imposed: &[Motion]) -> Option<Obstacle> {
        let crowd = || {
            let cliques = self.attacks().cliques();
            let clique = cliques.iter().find(|clique| clique.len() > self.colours.max(1) as usize)?;
            let cells = clique.len();
            let names = self.board.frame.names(clique);
            Some(format!("the {cells} cells {names} all attack each other, and so need {cells} colours"))
        };
        self.flaw_in_part().or_else(crowd).map(Obstacle::Words)
    }

    fn blank(&self) -> Solution {
        self.bare_board()
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        let name = |cell| self.board.frame.name(cell);
        if let Some(cell) = solution.left_out().next() {
            return Err(Fault::new([cell], format!("{} is left blank", name(cell))));
        }
        self.check_colours(&coloured_cells(solution))?;
        match self.part.iter().find(|&&(cell, colour)| solution.label(cell) != colour) {
            Some(&(cell, colour)) => Err(Fault::new(
                [cell],
                format!("{} has the colour {colour} in the partial solution", name(cell)),
            )),
            None => Ok(()),
        }
    }
}
