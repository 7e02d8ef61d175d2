//! Tours: Hamiltonian cycles and paths of a leaper.
//!
//! There is a choice for each move between two cells. An open tour is a cycle through one more vertex,
//! the *hub*, which is joined to every cell.

mod graph;
mod moves;
mod reasons;

pub use graph::Tour;

use itertools::Itertools;

use super::rules::{Request, Rules, Statement};
use super::solution::{Fault, Figure, Solution};
use crate::board::{Board, Cell, Motion};
use crate::error::Result;
use crate::lists::Lists;
use crate::problem::Problem;
use moves::{HUB, Moves};

impl Rules for Tour {
    fn board(&self) -> &Board {
        &self.board
    }

    fn describe(&self) -> String {
        let direction = if self.directed { "directed" } else { "undirected" };
        let text = format!(
            "{} {direction} {} tours of {}",
            if self.open { "open" } else { "closed" },
            self.piece.name,
            self.board.describe()
        );
        if self.ends.is_empty() {
            text
        } else {
            format!("{text}, ending at {}", self.board.frame.names(&self.ends))
        }
    }

    fn lacks(&self, motion: &Motion) -> Option<String> {
        self.piece.lacks(&self.board.frame, motion, false)
    }

    fn marked(&self) -> &[Cell] {
        &self.ends
    }

    fn state(&self, request: Request) -> Result<Statement> {
        // A symmetry may reverse a tour, which only arcs can show. Otherwise direction is one free choice.
        let has_arcs = self.directed && request.faithful;
        let (meaning, cells) = (Moves::new(self, has_arcs), self.board.size());
        let stops = self.board.cells().chain(self.open.then_some(HUB)).collect_vec();

        let (mut problem, mut edges) = (Problem::new(), Vec::new());
        for &ends in &meaning.moves {
            let points =
                ends.into_iter().filter(|&cell| cell != HUB).map(|cell| self.board.frame.centred(cell));
            edges.push((problem.choice(points), ends));
        }
        if has_arcs {
            // One arc leaves each stop, and one enters it.
            for side in 0..2 {
                let place = |stop: Cell| stops.partition_point(|&other| other < stop) as u32;
                let arcs = edges.iter().map(|&(choice, ends)| (place(ends[side]), choice));
                for arcs in Lists::grouped(stops.len(), arcs).iter() {
                    problem.exactly_one(arcs.iter().copied());
                }
            }
        } else if self.directed && cells > 1 {
            problem.choice([]);
        }
        for end in &self.ends {
            let to_hub = edges.iter().filter(|(_, ends)| ends.contains(end) && ends.contains(&HUB));
            problem.any_of(to_hub.map(|&(choice, _)| choice), []);
        }
        if self.open && cells == 1 && !has_arcs {
            // The one cell is both ends.
            edges.push(edges[0]);
        }
        if cells < if self.open { 1 } else { 3 } {
            problem.any_of([], []);
        } else {
            problem.cycle(edges, stops);
        }
        Ok(Statement::new(problem, meaning))
    }

    fn obstacle(&self, imposed: &[Motion]) -> Option<String> {
        reasons::find(self, imposed)
    }

    fn figure(&self) -> Figure {
        Figure::Tour { closed: !self.open, directed: self.directed }
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        let (frame, stops) = (self.board.frame, solution.by_label());
        if let Some(cells) = solution.runs(&stops).find(|cells| cells.len() > 1) {
            return Err(Fault::new(
                cells,
                format!("{} share the number {}", frame.names(cells), solution.label(cells[0])),
            ));
        }
        if stops.len() < if self.open { 1 } else { 3 } {
            return Err(Fault::new([], "the board is too small for a tour".into()));
        }
        let leaps = self.piece.leaps();
        for (index, [from, to]) in solution.moves().into_iter().enumerate() {
            let named = || [from, to].map(|cell| format!("{} ({})", frame.name(cell), solution.label(cell)));
            if index + 1 < stops.len() && solution.label(from) + 1 != solution.label(to) {
                let [a, b] = named();
                return Err(Fault::new([from, to], format!("the numbers jump from {a} to {b}")));
            }
            if !leaps.iter().any(|&leap| frame.step(from, leap) == Some(to)) {
                let [a, b] = named();
                let hint =
                    if index + 1 == stops.len() { ", so the tour is not closed (see --open)" } else { "" };
                return Err(Fault::new(
                    [from, to],
                    format!("{a} to {b} is no {} move{hint}", self.piece.name),
                ));
            }
        }
        match self.ends.iter().find(|&&end| end != stops[0] && end != stops[stops.len() - 1]) {
            Some(&end) => Err(Fault::new([end], format!("{} is not an end of the tour", frame.name(end)))),
            None => Ok(()),
        }
    }
}
