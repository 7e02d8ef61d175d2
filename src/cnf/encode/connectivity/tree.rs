//! Parent pointers: what the encodings that forbid a circle of parents have in common.

use crate::base::Result;
use crate::cnf::encode::at_most_one;
use crate::cnf::encode::formula::Formula;
use crate::cnf::encode::network::Network;
use crate::problem::Lit;

pub struct Arc {
    pub parent: usize,
    pub child: usize,
    pub used: Lit,
}

/// Gives each present vertex but the root one parent, across a link that is on.
pub fn arcs(network: &Network, formula: &mut Formula) -> Result<Vec<Arc>> {
    let vertices = network.present.len();
    let (mut parents, mut children) = (vec![Vec::new(); vertices], vec![Vec::new(); vertices]);
    let mut arcs = Vec::new();
    for link in &network.links {
        let [u, v] = link.ends;
        let both_ways = [(u, v), (v, u)].map(|(parent, child)| {
            let used = formula.variable();
            formula.clause([!used, link.on]);
            formula.clause([!used, !network.root[child]]);
            parents[child].push(used);
            children[parent].push(used);
            arcs.push(Arc { parent, child, used });
            used
        });
        formula.clause(both_ways.map(|used| !used));
        if network.is_cycle {
            // The tree may as well run round the cycle, leaving out only a link at the root.
            formula.clause(both_ways.into_iter().chain([!link.on, network.root[u], network.root[v]]));
        }
    }
    for vertex in 0..vertices {
        formula
            .clause(parents[vertex].iter().copied().chain([!network.present[vertex], network.root[vertex]]));
        at_most_one::mixed(&parents[vertex], formula)?;
        if network.is_cycle {
            at_most_one::mixed(&children[vertex], formula)?;
        }
    }
    Ok(arcs)
}
