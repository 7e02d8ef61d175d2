//! The boundary view: the cut as one path from the centre to the rim of the [`Dual`].

use super::choices::{Choices, Derived};
use super::dual::Dual;

use crate::problem::Problem;

pub fn state(dual: &Dual, choices: &mut Choices, problem: &mut Problem) {
    let seams = &choices.seams;
    for &pair in &seams.pairs {
        let points = dual.inland(seams.ends(pair));
        problem.choice(points.flat_map(|point| seams.images(point)));
    }
    for &choice in &dual.loops {
        problem.any_of([], [choice]);
    }

    let closing = choices.derive(Derived::Closing, [], problem);
    problem.any_of([closing], []);
    let (ends, seams) = ([dual.centre, dual.rim], dual.edges.iter().map(|edge| (edge.choice, edge.ends)));
    problem.cycle(seams.chain([(closing, ends)]), ends);
}
