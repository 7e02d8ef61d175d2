//! The cells view: one piece takes one cell of each orbit, and is connected. It suits any board.

use itertools::Itertools;

use super::seams::Seams;
use crate::board::{Cell, SIDES};
use crate::problem::{Choice, Problem};

pub fn state(seams: &Seams, problem: &mut Problem) {
    let (rules, board, frame) = (&seams.rules, &seams.rules.board, seams.rules.board.frame);
    for pair in &seams.pairs {
        let [(x0, y0), (x1, y1)] = pair.map(|cell| frame.centred(cell));
        problem.choice(seams.images(((x0 + x1) / 2, (y0 + y1) / 2)));
    }
    // From the centre outwards, so that the pinned cell is also the root of any search for connectivity.
    let distance = |&cell: &Cell| [frame.centred(cell)].map(|(x, y)| x.abs() + y.abs());
    let cells = board.cells().sorted_by_key(distance).collect_vec();
    let mut choice_of = vec![Choice::MAX; frame.area()];
    cells
        .iter()
        .for_each(|&cell| choice_of[cell as usize] = problem.choice(seams.images(frame.centred(cell))));
    let taken = |cell: Cell| choice_of[cell as usize];

    for &cell in cells.iter().filter(|&&cell| rules.orbit(cell).min() == Some(cell)) {
        problem.exactly_one(rules.orbit(cell).map(taken));
    }
    // Without this, each dissection would be counted once for each of its pieces.
    problem.any_of(cells.first().copied().map(taken), []);
    let sides = cells
        .iter()
        .flat_map(|&cell| SIDES[..2].iter().filter_map(move |&side| Some((cell, board.step(cell, side)?))));
    problem.connected(
        &cells.iter().copied().map(taken).collect_vec(),
        sides.clone().map(|(a, b)| (taken(a), taken(b))),
    );
    for (a, b) in sides.flat_map(|(a, b)| [(a, b), (b, a)]) {
        let cut = seams.choice([a, b]);
        problem.any_of([cut, taken(b)], [taken(a)]);
        if a < b {
            problem.any_of([], [cut, taken(a), taken(b)]);
        }
    }
}
