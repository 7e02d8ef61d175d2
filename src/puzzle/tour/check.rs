//! The plain definition of a tour.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::crossings;
use super::graph::Tour;
use super::numbered::is_in_place;
use crate::base::text;
use crate::board::Cell;
use crate::problem::Fault;
use crate::puzzle::solution::{LEFT_OUT, Solution};

type Validity = std::result::Result<(), Fault>;

impl Tour {
    pub(super) fn check_tour(&self, solution: &Solution) -> Validity {
        let (frame, stops) = (self.board.frame, solution.by_label());
        if let Some(cells) = solution.runs(&stops).find(|cells| cells.len() > 1) {
            let message = format!("{} share the number {}", frame.names(cells), solution.label(cells[0]));
            return Err(Fault::new(cells, message));
        }
        self.check_length(solution, &stops)?;
        self.check_moves(solution, &stops)?;
        self.check_crossings(solution)?;
        let ends = [stops[0], stops[stops.len() - 1]];
        if let Some(&end) = self.ends.iter().chain(&self.numbered.start).find(|end| !ends.contains(end)) {
            return Err(Fault::new([end], format!("{} is not an end of the tour", frame.name(end))));
        }
        self.check_numbered(solution, &stops)
    }

    fn check_length(&self, solution: &Solution, stops: &[Cell]) -> Validity {
        let visited = text::plural(stops.len(), "cell");
        if let Some(cell) = solution.left_out().next().filter(|_| self.visits_all()) {
            return Err(Fault::new([cell], format!("{} is not visited", self.board.frame.name(cell))));
        }
        let message = match self.visits() {
            Some(length) if length != stops.len() as i64 => format!("it visits {visited}, not {length}"),
            _ if stops.len() >= self.shortest() => return Ok(()),
            _ if self.length.is_none() => "the board is too small for a tour".into(),
            _ => format!("it visits {visited}, and a tour needs {}", self.shortest()),
        };
        Err(Fault::new([], message))
    }

    fn check_moves(&self, solution: &Solution, stops: &[Cell]) -> Validity {
        let frame = self.board.frame;
        for (index, [from, to]) in solution.moves().into_iter().enumerate() {
            let named = || [from, to].map(|cell| format!("{} ({})", frame.name(cell), solution.label(cell)));
            let is_closing = index + 1 == stops.len();
            if !is_closing && solution.label(from) + 1 != solution.label(to) {
                let [a, b] = named();
                return Err(Fault::new([from, to], format!("the numbers jump from {a} to {b}")));
            }
            if !self.is_move([from, to]) {
                let [a, b] = named();
                let hint = if is_closing { ", so the tour is not closed (see --open)" } else { "" };
                return Err(Fault::new(
                    [from, to],
                    format!("{a} to {b} is no {} move{hint}", self.piece.name),
                ));
            }
        }
        Ok(())
    }

    fn check_crossings(&self, solution: &Solution) -> Validity {
        if !self.uncrossed {
            return Ok(());
        }
        let frame = self.board.frame;
        let mut pairs = solution.moves().into_iter().array_combinations();
        let Some(pair) = pairs.find(|&[first, second]| crossings::meet(&frame, first, second)) else {
            return Ok(());
        };
        let [first, second] = pair.map(|ends| ends.map(|cell| frame.name(cell)).join("-"));
        Err(Fault::new(pair.concat(), format!("the moves {first} and {second} meet")))
    }

    fn check_numbered(&self, solution: &Solution, stops: &[Cell]) -> Validity {
        let (part, name) = (&self.numbered, |cell| self.board.frame.name(cell));
        if part.clues.is_empty() {
            return Ok(());
        }
        if let Some(cell) = part.cells().find(|&cell| solution.label(cell) == LEFT_OUT) {
            return Err(Fault::new([cell], format!("it leaves out {} of the partial solution", name(cell))));
        }
        if let Some(start) = part.start.filter(|&start| self.directed && start != stops[0]) {
            return Err(Fault::new([start], format!("it does not start at {}", name(start))));
        }
        let moves = FxHashSet::from_iter(solution.moves());
        let is_made =
            |[a, b]: [Cell; 2]| moves.contains(&[a, b]) || (!self.directed && moves.contains(&[b, a]));
        if let Some(&[a, b]) = part.joins.iter().find(|&&join| !is_made(join)) {
            let message =
                format!("it lacks the move from {} to {} of the partial solution", name(a), name(b));
            return Err(Fault::new([a, b], message));
        }
        if part.are_positions { self.check_positions(stops) } else { Ok(()) }
    }

    /// Some way to number the tour gives each clue its number.
    fn check_positions(&self, stops: &[Cell]) -> Validity {
        let mut stops = stops.to_vec();
        self.numbered.align(&mut stops, self.open, self.directed);
        let Some(&(number, cell)) = self.numbered.clues.iter().find(|&&clue| !is_in_place(clue, &stops))
        else {
            return Ok(());
        };
        let place = 1 + stops.iter().take_while(|&&stop| stop != cell).count();
        let name = self.board.frame.name(cell);
        Err(Fault::new(
            [cell],
            format!("{name} has the number {place}, but {number} in the partial solution"),
        ))
    }
}
