//! The planar dual of a connected board, folded by the turn. In it, a cut is one path.
//!
//! The vertices of the dual are the lattice points, with all those round one hole, or along the rim, run
//! together. The turn fixes just the centre and the rim. The pieces form one orbit, so the folded cut has
//! one face and is a forest. A cut seam parts two different pieces, so the forest has no leaf but those
//! two vertices. It is therefore a path between them, and each such path unfolds to a dissection. Holes
//! may lie anywhere.

use itertools::iproduct;

use super::seams::{Seams, ends};
use crate::base::UnionFind;
use crate::board::{Frame, Offset};
use crate::problem::{Choice, Edge};

pub struct Dual {
    pub vertices: usize,
    pub centre: u32,
    pub rim: u32,
    /// One for each orbit of seams, but for the loops.
    pub edges: Vec<Edge>,
    /// The orbits of seams that have one vertex at both ends, and so are never cut.
    pub loops: Vec<Choice>,
    frame: Frame,
    /// For each lattice point, its vertex before the folding and after.
    unfolded: Vec<u32>,
    folded: Vec<u32>,
}

impl Dual {
    pub fn new(seams: &Seams) -> Dual {
        let (rules, frame) = (&seams.rules, seams.rules.board.frame);
        let index = |point| lattice_index(&frame, point) as u32;
        let points = iproduct!((-frame.cols..=frame.cols).step_by(2), (-frame.rows..=frame.rows).step_by(2));
        let mut classes = UnionFind::new(((frame.rows + 1) * (frame.cols + 1)) as usize);
        for point in points.clone().filter(|(x, y)| x.abs() == frame.cols || y.abs() == frame.rows) {
            classes.join(index(point), 0);
        }
        for (x, y) in rules.board.holes().map(|hole| frame.centred(hole)) {
            for corner in [(x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)] {
                classes.join(index((x - 1, y - 1)), index(corner));
            }
        }
        let (unfolded, _) = classes.clone().numbered();
        for point in points {
            classes.join(index(point), index(rules.turn.turn(point)));
        }
        let (folded, mut vertices) = classes.numbered();

        let vertex = |point| folded[lattice_index(&frame, point)];
        let rim = vertex((-frame.cols, -frame.rows));
        // The centre is a lattice point, lies in a hole, or halves a seam. In the last case it is moved below.
        let mut centre = vertex((frame.cols % 2, frame.rows % 2));
        let (mut edges, mut loops) = (Vec::new(), Vec::new());
        for (choice, &pair) in (0..).zip(&seams.pairs) {
            let points = ends(&frame, pair);
            let mut ends = points.map(vertex);
            if points[0] == (-points[1].0, -points[1].1) {
                (centre, vertices) = (vertices as u32, vertices + 1);
                ends[1] = centre;
            }
            if ends[0] == ends[1] { loops.push(choice) } else { edges.push(Edge { ends, choice }) }
        }
        debug_assert_ne!(centre, rim, "a connected board parts its centre from its rim");
        Dual { vertices, centre, rim, edges, loops, frame, unfolded, folded }
    }

    /// The vertex of a lattice point.
    pub fn vertex(&self, point: Offset) -> u32 {
        self.folded[lattice_index(&self.frame, point)]
    }

    /// Tells apart the vertices that the turn folds into one.
    pub fn unfolded_vertex(&self, point: Offset) -> u32 {
        self.unfolded[lattice_index(&self.frame, point)]
    }

    /// Whether the cut ends here.
    pub fn is_end(&self, vertex: u32) -> bool {
        vertex == self.centre || vertex == self.rim
    }
}

fn lattice_index(frame: &Frame, (x, y): Offset) -> usize {
    ((y + frame.rows) / 2 * (frame.cols + 1) + (x + frame.cols) / 2) as usize
}
