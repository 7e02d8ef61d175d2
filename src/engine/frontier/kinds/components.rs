//! A graph that is cut into components: what a sweep remembers for it. `parting` has the steps.
//!
//! The bonds that are sure to be on are contracted first, so a vertex may stand for several.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::base::Lists;
use crate::engine::frontier::memory::{
    Coding, Counter, Graph, Join, Load, Memories, Merges, Moment, Note, Parts, Window,
};
use crate::problem::{Bonds, Choice, Components, Likeness};

struct Contracted<'a> {
    rules: &'a Components,
    graph: Bonds,
    incidence: Lists<usize>,
    loads: Vec<Load>,
    /// The vertices of each group that is left, those that lie together first.
    groups: Vec<Vec<u32>>,
    together: usize,
    /// The index of the counter of merges, and its greatest total.
    counter: Option<(usize, u32)>,
}

/// With digits, the merges and the number that those spell add up to the vertices.
struct MergeCounter<'a> {
    digits: &'a [Choice],
    range: RangeInclusive<u32>,
}

/// The values that are fixed must have been propagated, which vouches for each vertex that has no open bond.
pub fn remember<'a>(rules: &'a Components, memories: &mut Memories<'a>) {
    assert!(rules.likeness == Likeness::Nothing, "like components are swept case by case");
    let value = |cut: Choice| (!memories.may_be_made(cut)).then_some(false);
    let graph = rules.graph.under(value);
    let (vertex_of, _) = rules.graph.parts(|on| value(on.vidx32()).is_some());
    let contracted =
        |group: &Vec<u32>| group.iter().map(|&vertex| vertex_of[vertex as usize]).unique().collect_vec();
    let mut groups = rules.together.iter().map(contracted).filter(|group| group.len() > 1).collect_vec();
    let together = groups.len();
    groups.extend(rules.apart.iter().map(contracted));

    let mut loads = vec![Load::default(); graph.vertices];
    for &vertex in &vertex_of {
        loads[vertex as usize].size += 1;
    }
    for (bit, group) in (0..).zip(&groups) {
        for &vertex in group {
            loads[vertex as usize].groups |= 1u32.unbounded_shl(bit);
        }
    }
    let counter = MergeCounter::new(rules, graph.vertices as u32).map(|counter| {
        let most = *counter.range.end();
        memories.add_counter(counter);
        (memories.counters.len() - 1, most)
    });
    let switches = graph.switches();
    memories.add_graph(Contracted {
        rules,
        incidence: graph.incidence(),
        graph,
        loads,
        groups,
        together,
        counter,
    });
    for (vertex, choices) in (0..).zip(switches.iter()) {
        memories.add_vertex(vertex, choices.iter().copied(), None);
    }
}

impl Contracted<'_> {
    fn sizes(&self) -> Option<RangeInclusive<u32>> {
        (!self.rules.has_any_sizes()).then(|| self.rules.sizes.clone())
    }
}

impl Graph for Contracted<'_> {
    fn coding(&self) -> Coding {
        Coding::Parts
    }

    fn joins(&self, _step_of: &[u32]) -> Vec<Join> {
        self.graph.bonds.iter().map(|bond| (bond.on, bond.ends)).collect()
    }

    fn notes(&self, slots: usize) -> Option<Vec<u32>> {
        let bits = |number: usize| u32::try_from(1u64.checked_shl(number as u32)? - 1).ok();
        let size = self.sizes().map_or(0, |sizes| *sizes.end());
        let groups = bits(self.groups.len())?;
        (0..slots)
            .map(|slot| Some([size, groups, bits(slot)?]))
            .collect::<Option<Vec<_>>>()
            .map(Vec::into_flattened)
    }

    fn parts(&self, now: &Moment) -> Option<Parts> {
        let slot = |vertex: u32| now.live.iter().find(|live| live.0 == vertex).map(|live| live.1);
        let mut bonds = Vec::new();
        let mut pending = 0;
        for &bond in now.live.iter().flat_map(|live| &self.incidence[live.0 as usize]).unique() {
            let bond = self.graph.bonds[bond];
            let [Some(a), Some(b)] = bond.ends.map(slot) else { continue };
            let step = now.step_of[bond.on.vidx()];
            if step == now.step {
                bonds.push([a, b]);
            } else if step > now.step {
                pending |= 1 << (a.name - 1) | 1 << (b.name - 1);
            }
        }
        let entering = now.live.iter().filter(|live| (now.entry)(live.0) == Some(now.step));
        let is_unfinished =
            |group: &Vec<u32>| group.iter().any(|&vertex| (now.entry)(vertex) > Some(now.step));
        let merges = self.counter.map(|(counter, most)| Merges {
            field: now.counters[counter],
            most,
            entered: self.graph.vertices as u32 - now.to_come,
            is_all: now.to_come == 0,
            most_parts: self.rules.digits.is_empty().then_some(*self.rules.number.end()),
        });
        let notes = now.notes.iter().tuples().map(|(&size, &groups, &foes)| Note { size, groups, foes });
        Some(Parts {
            notes: notes.collect(),
            sizes: self.sizes(),
            apart: u32::MAX.unbounded_shl(self.together as u32),
            unfinished: self.groups[..self.together]
                .iter()
                .positions(is_unfinished)
                .map(|bit| 1 << bit)
                .sum(),
            merges,
            entering: entering.map(|&(vertex, slot)| (slot, self.loads[vertex as usize])).collect(),
            bonds,
            pending,
        })
    }
}

impl<'a> MergeCounter<'a> {
    /// `None` if the number goes without saying.
    fn new(rules: &'a Components, vertices: u32) -> Option<Self> {
        let is_free = rules.number == rules.numbers_for(rules.vertices());
        let range = if rules.digits.is_empty() {
            vertices.saturating_sub(*rules.number.end())..=vertices - rules.number.start()
        } else {
            assert!(is_free, "a number that is graded is any");
            vertices..=vertices
        };
        (!is_free || !rules.digits.is_empty()).then_some(MergeCounter { digits: &rules.digits, range })
    }
}

impl Counter for MergeCounter<'_> {
    fn range(&self) -> RangeInclusive<u32> {
        self.range.clone()
    }

    fn gain(&self, made: &[Choice]) -> u32 {
        self.digits.iter().positions(|digit| made.contains(digit)).map(|bit| 1 << bit).sum()
    }

    fn windows(&self, _step_of: &[u32], steps: usize) -> Vec<Window> {
        vec![Window { floor: 0, ceiling: *self.range.end(), safe: 0 }; steps]
    }

    fn local_choices(&self) -> &[Choice] {
        &[]
    }
}
