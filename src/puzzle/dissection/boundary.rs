//! The boundary view: the cut as one path from the centre to the rim of the [`Dual`].

use super::choices::{Choices, Derived};
use super::dual::Dual;
use super::seams::ends;
use crate::board::Offset;
use crate::problem::Problem;

pub fn state(dual: &Dual, choices: &mut Choices, problem: &mut Problem) {
    let seams = &choices.seams;
    for &pair in &seams.pairs {
        let points = ends(&seams.rules.board.frame, pair);
        // The sweep is to meet each seam from its inland end: the rim is one vertex that stays throughout.
        let is_loop = dual.vertex(points[0]) == dual.vertex(points[1]);
        let is_inland = |point: &Offset| is_loop || dual.vertex(*point) != dual.rim;
        problem.choice(points.into_iter().filter(is_inland).flat_map(|point| seams.images(point)));
    }
    for &choice in &dual.loops {
        problem.any_of([], [choice]);
    }

    let closing = choices.derive(Derived::Closing, [], problem);
    problem.any_of([closing], []);
    let (ends, seams) = ([dual.centre, dual.rim], dual.edges.iter().map(|edge| (edge.choice, edge.ends)));
    problem.cycle(seams.chain([(closing, ends)]), ends);
}
