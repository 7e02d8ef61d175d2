//! The planar dual of a connected board, folded by the turn. In it, a cut is one path.
//!
//! The vertices of the dual are the lattice points, with all those round one hole, or along the rim, run
//! together. The turn fixes just the centre and the rim. The pieces form one orbit, so the folded cut has
//! one face and is a forest. A cut seam parts two different pieces, so the forest has no leaf but those
//! two vertices. It is therefore a path between them, and each such path unfolds to a dissection. Holes
//! may lie anywhere.
//!
//! With no turn, nothing is folded and the centre means nothing. A cut into two parts is then one loop.

use itertools::{Itertools, iproduct};

use super::seams::{Seams, ends};
use crate::base::UnionFind;
use crate::board::{Frame, Offset};
use crate::problem::{Choice, Edge, Problem};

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
        let frame = seams.board.frame;
        let index = |point| lattice_index(&frame, point) as u32;
        let points = iproduct!((-frame.cols..=frame.cols).step_by(2), (-frame.rows..=frame.rows).step_by(2));
        let mut classes = UnionFind::new(((frame.rows + 1) * (frame.cols + 1)) as usize);
        for point in points.clone().filter(|(x, y)| x.abs() == frame.cols || y.abs() == frame.rows) {
            classes.join(index(point), 0);
        }
        for (x, y) in seams.board.holes().map(|hole| frame.centred(hole)) {
            for corner in [(x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)] {
                classes.join(index((x - 1, y - 1)), index(corner));
            }
        }
        let (unfolded, _) = classes.clone().numbered();
        for point in points {
            classes.join(index(point), index(seams.turn.turn(point)));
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
            if seams.order > 1 && points[0] == (-points[1].0, -points[1].1) {
                (centre, vertices) = (vertices as u32, vertices + 1);
                ends[1] = centre;
            }
            if ends[0] == ends[1] { loops.push(choice) } else { edges.push(Edge { ends, choice }) }
        }
        debug_assert!(centre != rim || seams.order == 1, "a connected board parts its centre from its rim");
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

    /// The ends of a seam from which a sweep is to meet it. The rim is one vertex, which stays throughout.
    pub fn inland(&self, points: [Offset; 2]) -> impl Iterator<Item = Offset> {
        let is_loop = self.vertex(points[0]) == self.vertex(points[1]);
        points.into_iter().filter(move |&point| is_loop || self.vertex(point) != self.rim)
    }

    /// A seam with one vertex at both ends is a loop by itself, by way of a vertex of its own.
    pub fn require_one_loop(&self, seams: &Seams, problem: &mut Problem) {
        let mut edges = self.edges.iter().map(|edge| (edge.choice, edge.ends)).collect_vec();
        for (halfway, &choice) in (self.vertices as u32..).zip(&self.loops) {
            let vertex = self.vertex(ends(&self.frame, seams.pairs[choice as usize])[0]);
            edges.extend([(choice, [vertex, halfway]); 2]);
        }
        problem.cycle(edges, []);
    }

    /// Whether the cut ends here.
    pub fn is_end(&self, vertex: u32) -> bool {
        vertex == self.centre || vertex == self.rim
    }
}

fn lattice_index(frame: &Frame, (x, y): Offset) -> usize {
    ((y + frame.rows) / 2 * (frame.cols + 1) + (x + frame.cols) / 2) as usize
}
