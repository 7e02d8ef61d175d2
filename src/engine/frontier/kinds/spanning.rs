//! Bonds that connect every vertex. That is a region in which every vertex enters, so it has those labels.

use itertools::Itertools;

use crate::engine::frontier::memory::{Coding, Graph, Join, Memories};
use crate::problem::{Bonds, made};

pub fn remember(graph: &Bonds, memories: &mut Memories) {
    // A choice that is never made has no step, so its bonds are contracted or dropped here.
    let swept = graph.under(|choice| (!memories.may_be_made(choice)).then_some(false));
    if swept.vertices == 1 {
        return;
    }
    let switches = swept.switches();
    memories.add_graph(swept);
    for (vertex, choices) in (0..).zip(switches.iter()) {
        memories.add_vertex(vertex, choices.iter().copied(), None);
    }
}

impl Graph for Bonds {
    fn coding(&self) -> Coding {
        Coding::Labels
    }

    /// A vertex enters with its first bond, whether that is on or off.
    fn joins(&self, step_of: &[u32]) -> Vec<Join> {
        let mut joins = self.bonds.iter().map(|bond| (bond.on, bond.ends)).collect_vec();
        for (vertex, choices) in (0..).zip(self.switches().iter()) {
            if let Some(&first) = choices.iter().min_by_key(|&&choice| step_of[choice as usize]) {
                joins.extend([made(first), !made(first)].map(|lit| (lit, [vertex, vertex])));
            }
        }
        joins
    }
}
