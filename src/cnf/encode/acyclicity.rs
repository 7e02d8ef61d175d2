//! Encodings of "these bonds hold no cycle".

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::encoding::Encoding;
use super::formula::Formula;
use super::network::{Link, Network};
use crate::base::Result;
use crate::problem::{Bonds, Lit};

/// Each round takes away the edges at the leaves, and only a forest is used up. Every variable is a gate.
pub fn peeling(graph: &Bonds, formula: &mut Formula) -> Result<()> {
    let incidence = graph.incidence();
    // A path is the slowest to go, and loses an edge at each end.
    let rounds = graph.vertices / 2;
    formula.expect(rounds * incidence.iter().map(|edges| edges.len() * (edges.len() + 2)).sum::<usize>())?;
    let mut left = graph.bonds.iter().map(|bond| bond.on).collect_vec();
    for _ in 0..rounds {
        let mut stays = Vec::new();
        for (edge, bond) in graph.bonds.iter().enumerate() {
            let goes_on = bond.ends.map(|end| formula.or(others(&incidence[end as usize], edge, &left)));
            stays.push(formula.and([left[edge], goes_on[0], goes_on[1]]));
        }
        left = stays;
    }
    for edge in left {
        formula.clause([!edge]);
    }
    Ok(())
}

/// Vertices are removed one by one, least degree first, each by merging it with its first neighbour. A cycle shrinks
/// until it is two edges between the same vertices, which are forbidden. Every variable is a gate.
pub fn contraction(graph: &Bonds, formula: &mut Formula) -> Result<()> {
    formula.expect(graph.bonds.len() * graph.bonds.len().isqrt() * 16)?;
    let mut edges = vec![BTreeMap::new(); graph.vertices];
    for bond in &graph.bonds {
        add_edge(&mut edges, bond.ends.map(|end| end as usize), bond.on, formula);
    }
    let mut queue: BTreeSet<(usize, usize)> = edges.iter().map(BTreeMap::len).zip(0..).collect();
    while let Some((degree, vertex)) = queue.pop_first() {
        formula.expect(4 * degree * degree)?;
        let star = std::mem::take(&mut edges[vertex]).into_iter().collect_vec();
        for &(neighbour, _) in &star {
            queue.remove(&(edges[neighbour].len(), neighbour));
            edges[neighbour].remove(&vertex);
        }
        let mut has_earlier = Formula::FALSE;
        for (place, &(heir, on)) in star.iter().enumerate() {
            let is_first = formula.and([on, !has_earlier]);
            for &(other, also) in &star[place + 1..] {
                let inherited = formula.and([is_first, also]);
                add_edge(&mut edges, [heir, other], inherited, formula);
            }
            has_earlier = formula.or([has_earlier, on]);
        }
        queue.extend(star.iter().map(|&(neighbour, _)| (edges[neighbour].len(), neighbour)));
    }
    Ok(())
}

fn add_edge(edges: &mut [BTreeMap<usize, Lit>], [u, v]: [usize; 2], on: Lit, formula: &mut Formula) {
    let earlier = edges[u].get(&v).copied().unwrap_or(Formula::FALSE);
    formula.clause([!earlier, !on]);
    let either = formula.or([earlier, on]);
    edges[u].insert(v, either);
    edges[v].insert(u, either);
}

/// By any encoding of connectivity: a forest is what becomes a tree when one more vertex, the hub, is joined to some
/// of the others. Which those are is open, so a forest has several models.
pub fn by_a_hub(
    graph: &Bonds,
    connectivity: &Encoding,
    cardinality: &Encoding,
    formula: &mut Formula,
) -> Result<()> {
    let hub = graph.vertices;
    let mut network = Network::of_spanning(&Bonds { vertices: hub + 1, bonds: graph.bonds.clone() });
    network.root.swap(0, hub);
    network.links.extend((0..hub).map(|vertex| Link { ends: [vertex, hub], on: formula.variable() }));
    connectivity.encode_network(&network, formula)?;
    let mentions = network.links.iter().map(|link| link.on).sorted_unstable().dedup_with_count();
    cardinality.encode_sum(&mentions.map(|(times, on)| (on, times as u32)).collect_vec(), hub as u32, formula)
}

/// A literal that can hold exactly when there is a cycle: some of the bonds that are on leave no vertex a leaf.
pub fn some_cycle(graph: &Bonds, formula: &mut Formula) -> Lit {
    let incidence = graph.incidence();
    let is_taken = graph.bonds.iter().map(|_| formula.variable()).collect_vec();
    for (edge, bond) in graph.bonds.iter().enumerate() {
        formula.clause([!is_taken[edge], bond.on]);
        for end in bond.ends {
            formula.clause(others(&incidence[end as usize], edge, &is_taken).chain([!is_taken[edge]]));
        }
    }
    formula.or(is_taken)
}

/// The literals of all but one of the edges at a vertex.
fn others(edges: &[usize], edge: usize, lits: &[Lit]) -> impl Iterator<Item = Lit> {
    edges.iter().filter(move |&&other| other != edge).map(|&other| lits[other])
}
