//! Lazy connectivity: clauses that rule out a model which falls apart or closes a forbidden cycle, and no solution.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::problem::{Bonds, Constraint, Cycle, Lit, Problem, Region, made};

/// Empty if the model meets every constraint on a graph.
pub fn cuts(problem: &Problem, values: &[bool]) -> Vec<Vec<Lit>> {
    let cuts = problem.constraints.iter().flat_map(|constraint| match constraint {
        Constraint::Cycle(cycle) => cycle_cuts(cycle, values),
        Constraint::Connected(region) => region_cuts(region, values),
        Constraint::Spanning(graph) => spanning_cuts(graph, values),
        Constraint::Acyclic(graph) => forest_cuts(graph, values),
        _ => Vec::new(),
    });
    cuts.map(|cut| cut.into_iter().sorted().dedup().collect()).collect()
}

/// If the cycle enters a set of vertices and has business outside it, an edge leaves the set. The clause
/// asks for one edge, never two: after folding, one choice may stand for both.
fn cycle_cuts(cycle: &Cycle, values: &[bool]) -> Vec<Vec<Lit>> {
    if cycle.is_one_loop(values) {
        return Vec::new();
    }
    let loops = cycle.loops(values);
    if loops.len() < 2 {
        return Vec::new();
    }
    let loop_of = part_of(&loops, cycle.required.len());
    let (mut cuts, mut witnesses) = (vec![Vec::new(); loops.len()], vec![None; loops.len()]);
    for edge in &cycle.edges {
        match edge.ends.map(|end| loop_of[end as usize]) {
            [Some(inside), _] if values[edge.choice as usize] => witnesses[inside] = Some(!made(edge.choice)),
            [a, b] if a != b => {
                for side in [a, b].into_iter().flatten() {
                    cuts[side].push(made(edge.choice));
                }
            }
            _ => {}
        }
    }
    let required_in = |vertices: &[u32]| vertices.iter().filter(|&&v| cycle.required[v as usize]).count();
    let required: usize = loops.iter().map(|vertices| required_in(vertices)).sum();
    let mut clauses = Vec::new();
    for (index, (vertices, mut cut)) in loops.iter().zip(cuts).enumerate() {
        let inside = required_in(vertices);
        // Where no required vertex shows that the cycle is inside, or outside, an edge of the model does.
        if inside == 0 {
            cut.extend(witnesses[index]);
        }
        if required == 0 {
            cut.extend(witnesses[(index + 1) % loops.len()]);
        }
        if inside < required || required == 0 {
            clauses.push(cut);
        }
    }
    clauses
}

/// If a vertex of this part and one of the largest are both chosen, so is a neighbour of this part.
fn region_cuts(region: &Region, values: &[bool]) -> Vec<Vec<Lit>> {
    let mut parts = region.parts(|choice| values[choice as usize]);
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let member = |vertex: u32| made(region.members[vertex as usize]);
    let Some((largest, strays)) = parts.split_first() else { return Vec::new() };
    let stray_of = part_of(strays, region.members.len());
    let mut cuts = strays.iter().map(|part| vec![!member(part[0]), !member(largest[0])]).collect_vec();
    for (inside, outside) in region.pairs.iter().flat_map(|&[u, v]| [(u, v), (v, u)]) {
        if let (Some(stray), None) = (stray_of[inside as usize], stray_of[outside as usize]) {
            cuts[stray].push(member(outside));
        }
    }
    cuts
}

/// Some bond that leaves each part is on.
fn spanning_cuts(graph: &Bonds, values: &[bool]) -> Vec<Vec<Lit>> {
    let (part_of, parts) = graph.parts(|on| values[on.vidx()] == on.is_pos());
    if parts == 1 {
        return Vec::new();
    }
    let mut cuts = vec![Vec::new(); parts];
    for bond in &graph.bonds {
        let [a, b] = bond.ends.map(|end| part_of[end as usize] as usize);
        if a != b {
            cuts[a].push(bond.on);
            cuts[b].push(bond.on);
        }
    }
    cuts
}

/// Some bond of each cycle is off. Each bond that a breadth-first forest leaves out closes one.
fn forest_cuts(graph: &Bonds, values: &[bool]) -> Vec<Vec<Lit>> {
    let incidence = graph.incidence();
    let is_on = |&edge: &usize| values[graph.bonds[edge].on.vidx()];
    let across = |edge: usize, end: u32| graph.bonds[edge].ends[0] ^ graph.bonds[edge].ends[1] ^ end;
    let mut depth = vec![0; graph.vertices];
    let mut way_up = vec![usize::MAX; graph.vertices];
    for root in 0..graph.vertices as u32 {
        let mut queue = VecDeque::from([root]);
        depth[root as usize] = depth[root as usize].max(1);
        while let Some(vertex) = queue.pop_front() {
            for edge in incidence[vertex as usize].iter().copied().filter(is_on) {
                let next = across(edge, vertex);
                if depth[next as usize] == 0 {
                    depth[next as usize] = depth[vertex as usize] + 1;
                    way_up[next as usize] = edge;
                    queue.push_back(next);
                }
            }
        }
    }
    let is_left_out = |&edge: &usize| graph.bonds[edge].ends.iter().all(|&end| way_up[end as usize] != edge);
    let cut = |closing: usize| {
        let mut ends = graph.bonds[closing].ends;
        let mut cut = vec![!graph.bonds[closing].on];
        while ends[0] != ends[1] {
            ends.sort_by_key(|&end| depth[end as usize]);
            let edge = way_up[ends[1] as usize];
            cut.push(!graph.bonds[edge].on);
            ends[1] = across(edge, ends[1]);
        }
        cut
    };
    (0..graph.bonds.len()).filter(is_on).filter(is_left_out).map(cut).collect()
}

fn part_of(parts: &[Vec<u32>], vertices: usize) -> Vec<Option<usize>> {
    let mut part_of = vec![None; vertices];
    for (index, part) in parts.iter().enumerate() {
        for &vertex in part {
            part_of[vertex as usize] = Some(index);
        }
    }
    part_of
}
