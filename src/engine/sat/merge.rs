//! Joining the loops of a model by edge swaps, which saves most rounds of lazy cuts on a large board.
//!
//! If a-b lies on one loop and c-d on another, and a-c and b-d are edges too, then exchanging the first
//! pair for the second keeps every degree and makes one loop of the two.

use crate::classes::Classes;
use crate::problem::{Constraint, Cycle, Problem};

/// Swaps only edges whose choices occur nowhere else, so every other constraint still holds.
pub fn join_loops(problem: &Problem, values: &mut [bool]) {
    let mut mentions = vec![0u32; problem.len()];
    problem
        .constraints
        .iter()
        .flat_map(Constraint::choices)
        .for_each(|choice| mentions[choice as usize] += 1);
    for constraint in &problem.constraints {
        if let Constraint::Cycle(cycle) = constraint {
            join(cycle, values, &mentions);
        }
    }
}

fn join(cycle: &Cycle, values: &mut [bool], mentions: &[u32]) {
    let incidence = cycle.incidence();
    let mut loops = Classes::new(cycle.required.len());
    cycle.chosen(values).for_each(|edge| _ = loops.join(edge.ends[0], edge.ends[1]));
    // The free edges at a vertex, as their choice and their other end.
    let free_at = |vertex: u32| {
        let edges = incidence[vertex as usize].iter().map(|&edge| &cycle.edges[edge as usize]);
        edges
            .filter(|edge| mentions[edge.choice as usize] == 1)
            .map(move |edge| (edge.choice as usize, edge.other(vertex)))
    };
    let mut progress = true;
    while std::mem::take(&mut progress) {
        for bridge in cycle.edges.iter().filter(|edge| mentions[edge.choice as usize] == 1) {
            let [a, c] = bridge.ends;
            if loops.least(a) == loops.least(c) {
                continue;
            }
            let chosen_at = |vertex| free_at(vertex).filter(|&(choice, _)| values[choice]);
            let swap = chosen_at(a).find_map(|(ab, b)| {
                chosen_at(c).find_map(|(cd, d)| Some([ab, cd, free_at(d).find(|&(_, end)| end == b)?.0]))
            });
            if let Some(swap) = swap {
                swap.into_iter().chain([bridge.choice as usize]).for_each(|choice| values[choice] ^= true);
                progress = loops.join(a, c);
            }
        }
    }
}
