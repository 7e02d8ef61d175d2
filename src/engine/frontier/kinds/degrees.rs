//! What the degrees alone say of the moves of a cycle, before any path is followed.
//!
//! A full vertex takes no more edges. And, looking ahead, a required vertex can get its missing edges only from
//! neighbours that are not full. A state's slots are read once into bits, on which each move is then tried.

use crate::engine::frontier::key::Key;
use crate::engine::frontier::memory::{Border, Coding, Slot};

/// The slots that matter to one step. Each stands for a bit.
#[derive(PartialEq)]
pub struct Degrees<const K: usize> {
    slots: Vec<Slot>,
    needs: Vec<Need>,
    /// A cycle that has closed has cleared its slots, and needs nothing.
    finished: Key<K>,
}

#[derive(PartialEq)]
struct Need {
    own: u64,
    neighbours: u64,
    safe_edges: u32,
}

/// The slots that have at least one edge, and those that have two. A move has the edges that it adds.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Edges {
    one: u64,
    two: u64,
}

impl<const K: usize> Degrees<K> {
    pub fn new(borders: &[Border]) -> Self {
        let mut degrees = Degrees { slots: Vec::new(), needs: Vec::new(), finished: Key::ZERO };
        for border in borders {
            degrees.finished.fill(border.finished);
            for needy in &border.needy {
                let neighbours = needy.neighbours.iter().fold(0, |all, &slot| all | degrees.bit(slot));
                // Parallel edges, and any for which no bit is left, are taken to be safe.
                let (own, safe_edges) = (degrees.bit(needy.slot), needy.edges - u64::count_ones(neighbours));
                degrees.needs.extend((own != 0).then_some(Need { own, neighbours, safe_edges }));
            }
        }
        degrees
    }

    /// 0 if the word is full.
    fn bit(&mut self, slot: Slot) -> u64 {
        let place = self.slots.iter().position(|&other| other == slot).unwrap_or(self.slots.len());
        if place == self.slots.len() && place < u64::BITS as usize {
            self.slots.push(slot);
        }
        1u64.unbounded_shl(place as u32)
    }

    /// Of a move, from its joins in each graph.
    pub fn added_by(&mut self, joins: &[Vec<[Slot; 2]>], borders: &[Border]) -> Edges {
        let of_cycles = joins.iter().zip(borders).filter(|(_, border)| border.coding == Coding::Mates);
        let mut added = Edges::default();
        for &end in of_cycles.flat_map(|(joins, _)| joins.iter().flatten()) {
            let bit = self.bit(end);
            added = added.and(Edges { one: bit, two: 0 });
        }
        added
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    #[inline(always)]
    pub fn read(&self, key: &Key<K>) -> Edges {
        let mut edges = Edges::default();
        for slot in self.slots.iter().rev() {
            let mate = key.get(slot.field);
            edges.one = 2 * edges.one + u64::from(mate != 0);
            edges.two = 2 * edges.two + u64::from(mate == slot.name);
        }
        edges
    }

    /// Whether every required vertex may still get its edges, once the state's have come to these.
    #[inline(always)]
    pub fn leave_hope(&self, key: &Key<K>, edges: Edges) -> bool {
        let mut has_hope = true;
        for &Need { own, neighbours, safe_edges } in &self.needs {
            let held = (edges.one & own).count_ones() + (edges.two & own).count_ones();
            has_hope &= held + safe_edges + (neighbours & !edges.two).count_ones() >= 2;
        }
        has_hope | (*key & self.finished != Key::ZERO)
    }
}

impl Edges {
    #[inline(always)]
    pub fn has_room_for(self, added: Edges) -> bool {
        self.two & added.one | self.one & added.two == 0
    }

    #[inline(always)]
    pub fn and(self, added: Edges) -> Edges {
        Edges { one: self.one | added.one, two: self.two | added.two | self.one & added.one }
    }
}
