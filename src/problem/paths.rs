//! Keeping the chosen edges of a cycle from closing too soon.

use super::choice::{Choice, made};
use super::graph::Cycle;
use super::trail::Trail;
use crate::base::Lists;

/// The paths that the chosen edges of a cycle constraint form so far.
pub struct Paths<'a> {
    cycle: &'a Cycle,
    edges_of_choice: Lists<u32>,
    /// For the end of a path, its other end; for an untouched vertex, itself.
    mates: Vec<u32>,
    count: u32,
    is_closed: bool,
    undo: Vec<(u32, u32)>,
}

pub struct PathsMark {
    undo: usize,
    count: u32,
    is_closed: bool,
}

impl<'a> Paths<'a> {
    pub fn new(cycle: &'a Cycle, choices: usize) -> Self {
        let edges_of_choice = Lists::grouped(choices, cycle.edges.iter().map(|edge| edge.choice).zip(0..));
        let mates = (0..cycle.required.len() as u32).collect();
        Paths { cycle, edges_of_choice, mates, count: 0, is_closed: false, undo: Vec::new() }
    }

    pub fn mark(&self) -> PathsMark {
        PathsMark { undo: self.undo.len(), count: self.count, is_closed: self.is_closed }
    }

    pub fn rollback(&mut self, mark: &PathsMark) {
        for (vertex, mate) in self.undo.drain(mark.undo..).rev() {
            self.mates[vertex as usize] = mate;
        }
        (self.count, self.is_closed) = (mark.count, mark.is_closed);
    }

    /// Adds the edges of a choice. Closing the only path rules out all other edges; closing any other fails.
    pub fn extend(&mut self, choice: Choice, trail: &mut Trail) -> bool {
        for &edge in &self.edges_of_choice[choice as usize] {
            let [u, v] = self.cycle.edges[edge as usize].ends;
            let (far_u, far_v) = (self.mates[u as usize], self.mates[v as usize]);
            if self.is_closed || (far_u == v && self.count > 1) {
                return false;
            }
            if far_u == v {
                self.is_closed = true;
                // One that is made already fails when its turn comes.
                for edge in &self.cycle.edges {
                    trail.set(!made(edge.choice));
                }
                continue;
            }
            // An untouched end starts a path of its own, and the edge then makes two paths one.
            self.count = self.count + u32::from(far_u == u) + u32::from(far_v == v) - 1;
            for (end, mate) in [(far_u, far_v), (far_v, far_u)] {
                self.undo.push((end, self.mates[end as usize]));
                self.mates[end as usize] = mate;
            }
        }
        true
    }
}
