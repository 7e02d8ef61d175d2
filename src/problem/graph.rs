//! The graphs that constraints speak of. After folding, several vertices or edges may share one choice.

use std::hash::Hash;

use super::choice::{Choice, Lit};
use crate::base::{Lists, UnionFind};

/// The vertices whose choices are made are connected, and there is at least one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// The choice of each vertex.
    pub members: Vec<Choice>,
    pub pairs: Vec<[u32; 2]>,
}

/// A graph whose edges are switched on by literals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bonds {
    pub vertices: usize,
    /// They may be parallel, but none is a loop.
    pub bonds: Vec<Bond>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bond {
    pub ends: [u32; 2],
    pub on: Lit,
}

/// The edges whose choices are made form one cycle through all the required vertices.
///
/// Edges may be parallel, but none is a loop. Where no vertex is required, a clause beside it asks for an edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    pub required: Vec<bool>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edge {
    pub ends: [u32; 2],
    pub choice: Choice,
}

impl Edge {
    pub fn other(&self, end: u32) -> u32 {
        self.ends[usize::from(self.ends[0] == end)]
    }
}

impl Region {
    pub fn neighbours(&self) -> Lists<u32> {
        Lists::grouped(self.members.len(), self.pairs.iter().flat_map(|&[u, v]| [(u, v), (v, u)]))
    }

    /// The connected parts of the vertices for which `inside` holds.
    pub fn parts(&self, inside: impl Fn(Choice) -> bool) -> Vec<Vec<u32>> {
        let has = |vertex: u32| inside(self.members[vertex as usize]);
        let joined = self.pairs.iter().copied().filter(|&[u, v]| has(u) && has(v));
        parts(self.members.len(), joined, has)
    }
}

impl Bonds {
    /// For each vertex its part under the bonds for which `joins` holds, and the number of parts.
    pub fn parts(&self, joins: impl Fn(Lit) -> bool) -> (Vec<u32>, usize) {
        let mut classes = UnionFind::new(self.vertices);
        for bond in self.bonds.iter().filter(|bond| joins(bond.on)) {
            classes.join(bond.ends[0], bond.ends[1]);
        }
        classes.numbered()
    }

    /// The trees that the bonds for which `joins` holds make, unless they hold a cycle.
    pub fn forest(&self, joins: impl Fn(Lit) -> bool) -> Option<Vec<u32>> {
        let (tree_of, trees) = self.parts(&joins);
        let edges = self.bonds.iter().filter(|bond| joins(bond.on)).count();
        (edges + trees == self.vertices).then_some(tree_of)
    }

    pub fn neighbours(&self) -> Lists<u32> {
        let both_ways = |&Bond { ends: [u, v], .. }: &Bond| [(u, v), (v, u)];
        Lists::grouped(self.vertices, self.bonds.iter().flat_map(both_ways))
    }

    /// For each vertex, the indices of its bonds.
    pub fn incidence(&self) -> Lists<usize> {
        let ends = self.bonds.iter().enumerate().flat_map(|(index, bond)| bond.ends.map(|end| (end, index)));
        Lists::grouped(self.vertices, ends)
    }

    /// The same constraint once some choices have values: bonds that are on are contracted, and those that
    /// are off are gone.
    pub fn under(&self, value: impl Fn(Choice) -> Option<bool>) -> Bonds {
        let (part_of, vertices) = self.parts(|on| value(on.vidx32()) == Some(on.is_pos()));
        let open = self.bonds.iter().filter(|bond| value(bond.on.vidx32()).is_none());
        let bonds = open.map(|bond| Bond { ends: bond.ends.map(|end| part_of[end as usize]), on: bond.on });
        Bonds { vertices, bonds: bonds.filter(|bond| bond.ends[0] != bond.ends[1]).collect() }
    }

    /// For each vertex, the choices that switch its bonds.
    pub fn switches(&self) -> Lists<Choice> {
        let ends = self.bonds.iter().flat_map(|bond| bond.ends.map(|end| (end, bond.on.vidx32())));
        Lists::grouped(self.vertices, ends)
    }
}

impl Cycle {
    /// For each vertex, the indices of its edges.
    pub fn incidence(&self) -> Lists<u32> {
        let ends = (0..).zip(&self.edges).flat_map(|(index, edge)| edge.ends.map(|end| (end, index)));
        Lists::grouped(self.required.len(), ends)
    }

    pub fn chosen<'a>(&'a self, values: &'a [bool]) -> impl Iterator<Item = &'a Edge> {
        self.edges.iter().filter(|edge| values[edge.choice as usize])
    }

    pub fn degrees(&self, values: &[bool]) -> Vec<u32> {
        let mut degrees = vec![0; self.required.len()];
        for end in self.chosen(values).flat_map(|edge| edge.ends) {
            degrees[end as usize] += 1;
        }
        degrees
    }

    /// Whether a walk along the chosen edges takes in them all. Each vertex must have two of them, or none.
    pub fn is_one_loop(&self, values: &[bool]) -> bool {
        // From the exclusive or of a vertex's two neighbours, either gives the other.
        let mut neighbours = vec![0; self.required.len()];
        let mut edges = 0;
        let mut start = [0, 0];
        for &Edge { ends: [u, v], .. } in self.chosen(values) {
            neighbours[u as usize] ^= v;
            neighbours[v as usize] ^= u;
            edges += 1;
            start = [u, v];
        }
        let [mut previous, mut vertex] = start;
        for walked in 1..=edges {
            if vertex == start[0] {
                return walked == edges;
            }
            let Some(both) = neighbours.get(vertex as usize) else { break };
            (previous, vertex) = (vertex, both ^ previous);
        }
        false
    }

    /// The vertices of each connected part of the chosen edges.
    pub fn loops(&self, values: &[bool]) -> Vec<Vec<u32>> {
        let degrees = self.degrees(values);
        parts(degrees.len(), self.chosen(values).map(|edge| edge.ends), |vertex| degrees[vertex as usize] > 0)
    }
}

fn parts(
    vertices: usize,
    joined: impl Iterator<Item = [u32; 2]>,
    has: impl Fn(u32) -> bool,
) -> Vec<Vec<u32>> {
    let mut classes = UnionFind::new(vertices);
    for [u, v] in joined {
        classes.join(u, v);
    }
    let (part_of, count) = classes.numbered();
    let mut parts = vec![Vec::new(); count];
    for vertex in (0..vertices as u32).filter(|&vertex| has(vertex)) {
        parts[part_of[vertex as usize] as usize].push(vertex);
    }
    parts.retain(|part| !part.is_empty());
    parts
}
