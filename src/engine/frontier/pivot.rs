//! Sorting a step's moves by one field of the key, the *pivot*, so that a state tries only some of them.

use itertools::Itertools;

use super::key::Field;
use super::memory::{Border, Graph, Slot};
use super::step::Move;

#[derive(Clone, Copy)]
enum Pivot {
    Flag(Slot),
    /// With the numbers of edges that it may get, as in [`Graph::last_edges`].
    Leaving {
        slot: Slot,
        graph: usize,
        degrees: [&'static [usize]; 3],
    },
    None,
}

impl Pivot {
    fn slot(self) -> Slot {
        match self {
            Pivot::Flag(slot) | Pivot::Leaving { slot, .. } => slot,
            // An empty field always reads 0.
            Pivot::None => Slot { field: Field::default(), name: 1 },
        }
    }

    /// Whether the move may apply when the pivot is 0, another's name, and its own name.
    fn allows<const K: usize>(self, one: &Move<K>) -> [bool; 3] {
        match self {
            Pivot::Flag(Slot { field, .. }) => {
                let suits = |value| one.care.get(field) == 0 || one.want.get(field) == value;
                [suits(0), false, suits(1)]
            }
            Pivot::Leaving { slot, graph, degrees } => {
                let degree = one.joins[graph].iter().flatten().filter(|end| end.name == slot.name).count();
                degrees.map(|allowed| allowed.contains(&degree))
            }
            Pivot::None => [true, false, false],
        }
    }

    fn class_sizes<const K: usize>(self, moves: &[Move<K>]) -> [usize; 3] {
        let mut sizes = [0; 3];
        for one in moves {
            for (size, is_allowed) in sizes.iter_mut().zip(self.allows(one)) {
                *size += usize::from(is_allowed);
            }
        }
        sizes
    }
}

/// Picks the flag or leaving vertex that best tells which moves can apply.
pub fn sort<const K: usize>(
    moves: Vec<Move<K>>,
    flags: &[Slot],
    graphs: &[Box<dyn Graph + '_>],
    borders: &[Border],
) -> (Slot, [Vec<Move<K>>; 3]) {
    let leaving = graphs.iter().zip(borders).enumerate().flat_map(|(graph, (rules, border))| {
        border.leaving.iter().filter_map(move |&vertex| {
            Some(Pivot::Leaving { slot: vertex.slot, graph, degrees: rules.last_edges(vertex, border)? })
        })
    });
    let pivots = leaving.chain(flags.iter().copied().map(Pivot::Flag));
    let (pivot, sizes) = pivots
        .map(|pivot| (pivot, pivot.class_sizes(&moves)))
        .min_by_key(|&(_, [zero, other, own])| zero + other.max(own))
        .unwrap_or((Pivot::None, [moves.len(), 0, 0]));
    let mut sorted = sizes.map(Vec::with_capacity);
    for one in moves {
        let classes = pivot.allows(&one).into_iter().positions(|is_allowed| is_allowed);
        for (class, copy) in classes.clone().zip(std::iter::repeat_n(one, classes.count())) {
            sorted[class].push(copy);
        }
    }
    (pivot.slot(), sorted)
}
