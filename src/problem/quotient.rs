//! Folding the graph of a Hamiltonian cycle, where that is exact.
//!
//! Let a symmetry of order 2 or 4 move every vertex and every edge through a full orbit. Then the
//! cycles that it leaves unchanged are the lifts of Hamiltonian cycles of the folded graph. Walking
//! once around a folded cycle ends at some power of the symmetry applied to the start, and the lift
//! is a single cycle exactly when that power is odd. Each edge adds its own share to the power (its
//! *voltage*, in Gross and Tucker's word), so the condition is one parity constraint.

use itertools::Itertools;

use super::choice::{Choice, made};
use super::constraint::Constraint;
use super::graph::{Cycle, Edge};

/// The constraints on the folded choices, or `None` where the argument above does not hold.
pub fn fold_cycle(cycle: &Cycle, generator: &[Choice], orbit_of: &[Choice]) -> Option<Vec<Constraint>> {
    if !cycle.required.iter().all(|&required| required) {
        return None;
    }
    let vertex_image = vertex_images(cycle, generator)?;
    let order = orbit(&vertex_image, 0).count();
    let is_full = |permutation: &[u32], start| orbit(permutation, start).count() == order;
    let moves_freely = (0..vertex_image.len() as u32).all(|vertex| is_full(&vertex_image, vertex))
        && cycle.edges.iter().all(|edge| is_full(generator, edge.choice));
    if !(matches!(order, 2 | 4) && moves_freely && vertex_image.len() >= 3 * order) {
        return None;
    }

    // Each vertex as its folded vertex and the power that carries the orbit's first member to it.
    let mut places = vec![None; vertex_image.len()];
    let mut vertices = 0;
    for first in 0..places.len() {
        if places[first].is_none() {
            for (power, vertex) in orbit(&vertex_image, first as u32).enumerate() {
                places[vertex as usize] = Some((vertices, power));
            }
            vertices += 1;
        }
    }

    let (mut constraints, mut edges, mut odd) = (Vec::new(), Vec::new(), Vec::new());
    for edge in cycle.edges.iter().unique_by(|edge| orbit_of[edge.choice as usize]) {
        let choice = orbit_of[edge.choice as usize];
        let ((u, u_power), (v, v_power)) = (places[edge.ends[0] as usize]?, places[edge.ends[1] as usize]?);
        if u == v {
            constraints.push(Constraint::Clause(vec![!made(choice)]));
        } else {
            edges.push(Edge { ends: [u, v], choice });
            if (u_power + v_power) % 2 == 1 {
                odd.push(choice);
            }
        }
    }
    constraints.push(Constraint::Odd(odd));
    constraints.push(Constraint::Cycle(Cycle { required: vec![true; vertices as usize], edges }));
    Some(constraints)
}

fn orbit(permutation: &[u32], start: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(start), move |&at| {
        Some(permutation[at as usize]).filter(|&next| next != start)
    })
}

/// The automorphism of the graph that permutes its edges as `generator` does, if there is just one.
fn vertex_images(cycle: &Cycle, generator: &[Choice]) -> Option<Vec<u32>> {
    let mut edge_of = vec![None; generator.len()];
    for edge in &cycle.edges {
        if edge_of.get_mut(edge.choice as usize)?.replace(edge).is_some() {
            return None;
        }
    }
    let image = |&index: &u32| edge_of[generator[cycle.edges[index as usize].choice as usize] as usize];
    let common_end = |edges: &[u32]| {
        let images: Vec<&Edge> = edges.iter().map(image).collect::<Option<_>>()?;
        let is_common = |end: &u32| images.iter().all(|edge| edge.ends.contains(end));
        images.first()?.ends.into_iter().filter(is_common).exactly_one().ok()
    };
    let images: Vec<u32> = cycle.incidence().iter().map(common_end).collect::<Option<_>>()?;
    images.iter().all_unique().then_some(images)
}
