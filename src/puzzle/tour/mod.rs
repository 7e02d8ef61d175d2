//! Tours: Hamiltonian cycles and paths of a leaper.
//!
//! There is a choice for each move between two cells. An open tour is a cycle through one more vertex,
//! the *hub*, which is joined to every cell.

mod reasons;

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::piece::Piece;
use super::{Fault, Figure, Label, Meaning, Request, Rules, Solution, Statement};
use crate::board::{Board, Cell, Motion};
use crate::error::{Result, refuse};
use crate::limits;
use crate::lists::Lists;
use crate::problem::{Choice, Constraint, Cycle, Edge, Problem};

const HUB: Cell = Cell::MAX;

#[derive(Clone)]
pub struct Tour {
    pub board: Board,
    piece: Piece,
    open: bool,
    pub ends: Vec<Cell>,
    directed: bool,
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
    fn neighbours(&self) -> Lists<Cell> {
        let (leaps, mut neighbours) = (self.piece.leaps(), Lists::default());
        for cell in 0..self.board.frame.area() as Cell {
            let targets = leaps.iter().filter_map(|&leap| self.board.step(cell, leap));
            neighbours.push(
                targets.filter(|&target| target != cell && self.board.has(cell)).sorted_unstable().dedup(),
            );
        }
        neighbours
    }
}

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
        let (cells, neighbours) = (self.board.cells().collect_vec(), self.neighbours());
        let moves =
            cells.iter().flat_map(|&cell| neighbours[cell as usize].iter().map(move |&next| [cell, next]));
        let mut moves = moves
            .filter(|[a, b]| a < b)
            .chain(cells.iter().filter(|_| self.open).map(|&cell| [cell, HUB]))
            .collect_vec();
        // A symmetry may reverse a tour, which only arcs can show. Otherwise direction is one free choice.
        let has_arcs = self.directed && request.faithful;
        if has_arcs {
            moves = moves.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        }

        let mut problem = Problem::new();
        let vertex = |cell: Cell| cells.partition_point(|&other| other < cell) as u32;
        let mut edges = Vec::new();
        for ends in &moves {
            let points = ends.iter().filter(|&&cell| cell != HUB).map(|&cell| self.board.frame.centred(cell));
            edges.push(Edge { ends: ends.map(vertex), choice: problem.choice(points) });
        }
        let vertices = cells.len() + usize::from(self.open);
        for side in (0..2).filter(|_| has_arcs) {
            let arcs = Lists::grouped(vertices, edges.iter().map(|edge| (edge.ends[side], edge.choice)));
            arcs.iter().for_each(|arcs| problem.exactly_one(arcs.iter().copied()));
        }
        for &end in &self.ends {
            problem.any_of(
                moves
                    .iter()
                    .positions(|ends| ends.contains(&end) && ends.contains(&HUB))
                    .map(|c| c as Choice),
                [],
            );
        }
        if self.directed && !has_arcs && cells.len() > 1 {
            problem.choice([]);
        }
        if self.open && cells.len() == 1 && !has_arcs {
            // The one cell is both ends.
            edges.push(edges[0]);
        }
        if cells.len() < if self.open { 1 } else { 3 } {
            problem.clause([]);
        } else {
            problem.constraints.push(Constraint::Cycle(Cycle { required: vec![true; vertices], edges }));
        }
        let meaning = Moves { rules: self.clone(), moves, has_arcs, choice_of: OnceLock::new() };
        Ok(Statement { problem, meaning: Box::new(meaning), view: None })
    }

    fn obstacle(&self, imposed: &[Motion]) -> Option<String> {
        reasons::find(self, imposed)
    }

    fn figure(&self) -> Figure {
        Figure::Tour { closed: !self.open, directed: self.directed }
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        let (frame, stops) = (self.board.frame, solution.regions());
        if let Some(cells) = stops.iter().find(|cells| cells.len() > 1) {
            return Err(Fault::new(
                cells.clone(),
                format!("{} share the number {}", frame.names(cells), solution.label(cells[0])),
            ));
        }
        if stops.len() < if self.open { 1 } else { 3 } {
            return Err(Fault::new([], "the board is too small for a tour".into()));
        }
        let leaps = self.piece.leaps();
        for (index, [from, to]) in solution.moves().into_iter().enumerate() {
            let [a, b] = [from, to].map(|cell| format!("{} ({})", frame.name(cell), solution.label(cell)));
            if index + 1 < stops.len() && solution.label(from) + 1 != solution.label(to) {
                return Err(Fault::new([from, to], format!("the numbers jump from {a} to {b}")));
            }
            if !leaps.iter().any(|&leap| frame.step(from, leap) == Some(to)) {
                let hint =
                    if index + 1 == stops.len() { ", so the tour is not closed (see --open)" } else { "" };
                return Err(Fault::new(
                    [from, to],
                    format!("{a} to {b} is no {} move{hint}", self.piece.name),
                ));
            }
        }
        match self.ends.iter().find(|&&end| end != stops[0][0] && end != stops[stops.len() - 1][0]) {
            Some(&end) => Err(Fault::new([end], format!("{} is not an end of the tour", frame.name(end)))),
            None => Ok(()),
        }
    }
}

