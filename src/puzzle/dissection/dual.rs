//! The planar dual of a connected board, folded by the turn. In it, a cut is one path.
//!
//! The vertices of the dual are the corners of the cells, with all those round one hole, or along the rim, run
//! together. The turn fixes just the centre and the rim. The pieces form one orbit, so the folded cut has
//! one face and is a forest. A cut seam parts two different pieces, so the forest has no leaf but those
//! two vertices. It is therefore a path between them, and each such path unfolds to a dissection. Holes
//! may lie anywhere.
//!
//! With no turn, nothing is folded and the centre means nothing. A cut into two parts is then one loop.

use itertools::Itertools;

use super::seams::Seams;
use crate::base::UnionFind;
use crate::board::{Cell, Frame, Offset};
use crate::problem::{Choice, Edge, Point, Problem};

pub struct Dual {
    pub vertices: usize,
    pub centre: u32,
    pub rim: u32,
    /// One for each orbit of seams, but for the loops.
    pub edges: Vec<Edge>,
    /// The orbits of seams that have one vertex at both ends, and so are never cut.
    pub loops: Vec<Choice>,
    frame: Frame,
    /// For each corner, its vertex before the folding and after.
    unfolded: Vec<u32>,
    folded: Vec<u32>,
}

impl Dual {
    pub fn new(seams: &Seams) -> Dual {
        let frame = seams.board.frame;
        let index = |point| frame.corner_index(point) as u32;
        let mut classes = UnionFind::new(frame.corner_count());
        for (cell, &side) in (0..frame.area() as Cell).cartesian_product(frame.grid().sides) {
            if !seams.board.has(cell) || frame.step(cell, side).is_none() {
                let [first, second] = frame.ends_of_side(cell, side);
                classes.join(index(first), index(second));
            }
        }
        let (unfolded, _) = classes.clone().numbered();
        for point in (0..frame.area() as Cell).flat_map(|cell| frame.corners_of(cell)) {
            classes.join(index(point), index(seams.turned(point)));
        }
        let (folded, mut vertices) = classes.numbered();
        let vertex = |point| folded[frame.corner_index(point)];
        let rim = vertex(frame.ends_of_side(0, -Offset::RIGHT)[0]);
        // The centre is a corner, lies in a hole, or halves a seam. In the last case it is moved below.
        let middle = frame.cell(frame.sides().map(|side| side / 2));
        let nearest = frame.corners_of(middle).min_by_key(|(x, y)| x.abs() + y.abs());
        let mut centre = vertex(nearest.expect("a flat cell has corners"));

        let (mut edges, mut loops) = (Vec::new(), Vec::new());
        for (choice, &pair) in (0..).zip(&seams.pairs) {
            let points = seams.ends(pair);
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

    /// The vertex of a corner.
    pub fn vertex(&self, point: Point) -> u32 {
        self.folded[self.frame.corner_index(point)]
    }

    /// Tells apart the vertices that the turn folds into one.
    pub fn unfolded_vertex(&self, point: Point) -> u32 {
        self.unfolded[self.frame.corner_index(point)]
    }

    /// The ends of a seam from which a sweep is to meet it. The rim is one vertex, which stays throughout.
    pub fn inland(&self, points: [Point; 2]) -> impl Iterator<Item = Point> {
        let is_loop = self.vertex(points[0]) == self.vertex(points[1]);
        points.into_iter().filter(move |&point| is_loop || self.vertex(point) != self.rim)
    }

    /// A seam with one vertex at both ends is a loop by itself, by way of a vertex of its own.
    pub fn require_one_loop(&self, seams: &Seams, problem: &mut Problem) {
        let mut edges = self.edges.iter().map(|edge| (edge.choice, edge.ends)).collect_vec();
        for (halfway, &choice) in (self.vertices as u32..).zip(&self.loops) {
            let vertex = self.vertex(seams.ends(seams.pairs[choice as usize])[0]);
            edges.extend([(choice, [vertex, halfway]); 2]);
        }
        problem.cycle(edges, []);
    }

    /// Whether the cut ends here.
    pub fn is_end(&self, vertex: u32) -> bool {
        vertex == self.centre || vertex == self.rim
    }
}
