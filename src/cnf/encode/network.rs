//! The one form in which regions, spanning graphs and cycles reach a connectivity encoding.

use super::formula::Formula;
use crate::problem::{Bond, Bonds, Cycle, Edge, Lit, Region, made};

/// A graph whose vertices and links are switched by literals, which may be constants and may repeat.
///
/// An encoding must allow exactly the assignments in which every present vertex is joined to the root
/// by links that are on. Other clauses ensure that exactly one vertex is the root, that it is present,
/// and that a link is on only between present vertices.
#[non_exhaustive]
pub struct Network {
    /// For each vertex, whether it is present.
    pub present: Vec<Lit>,
    /// For each vertex, whether it is the root.
    pub root: Vec<Lit>,
    /// The links. Two may join the same vertices.
    pub links: Vec<Link>,
    /// Whether other clauses give each present vertex two links, which an encoding may exploit.
    pub is_cycle: bool,
}

/// An undirected link of a [`Network`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Link {
    /// The two vertices, which differ.
    pub ends: [usize; 2],
    /// Whether the link is on.
    pub on: Lit,
}

impl Network {
    /// The root is the first vertex that is present.
    pub(super) fn of_region(region: &Region, formula: &mut Formula) -> Network {
        let present: Vec<Lit> = region.members.iter().map(|&choice| made(choice)).collect();
        let root = first_of(&present, formula);
        let ends = region.pairs.iter().map(|pair| pair.map(|end| end as usize));
        let links = ends.map(|ends| Link { ends, on: formula.and(ends.map(|end| present[end])) }).collect();
        Network { present, root, links, is_cycle: false }
    }

    /// The root is the first vertex.
    pub(super) fn of_spanning(graph: &Bonds) -> Network {
        let link = |bond: &Bond| Link { ends: bond.ends.map(|end| end as usize), on: bond.on };
        let mut root = vec![Formula::FALSE; graph.vertices];
        root[0] = Formula::TRUE;
        let present = vec![Formula::TRUE; graph.vertices];
        Network { present, root, links: graph.bonds.iter().map(link).collect(), is_cycle: false }
    }

    /// The root is a required vertex with the fewest edges, or else the first that is present.
    pub(super) fn of_cycle(cycle: &Cycle, formula: &mut Formula) -> Network {
        let link = |edge: &Edge| Link { ends: edge.ends.map(|end| end as usize), on: made(edge.choice) };
        let links: Vec<Link> = cycle.edges.iter().map(link).collect();
        let (incidence, vertices) = (cycle.incidence(), 0..cycle.required.len());
        let is_present = |vertex: usize| match cycle.required[vertex] {
            true => Formula::TRUE,
            false => formula.or(incidence[vertex].iter().map(|&edge| links[edge as usize].on)),
        };
        let present: Vec<Lit> = vertices.clone().map(is_present).collect();
        let first = vertices.clone().filter(|&v| cycle.required[v]).min_by_key(|&v| incidence[v].len());
        let root = match first {
            Some(first) => {
                vertices.map(|v| if v == first { Formula::TRUE } else { Formula::FALSE }).collect()
            }
            None => first_of(&present, formula),
        };
        Network { present, root, links, is_cycle: true }
    }

    /// A literal which says that the vertices have two sides, with no link between them, and that one is present on
    /// the side away from the root.
    pub(super) fn parting(&self, formula: &mut Formula) -> Lit {
        let is_away: Vec<Lit> = self.present.iter().map(|_| formula.variable()).collect();
        for ((&away, &present), &root) in is_away.iter().zip(&self.present).zip(&self.root) {
            formula.clause([!away, present]);
            formula.clause([!away, !root]);
        }
        for &Link { ends: [u, v], on } in &self.links {
            formula.clause([!on, !is_away[u], is_away[v]]);
            formula.clause([!on, is_away[u], !is_away[v]]);
        }
        formula.or(is_away)
    }
}

/// For each literal, that it is the first to hold.
fn first_of(lits: &[Lit], formula: &mut Formula) -> Vec<Lit> {
    let (mut earlier, mut is_first) = (Formula::FALSE, Vec::new());
    for &lit in lits {
        is_first.push(formula.and([lit, !earlier]));
        earlier = formula.or([earlier, lit]);
    }
    is_first
}
