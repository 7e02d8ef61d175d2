//! The cells view: one piece takes one cell of each orbit, and is connected. It suits any board.
//!
//! Two cells of the piece are neighbours exactly when an uncut seam joins their orbits. So connectivity
//! is stated once, on the orbits, and not on a quarter or a half of the cells that is yet to be chosen.

use itertools::Itertools;

use super::choices::Choices;
use super::dual::Dual;
use super::holds::{self, Described};
use crate::base::Lists;
use crate::problem::{Choice, Problem};

/// Round a larger hole, a clause for each three seams would cost more than it prunes.
const MOST_SEAMS_AT_A_POINT: usize = 8;

/// `dual` is `None` for a board in several parts.
pub fn state(dual: Option<&Dual>, piece: Described, choices: &mut Choices, problem: &mut Problem) {
    let (seams, frame) = (&choices.seams, choices.rules.board.frame);
    for pair in &seams.pairs {
        let [(x0, y0), (x1, y1)] = pair.map(|cell| frame.centred(cell));
        problem.choice(seams.images(((x0 + x1) / 2, (y0 + y1) / 2)));
    }
    holds::state(piece, choices, problem);
    connect_orbits(choices, problem);
    match dual {
        Some(dual) => state_planarity(dual, problem),
        // A part with two pieces would go round the centre, and so cross its own quarter turn.
        None => {
            for cut in 0..choices.seams.pairs.len() as Choice {
                problem.any_of([], [cut]);
            }
        }
    }
}

/// The orbits of cells, joined by uncut seams. The first is at the centre, which keeps distances short.
fn connect_orbits(Choices { rules, seams, .. }: &Choices, problem: &mut Problem) {
    let mut orbit_of = vec![u32::MAX; rules.board.frame.area()];
    let mut orbits = 0;
    for cell in rules.cells_from_centre() {
        if orbit_of[cell as usize] == u32::MAX {
            for image in rules.orbit(cell) {
                orbit_of[image as usize] = orbits;
            }
            orbits += 1;
        }
    }
    let cuts = (0..).zip(&seams.pairs).map(|(cut, pair)| (cut, pair.map(|cell| orbit_of[cell as usize])));
    problem.spanning(0..orbits, [], cuts);
}

/// What a cut that is one path looks like at each point. It all follows from connectivity, but a solver
/// would have to learn that again and again.
fn state_planarity(dual: &Dual, problem: &mut Problem) {
    for &choice in &dual.loops {
        problem.any_of([], [choice]);
    }
    let ends = dual.edges.iter().flat_map(|edge| edge.ends.map(|end| (end, edge.choice)));
    for (vertex, cuts) in (0..).zip(Lists::grouped(dual.vertices, ends).iter()) {
        if dual.is_end(vertex) {
            problem.exactly_one(cuts.iter().copied());
        } else if cuts.len() <= MOST_SEAMS_AT_A_POINT {
            for &cut in cuts {
                problem.any_of(cuts.iter().copied().filter(|&other| other != cut), [cut]);
            }
            for three in cuts.iter().copied().array_combinations::<3>() {
                problem.any_of([], three);
            }
        }
    }
}
