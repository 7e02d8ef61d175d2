//! Vertex elimination (Rankooh and Rintanen, 2022).
//!
//! Vertices are removed one by one, least degree first, and each path through the removed vertex
//! becomes a shortcut. A circle of parents shrinks until it is two opposite arcs, which are forbidden.

use std::collections::{BTreeMap, BTreeSet};

use super::tree;
use crate::base::Result;
use crate::cnf::encode::formula::Formula;
use crate::cnf::encode::network::Network;
use crate::problem::Lit;

/// For each vertex, its neighbours and the literal for "a path of parents leads there".
type Paths = Vec<BTreeMap<usize, Lit>>;

pub fn elimination(network: &Network, formula: &mut Formula) -> Result<()> {
    // Any order fills in at least a clique across the graph, whose width is about the root of its size.
    formula.expect(network.links.len() * network.links.len().isqrt() * 16)?;
    let mut paths: Paths = vec![BTreeMap::new(); network.present.len()];
    for arc in tree::arcs(network, formula)? {
        let path = path(&mut paths, arc.parent, arc.child, formula);
        formula.clause([!arc.used, path]);
    }
    let mut queue: BTreeSet<(usize, usize)> = paths.iter().map(BTreeMap::len).zip(0..).collect();
    while let Some((degree, middle)) = queue.pop_first() {
        formula.expect(degree * degree)?;
        let onward = std::mem::take(&mut paths[middle]);
        for (&from, &back) in &onward {
            queue.remove(&(paths[from].len(), from));
            let inward = paths[from].remove(&middle).unwrap_or(Formula::FALSE);
            formula.clause([!inward, !back]);
            for (&to, &outward) in onward.iter().filter(|&(&to, _)| to != from) {
                let shortcut = path(&mut paths, from, to, formula);
                formula.clause([!inward, !outward, shortcut]);
            }
            queue.insert((paths[from].len(), from));
        }
    }
    Ok(())
}

fn path(paths: &mut Paths, from: usize, to: usize, formula: &mut Formula) -> Lit {
    *paths[from].entry(to).or_insert_with(|| formula.variable())
}
