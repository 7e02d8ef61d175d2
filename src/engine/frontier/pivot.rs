//! Sorting a step's moves by one field of the key, the *pivot*, so that a state tries only some of them.

use itertools::Itertools;

use super::key::Field;
use super::memory::{Border, Graph, Slot};
use super::step::Move;

/// The indices of the moves that may apply when the pivot is 0, another's name, and its own name.
type Candidates = [Vec<usize>; 3];

/// Picks the flag or leaving vertex that best tells which moves can apply.
pub fn sort<const K: usize>(
    moves: &[Move<K>],
    flags: &[Slot],
    graphs: &[Box<dyn Graph + '_>],
    borders: &[Border],
) -> (Slot, [Vec<Move<K>>; 3]) {
    let mut pivots: Vec<(Slot, Candidates)> = Vec::new();
    for (index, (graph, border)) in graphs.iter().zip(borders).enumerate() {
        for &vertex in &border.leaving {
            if let Some(allowed) = graph.last_edges(vertex, border) {
                pivots.push((
                    vertex.slot,
                    allowed.map(|degrees| with_degree(moves, index, vertex.slot, degrees)),
                ));
            }
        }
    }
    for &flag in flags {
        pivots.push((flag, [with_flag(moves, flag, 0), Vec::new(), with_flag(moves, flag, 1)]));
    }
    // An empty field always reads 0.
    let no_pivot =
        (Slot { field: Field::default(), name: 1 }, [(0..moves.len()).collect(), Vec::new(), Vec::new()]);
    let tried = |[zero, other, own]: &Candidates| zero.len() + other.len().max(own.len());
    let (pivot, candidates) =
        pivots.into_iter().min_by_key(|(_, candidates)| tried(candidates)).unwrap_or(no_pivot);
    (pivot, candidates.map(|indices| indices.into_iter().map(|index| moves[index].clone()).collect()))
}

fn with_flag<const K: usize>(moves: &[Move<K>], flag: Slot, value: u64) -> Vec<usize> {
    moves.iter().positions(|one| one.care.get(flag.field) == 0 || one.want.get(flag.field) == value).collect()
}

fn with_degree<const K: usize>(moves: &[Move<K>], graph: usize, slot: Slot, degrees: &[usize]) -> Vec<usize> {
    let degree =
        |one: &Move<K>| one.joins[graph].iter().flatten().filter(|end| end.name == slot.name).count();
    moves.iter().positions(|one| degrees.contains(&degree(one))).collect()
}
