//! The boundary view: the cut as one path from the centre to the rim.
//!
//! Take the planar dual of a connected board: its vertices are the lattice points, with all those round
//! one hole, or along the rim, run together. Fold it by the turn, which fixes just the centre and the
//! rim. The pieces form one orbit, so the folded cut has one face and is a forest. A cut seam parts two
//! different pieces, so the forest has no leaf but those two vertices. It is therefore a path between
//! them, and each such path unfolds to a dissection. Holes may lie anywhere.

use itertools::iproduct;

use super::seams::{Seams, ends};
use crate::board::{Frame, Offset};
use crate::classes::Classes;
use crate::problem::{Constraint, Cycle, Edge, Problem};

pub fn state(seams: &Seams, problem: &mut Problem) {
    let frame = seams.rules.board.frame;
    let (vertex_of, mut vertices) = folded_dual(seams);
    let vertex = |point| vertex_of[lattice_index(&frame, point) as usize];
    let rim = vertex((-frame.cols, -frame.rows));
    // The centre is a lattice point, lies in a hole, or halves a seam. In the last case it is moved below.
    let mut centre = vertex((frame.cols % 2, frame.rows % 2));

    let mut edges = Vec::new();
    for &pair in &seams.pairs {
        let points = ends(&frame, pair);
        // The sweep is to meet each seam from its inland end: the rim is one vertex that stays throughout.
        let is_inland = |point: &Offset| vertex(*point) != rim || vertex(points[0]) == vertex(points[1]);
        let choice =
            problem.choice(points.into_iter().filter(is_inland).flat_map(|point| seams.images(point)));
        let mut ends = points.map(vertex);
        if points[0] == (-points[1].0, -points[1].1) {
            (centre, vertices) = (vertices as u32, vertices + 1);
            ends[1] = centre;
        }
        if ends[0] == ends[1] { problem.any_of([], [choice]) } else { edges.push(Edge { ends, choice }) }
    }

    let closing = problem.choice([]);
    problem.any_of([closing], []);
    edges.push(Edge { ends: [centre, rim], choice: closing });
    let required = (0..vertices as u32).map(|vertex| vertex == centre || vertex == rim).collect();
    problem.constraints.push(Constraint::Cycle(Cycle { required, edges }));
}

fn lattice_index(frame: &Frame, (x, y): Offset) -> u32 {
    ((y + frame.rows) / 2 * (frame.cols + 1) + (x + frame.cols) / 2) as u32
}

/// For each lattice point its vertex, and the number of vertices.
fn folded_dual(seams: &Seams) -> (Vec<u32>, usize) {
    let (board, frame) = (&seams.rules.board, seams.rules.board.frame);
    let index = |point| lattice_index(&frame, point);
    let mut classes = Classes::new(((frame.rows + 1) * (frame.cols + 1)) as usize);
    for (x, y) in iproduct!((-frame.cols..=frame.cols).step_by(2), (-frame.rows..=frame.rows).step_by(2)) {
        classes.join(index((x, y)), index(seams.rules.turn.turn((x, y))));
        if x.abs() == frame.cols || y.abs() == frame.rows {
            classes.join(index((x, y)), 0);
        }
    }
    for (x, y) in board.holes().map(|hole| frame.centred(hole)) {
        for corner in [(x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)] {
            classes.join(index((x - 1, y - 1)), index(corner));
        }
    }
    classes.numbered()
}
