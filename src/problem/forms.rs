//! Where the vertices of a graph lie, which is all that congruence needs to know of a board.
//!
//! A *place* is a position as one number, such that to shift a set is to add the same amount to all its places.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::choice::Point;

/// In a table of images: the vertex would leave the graph.
pub const NOWHERE: u32 = u32::MAX;

/// One way that a set of vertices can lie: its places less the least of them, in order.
pub type Form = Vec<i64>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Forms {
    /// For each turn that is allowed, the place of each vertex after it. The turns are a group. The first is the
    /// identity, under which the places rise.
    pub places: Vec<Vec<i64>>,
    /// Where a sweep finds each vertex.
    pub points: Vec<Point>,
}

/// The way back from places to vertices.
pub struct Sites<'a> {
    places: &'a [Vec<i64>],
    vertex_at: FxHashMap<i64, u32>,
}

impl Forms {
    /// The different forms of these vertices, in order. Two sets are congruent if they have the same.
    pub fn of(&self, vertices: &[u32]) -> Vec<Form> {
        let form = |places: &Vec<i64>| {
            let own = vertices.iter().map(|&vertex| places[vertex as usize]).sorted_unstable().collect_vec();
            own.iter().map(|place| place - own[0]).collect_vec()
        };
        self.places.iter().map(form).sorted_unstable().dedup().collect()
    }

    /// The one form in which they lie as they stand. They must be in order.
    pub fn as_laid(&self, vertices: &[u32]) -> Form {
        let place = |vertex: u32| self.places[0][vertex as usize];
        vertices.iter().map(|&vertex| place(vertex) - place(vertices[0])).collect()
    }

    pub fn sites(&self) -> Sites<'_> {
        debug_assert!(self.places[0].is_sorted());
        Sites { places: &self.places, vertex_at: self.places[0].iter().copied().zip(0..).collect() }
    }
}

impl Sites<'_> {
    /// The vertex that lies so far beyond another.
    #[inline]
    pub fn beyond(&self, vertex: u32, offset: i64) -> Option<u32> {
        self.vertex_at.get(&(self.places[0][vertex as usize] + offset)).copied()
    }

    /// The vertices that a form covers when its first is this one, unless it sticks out.
    pub fn lay(&self, form: &[i64], first: u32) -> Option<Vec<u32>> {
        form.iter().map(|&offset| self.beyond(first, offset)).collect()
    }

    /// Every motion that carries vertex 0 to another, as the image of each vertex.
    pub fn motions(&self) -> impl Iterator<Item = Vec<u32>> {
        let targets = 1..self.places[0].len() as u32;
        targets.cartesian_product(self.places).map(|(target, turned)| {
            turned.iter().map(|place| self.beyond(target, place - turned[0]).unwrap_or(NOWHERE)).collect()
        })
    }
}
