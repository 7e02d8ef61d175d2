//! A graph, of which a state holds one slot for each vertex on the frontier.

use super::parts::{Moment, Parts};
use super::slot::Slot;
use crate::engine::frontier::key::Field;
use crate::problem::Lit;

#[derive(Clone, Copy, PartialEq)]
pub struct Vertex {
    pub slot: Slot,
    pub is_required: bool,
}

/// What the numbers in a graph's slots mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Coding {
    Mates,
    Labels,
    /// Labels too, but of a graph that may have many parts, and so is never finished.
    Trees,
    /// The same, with notes on each part.
    Parts,
}

impl Coding {
    pub fn must_finish(self) -> bool {
        matches!(self, Coding::Mates | Coding::Labels)
    }
}

/// Two vertices that are joined when a literal holds. A vertex that is joined to itself enters the sweep.
pub type Join = (Lit, [u32; 2]);

pub trait Graph: Sync {
    fn coding(&self) -> Coding;

    fn joins(&self, step_of: &[u32]) -> Vec<Join>;

    /// The greatest value of each further field that it needs with so many slots. `None` if they would not fit.
    fn notes(&self, _slots: usize) -> Option<Vec<u32>> {
        Some(Vec::new())
    }

    /// What a step needs to know of those, if it has any.
    fn parts(&self, _now: &Moment) -> Option<Parts> {
        None
    }

    /// Whether the graph cannot be finished without this vertex.
    fn is_required(&self, _vertex: u32) -> bool {
        false
    }

    /// The most edges that may be made at one vertex.
    fn most_edges(&self) -> usize {
        usize::MAX
    }

    /// The numbers of edges that a vertex may get in its last step, for each class of its slot: 0, another's
    /// name, and its own. `None` if the slot does not tell.
    fn last_edges(&self, _vertex: Vertex, _border: &Border) -> Option<[&'static [usize]; 3]> {
        None
    }
}

/// The frontier of one graph during one step, whichever move is made.
#[derive(PartialEq)]
pub struct Border {
    pub coding: Coding,
    /// Of all the graph's slots, by index.
    pub fields: Vec<Field>,
    /// Set once the cycle has closed or the region has been left behind.
    pub finished: Field,
    /// The vertices on the frontier, in the order of their slots.
    pub live: Vec<Vertex>,
    /// Whether every required vertex has been reached.
    pub may_finish: bool,
    /// The vertices that have one choice left after this step, and those that have none.
    pub fading: Vec<Vertex>,
    pub leaving: Vec<Vertex>,
    /// The required vertices that this step may leave short of neighbours.
    pub needy: Vec<Needy>,
    pub parts: Option<Parts>,
}

#[derive(PartialEq)]
pub struct Needy {
    pub slot: Slot,
    /// The edges that it has left, and those of their other ends that may be full.
    pub edges: u32,
    pub neighbours: Vec<Slot>,
}
