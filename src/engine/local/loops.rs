//! Joining loops by edge swaps. That makes a tour of a factor, and saves `sat` most rounds of lazy cuts.
//!
//! If a-b lies on one loop and c-d on another, and a-c and b-d are edges too, then exchanging the first
//! pair for the second keeps every degree and makes one loop of the two.

use itertools::Itertools;

use crate::base::{Lists, UnionFind};
use crate::problem::{Choice, Constraint, Cycle, Edge, Problem};

/// Makes only swaps after which every other constraint still holds. Returns whether each graph is then in one piece.
pub fn join_loops(problem: &Problem, values: &mut [bool]) -> bool {
    let (others, binding): (Vec<_>, Vec<_>) =
        problem.constraints.iter().partition(|own| may_survive_a_swap(own));
    let mut bonds = vec![0u32; problem.len()];
    for choice in binding.iter().flat_map(|constraint| constraint.choices()) {
        bonds[choice as usize] += 1;
    }
    let mentions =
        (0..).zip(&others).flat_map(|(index, other)| other.choices().into_iter().map(move |c| (c, index)));
    let others_of = Lists::grouped(problem.len(), mentions);
    let mut is_joined = true;
    for constraint in binding {
        if let Constraint::Cycle(cycle) = constraint {
            let (incidence, bonds, others, others_of) = (cycle.incidence(), &bonds, &others, &others_of);
            is_joined &= Swapper { cycle, incidence, bonds, others, others_of }.join(values);
        }
    }
    is_joined
}

/// A swap keeps the number of edges, and every degree. So a sum often holds after it, as do the clauses and
/// exclusions that tell whether a vertex is visited.
fn may_survive_a_swap(constraint: &Constraint) -> bool {
    match constraint {
        Constraint::Clause(lits) => lits.len() > 1,
        Constraint::AtMostOne(_) | Constraint::Sum(_) | Constraint::Between(_) => true,
        _ => false,
    }
}

struct Swapper<'a> {
    cycle: &'a Cycle,
    incidence: Lists<u32>,
    /// For each choice, how often the constraints name it that would not survive.
    bonds: &'a [u32],
    /// The other constraints, and for each choice those that name it.
    others: &'a [&'a Constraint],
    others_of: &'a Lists<u32>,
}

impl Swapper<'_> {
    fn join(&self, values: &mut [bool]) -> bool {
        let mut loops = UnionFind::new(self.cycle.required.len());
        for edge in self.cycle.chosen(values) {
            loops.join(edge.ends[0], edge.ends[1]);
        }
        // One swap can make another possible, so go round until none is.
        let mut has_swapped = true;
        while has_swapped {
            has_swapped = false;
            for bridge in self.cycle.edges.iter().filter(|edge| self.is_free(edge)) {
                let [a, c] = bridge.ends;
                if loops.least(a) != loops.least(c)
                    && let Some(swap) = self.swap_across(bridge, values)
                    && self.try_swap(swap, values)
                {
                    loops.join(a, c);
                    has_swapped = true;
                }
            }
        }
        loops.numbered().1 == 1
    }

    /// The four choices to flip, so that the edge a-c between two loops joins them.
    fn swap_across(&self, ac: &Edge, values: &[bool]) -> Option<[Choice; 4]> {
        let [a, c] = ac.ends;
        let chosen_at = |vertex| self.free_edges(vertex).filter(|edge| values[edge.choice as usize]);
        for ab in chosen_at(a) {
            for cd in chosen_at(c) {
                let (b, d) = (ab.other(a), cd.other(c));
                if let Some(bd) = self.free_edges(d).find(|edge| edge.other(d) == b) {
                    return Some([ab, cd, ac, bd].map(|edge| edge.choice));
                }
            }
        }
        None
    }

    /// Flips the choices, unless that breaks another constraint.
    fn try_swap(&self, swap: [Choice; 4], values: &mut [bool]) -> bool {
        let flip = |values: &mut [bool]| {
            for choice in swap {
                values[choice as usize] ^= true;
            }
        };
        flip(values);
        let concerned = swap.iter().flat_map(|&choice| &self.others_of[choice as usize]);
        let is_allowed = concerned.unique().all(|&other| self.others[other as usize].holds(values));
        if !is_allowed {
            flip(values);
        }
        is_allowed
    }

    fn is_free(&self, edge: &Edge) -> bool {
        self.bonds[edge.choice as usize] == 1
    }

    fn free_edges(&self, vertex: u32) -> impl Iterator<Item = &Edge> {
        let edges = self.incidence[vertex as usize].iter().map(|&edge| &self.cycle.edges[edge as usize]);
        edges.filter(|edge| self.is_free(edge))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_triangles_become_a_hexagon_unless_another_constraint_binds_the_rungs() {
        let prism = [[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [5, 3], [0, 3], [1, 4], [2, 5]];
        let mut problem = Problem::new();
        let edges = prism.map(|ends| (problem.choice([]), ends));
        problem.cycle(edges, 0..6);
        let triangles = problem.choices().map(|edge| edge < 6).collect::<Vec<_>>();

        let mut values = triangles.clone();
        join_loops(&problem, &mut values);
        assert!(!problem.is_solved_by(&triangles) && problem.is_solved_by(&values));

        problem.at_most_one(6..9);
        values = triangles.clone();
        join_loops(&problem, &mut values);
        assert_eq!(values, triangles);
    }
}
