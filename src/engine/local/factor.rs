//! Giving every vertex of a graph the same number of edges: greedily, and then along alternating paths.
//!
//! The paths ignore blossoms. So this always succeeds on a bipartite graph that has such a factor, and
//! usually on any other.

use std::collections::VecDeque;

use fastrand::Rng;
use itertools::Itertools;

use crate::base::{Control, Lists, Result};
use crate::problem::Choice;

#[derive(Clone, Copy, Default)]
struct Link {
    edge: Choice,
    to: u32,
}

pub struct Graph {
    /// For each vertex, the edges that may be taken or left.
    links: Lists<Link>,
    /// The edges that each vertex needs besides the fixed ones. Negative if those are too many.
    needs: Vec<i32>,
    fixed: Vec<Option<bool>>,
}

/// A vertex, and whether a path leaves it by an edge that is taken: twice the one, plus the other.
type Stop = u32;

struct Factor<'a> {
    graph: &'a Graph,
    is_taken: Vec<bool>,
    needs: Vec<i32>,
    /// For each stop, the latest search to reach it, and the link back towards that one's start.
    reached: Vec<(u32, Link)>,
    searches: u32,
}

impl Graph {
    /// `ends` has the vertices of each choice that is an edge.
    pub fn new(vertices: usize, degree: i32, ends: Vec<Option<[u32; 2]>>, fixed: Vec<Option<bool>>) -> Graph {
        let edges = (0..).zip(&ends).filter_map(|(edge, ends)| Some((edge, (*ends)?)));
        let mut needs = vec![degree; vertices];
        for end in
            edges.clone().filter(|&(edge, _)| fixed[edge as usize] == Some(true)).flat_map(|edge| edge.1)
        {
            needs[end as usize] -= 1;
        }
        let free = edges.filter(|&(edge, _)| fixed[edge as usize].is_none());
        let links = free.flat_map(|(edge, [u, v])| [(u, Link { edge, to: v }), (v, Link { edge, to: u })]);
        Graph { links: Lists::grouped(vertices, links), needs, fixed }
    }

    /// The values of the choices.
    pub fn factor(&self, rng: &mut Rng, control: &Control) -> Result<Option<Vec<bool>>> {
        let mut factor = Factor {
            graph: self,
            is_taken: self.fixed.iter().map(|&value| value == Some(true)).collect(),
            needs: self.needs.clone(),
            reached: vec![(0, Link::default()); 2 * self.needs.len()],
            searches: 0,
        };
        factor.fill_greedily(rng);
        for vertex in 0..self.needs.len() {
            while factor.needs[vertex] != 0 {
                control.check()?;
                if factor.needs[vertex] < 0 || !factor.augment(vertex as u32) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(factor.is_taken))
    }
}

impl Factor<'_> {
    /// Each vertex takes the nearest neighbours in the numbering, which leaves few gaps and those close together.
    /// Only some start elsewhere, for variety.
    fn fill_greedily(&mut self, rng: &mut Rng) {
        const VARIED: usize = 32;
        let one_in = (self.needs.len() / VARIED).max(2);
        for (vertex, links) in self.graph.links.iter().enumerate() {
            let start = if rng.usize(..one_in) == 0 { rng.usize(..=links.len()) } else { 0 };
            for &Link { edge, to } in links[start..].iter().chain(&links[..start]) {
                if self.needs[vertex] > 0 && self.needs[to as usize] > 0 && !self.is_taken[edge as usize] {
                    self.is_taken[edge as usize] = true;
                    self.needs[vertex] -= 1;
                    self.needs[to as usize] -= 1;
                }
            }
        }
    }

    /// Gives one more edge to this vertex and to the nearest other that needs one.
    fn augment(&mut self, start: u32) -> bool {
        self.searches += 1;
        self.needs[start as usize] -= 1;
        self.reached[2 * start as usize].0 = self.searches;
        let mut queue = VecDeque::from([2 * start]);
        while let Some(stop) = queue.pop_front() {
            let by_taken = stop % 2 == 1;
            for &Link { edge, to } in &self.graph.links[stop as usize / 2] {
                let next = 2 * to + Stop::from(!by_taken);
                if self.is_taken[edge as usize] != by_taken || self.reached[next as usize].0 == self.searches
                {
                    continue;
                }
                self.reached[next as usize] = (self.searches, Link { edge, to: stop });
                if !by_taken && self.needs[to as usize] > 0 && self.flip(2 * start, next) {
                    self.needs[to as usize] -= 1;
                    return true;
                }
                queue.push_back(next);
            }
        }
        false
    }

    /// Flips the edges of the path, unless it has gone round a blossom and so has one of them twice.
    fn flip(&mut self, start: Stop, mut end: Stop) -> bool {
        let mut edges = Vec::new();
        while end != start {
            let (_, back) = self.reached[end as usize];
            edges.push(back.edge);
            end = back.to;
        }
        if !edges.iter().all_unique() {
            return false;
        }
        for edge in edges {
            self.is_taken[edge as usize] ^= true;
        }
        true
    }
}
