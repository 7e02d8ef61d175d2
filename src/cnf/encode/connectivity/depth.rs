//! Depths in the order encoding: "this vertex is at most t parents from the root", for each t.
//!
//! A child within t has its parent within t - 1, and only the root is within 0. Every vertex is within
//! one less than their number, so going round a circle of parents would run out of depth. That needs no
//! clauses between the bounds of one vertex.

use super::tree;
use crate::base::Result;
use crate::cnf::encode::formula::Formula;
use crate::cnf::encode::network::Network;
use crate::problem::Lit;

pub fn depth(network: &Network, formula: &mut Formula) -> Result<()> {
    let deepest = network.present.len() - 1;
    formula.expect(deepest * 2 * network.links.len())?;
    let arcs = tree::arcs(network, formula)?;
    let mut within: Vec<Vec<Lit>> = Vec::new();
    for &root in &network.root {
        let mut bounds = vec![root];
        for t in 1..=deepest {
            let is_sure = t == deepest || root == Formula::TRUE;
            bounds.push(if is_sure { Formula::TRUE } else { formula.variable() });
        }
        within.push(bounds);
    }
    for arc in arcs {
        for t in 1..=deepest {
            formula.clause([!arc.used, !within[arc.child][t], within[arc.parent][t - 1]]);
        }
    }
    Ok(())
}