struct Moves {
    rules: Tour,
    moves: Vec<[Cell; 2]>,
    has_arcs: bool,
    choice_of: OnceLock<FxHashMap<[Cell; 2], Choice>>,
}

impl Meaning for Moves {
    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        let Some(ends) = self.moves.get(choice as usize) else { return choice };
        let [a, b] =
            ends.map(|cell| if cell == HUB { HUB } else { self.rules.board.frame.image(motion, cell) });
        let choice_of = self.choice_of.get_or_init(|| self.moves.iter().copied().zip(0..).collect());
        choice_of[&if self.has_arcs || a < b { [a, b] } else { [b, a] }]
    }

    fn read(&self, values: &[bool]) -> Solution {
        let (board, frame) = (&self.rules.board, self.rules.board.frame);
        let hub = frame.area() as Cell;
        let chosen = self
            .moves
            .iter()
            .zip(values)
            .filter(|&(_, &value)| value)
            .map(|(ends, _)| ends.map(|cell| cell.min(hub)));
        let arcs =
            chosen.flat_map(|[a, b]| [(a, b), (b, a)].into_iter().take(if self.has_arcs { 1 } else { 2 }));
        let onward = Lists::grouped(frame.area() + 1, arcs);

        // A closed tour starts nearest a1, and an open one at a given end. The free choice turns it round.
        let is_reversed = values.get(self.moves.len()) == Some(&true);
        let order = |&cell: &Cell| (!self.rules.ends.contains(&cell), frame.rank(cell));
        let mut solution = Solution::blank(board, self.rules.figure());
        let mut at = if self.rules.open { Some(hub) } else { board.cells().min_by_key(order) };
        let mut number = u32::from(!self.rules.open);
        while let Some(cell) = at {
            solution.labels.get_mut(cell as usize).into_iter().for_each(|label| *label = number);
            let unvisited = onward[cell as usize]
                .iter()
                .copied()
                .filter(|&next| next != hub && solution.label(next) == 0);
            at = if is_reversed { unvisited.max_by_key(order) } else { unvisited.min_by_key(order) };
            number += 1;
        }
        solution
    }

    fn label(&self, choice: Choice) -> Label {
        let name = |cell| self.rules.board.frame.name(cell);
        match self.moves.get(choice as usize).copied() {
            None => Label::new("direction", [], "the tour runs the other way".into()),
            Some([HUB, cell]) => Label::new("end", [cell], format!("the tour starts at {}", name(cell))),
            Some([cell, HUB]) => Label::new("end", [cell], format!("the tour ends at {}", name(cell))),
            Some([a, b]) if self.has_arcs => {
                Label::new("move", [a, b], format!("the tour moves from {} to {}", name(a), name(b)))
            }
            Some([a, b]) => {
                Label::new("move", [a, b], format!("the tour moves between {} and {}", name(a), name(b)))
            }
        }
    }
}
