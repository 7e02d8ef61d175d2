//! One piece, cell by cell. It holds one cell of each orbit, and the others are its turns.

use itertools::Itertools;

use super::choices::{Choices, Derived};
use super::marks::Demand;
use crate::board::Cell;
use crate::problem::{Choice, Problem};

/// Which piece the choices describe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Described {
    /// The one at the centre, so that each dissection is one assignment.
    First,
    /// Any of them. That counts a dissection once for each piece, but a motion then permutes the choices.
    Any,
}

/// Adds a choice for each cell, ties them to the seams, and states the marks on them.
pub fn state(piece: Described, choices: &mut Choices, problem: &mut Problem) {
    let rules = choices.rules.clone();
    let (board, cells) = (&rules.board, rules.cells_from_centre());
    choices.holds = vec![Choice::MAX; board.frame.area()];
    for &cell in &cells {
        let points = choices.seams.images(board.frame.centred(cell)).collect_vec();
        choices.holds[cell as usize] = choices.derive(Derived::Holds(cell), points, problem);
    }
    let holds = |cell: Cell| choices.holds[cell as usize];

    for &cell in cells.iter().filter(|&&cell| rules.orbit(cell).min() == Some(cell)) {
        problem.exactly_one(rules.orbit(cell).map(holds));
    }
    if piece == Described::First {
        problem.any_of([holds(cells[0])], []);
    }

    // A seam is cut exactly when the piece holds one of its cells without the other.
    for &a in &cells {
        for b in board.neighbours(a) {
            let cut = choices.seams.choice([a, b]);
            problem.any_of([cut, holds(b)], [holds(a)]);
            if a < b {
                problem.any_of([], [cut, holds(a), holds(b)]);
            }
        }
    }

    // The arms of the cut keep opposite quarters from sharing a seam. That only helps a solver.
    if rules.pieces == 4 && piece == Described::First {
        for &a in &cells {
            for b in board.frame.grid().onward().iter().filter_map(|&side| board.step(a, side)) {
                let opposite = board.frame.image(&rules.turn, board.frame.image(&rules.turn, b));
                problem.any_of([], [holds(a), holds(opposite)]);
            }
        }
    }

    // What a mark asks of every piece, each of its turned copies asks of the first.
    for mark in rules.marks.all() {
        for copy in rules.copies(&mark.cells) {
            let held = copy.into_iter().map(holds);
            match mark.demand {
                Demand::Together => {
                    for (a, b) in held.tuple_windows() {
                        problem.any_of([a], [b]);
                        problem.any_of([b], [a]);
                    }
                }
                Demand::Apart if mark.cells.len() == rules.pieces => problem.exactly_one(held),
                Demand::Apart => problem.at_most_one(held),
            }
        }
    }
}
