//! What the choices of a tour stand for.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::graph::Tour;
use crate::board::{Cell, Motion};
use crate::lists::Lists;
use crate::problem::Choice;
use crate::puzzle::rules::{Label, Meaning, Rules};
use crate::puzzle::solution::Solution;

/// The vertex that is joined to every cell, so that an open tour is a cycle too.
pub const HUB: Cell = Cell::MAX;

pub struct Moves {
    rules: Tour,
    /// The two ends of each choice. One more choice may follow them, for the direction.
    pub moves: Vec<[Cell; 2]>,
    /// Whether each direction of a move is a choice of its own.
    has_arcs: bool,
    choice_of: OnceLock<FxHashMap<[Cell; 2], Choice>>,
}

impl Moves {
    pub fn new(rules: &Tour, has_arcs: bool) -> Moves {
        let (neighbours, mut moves) = (rules.neighbours(), Vec::new());
        for cell in rules.board.cells() {
            moves.extend(
                neighbours[cell as usize].iter().filter(|&&next| cell < next).map(|&next| [cell, next]),
            );
        }
        if rules.open {
            moves.extend(rules.board.cells().map(|cell| [cell, HUB]));
        }
        if has_arcs {
            moves = moves.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        }
        Moves { rules: rules.clone(), moves, has_arcs, choice_of: OnceLock::new() }
    }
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
            if cell != hub {
                solution.labels[cell as usize] = number;
            }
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
