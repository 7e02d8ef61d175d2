//! Following the frontier of one graph from step to step.

use itertools::Itertools;

use super::key::Field;
use super::layout::{Layout, Slots};
use super::memory::{Border, Coding, Moment, Needy, Parts, Shape, Slot, Vertex};
use crate::base::Lists;
use crate::problem::{Choice, Lit};

/// The two edges that a vertex of a cycle has.
const FULL: usize = 2;
const MOST_EDGES_TO_WATCH: usize = 16;

pub struct Borders<'a> {
    layout: &'a Layout<'a>,
    graph: usize,
    /// The memory of each vertex that has one.
    memory_of: Vec<Option<usize>>,
    /// For each literal, the pairs of vertices that it joins.
    pairs: Lists<[u32; 2]>,
    /// For each vertex, the step and the other end of each of its edges.
    edges: Lists<(u32, u32)>,
    /// The step by which every required vertex has been reached.
    all_reached: u32,
    /// The steps in which the vertices enter, in order.
    entries: Vec<u32>,
    /// The vertices on the frontier, in the order of their slots.
    live: Vec<Live>,
}

#[derive(Clone, Copy)]
struct Live {
    number: u32,
    memory: usize,
    vertex: Vertex,
    /// The steps of its last two choices, the later first, or 0 where it has fewer.
    last_steps: [u32; 2],
}

impl<'a> Borders<'a> {
    pub fn starting_at(step: u32, layout: &'a Layout<'a>, graph: usize) -> Self {
        let (rules, mut memory_of, mut all_reached) = (&layout.memories.graphs[graph], Vec::new(), 0);
        for (index, memory) in layout.memories.all.iter().enumerate() {
            if let Shape::Slot { graph: own, vertex } = memory.shape
                && own == graph
            {
                memory_of.resize(memory_of.len().max(vertex as usize + 1), None);
                memory_of[vertex as usize] = Some(index);
                if rules.is_required(vertex) {
                    all_reached = layout.lifetimes[index].first.max(all_reached);
                }
            }
        }
        // A vertex with no slot is never present.
        let has_slot = |&vertex: &u32| memory_of.get(vertex as usize).is_some_and(Option::is_some);
        let mut joins = rules.joins(&layout.step_of);
        joins.retain(|(lit, pair)| pair.iter().all(has_slot) && layout.memories.may_be_made(lit.vidx32()));
        let pairs = joins.iter().map(|&(lit, pair)| (lit.lidx() as u32, pair));
        let edges = joins
            .iter()
            .flat_map(|&(lit, [u, v])| [[u, v], [v, u]].map(|[u, v]| (u, (layout.step_of[lit.vidx()], v))));
        let pairs = Lists::grouped(2 * layout.problem.len(), pairs);
        let edges = Lists::grouped(memory_of.len(), edges);
        let entries = memory_of
            .iter()
            .flatten()
            .map(|&memory| layout.lifetimes[memory].first)
            .sorted_unstable()
            .collect();
        let mut borders =
            Borders { layout, graph, memory_of, pairs, edges, all_reached, entries, live: Vec::new() };
        borders.admit(layout.open_before(step));
        borders
    }

    /// Puts those of the memories that are this graph's on the frontier.
    fn admit(&mut self, memories: impl Iterator<Item = usize>) {
        for memory in memories {
            if let Shape::Slot { graph, vertex: number } = self.layout.memories.all[memory].shape
                && graph == self.graph
            {
                let is_required = self.layout.memories.graphs[graph].is_required(number);
                let vertex = Vertex { slot: self.slot(number), is_required };
                let steps =
                    self.layout.memories.choices[memory].iter().map(|&c| self.layout.step_of[c as usize]);
                let last_steps =
                    steps.fold([0; 2], |[last, before], step| [last.max(step), before.max(last.min(step))]);
                self.live.push(Live { number, memory, vertex, last_steps });
            }
        }
        self.live.sort_unstable_by_key(|live| live.vertex.slot.name);
    }

    fn slot(&self, vertex: u32) -> Slot {
        self.memory_of[vertex as usize].and_then(|memory| self.layout.slot(memory)).expect("it has a slot")
    }

    pub fn joins(&self, step: u32, option: &[Choice]) -> Vec<[Slot; 2]> {
        let decided = self.layout.steps[step as usize].iter();
        let holding = decided.map(|choice| Lit::new(*choice, !option.contains(choice)));
        let mut joins = holding
            .flat_map(|lit| &self.pairs[lit.lidx()])
            .map(|pair| pair.map(|end| self.slot(end)))
            .collect_vec();
        // Vertices enter before any are joined.
        joins.sort_by_key(|[u, v]| u != v);
        joins
    }

    /// `concerned` are the memories that the step concerns, in order.
    pub fn advance(&mut self, step: u32, concerned: &[usize]) -> Border {
        let layout = self.layout;
        self.live.retain(|live| layout.lifetimes[live.memory].last >= step);
        self.admit(concerned.iter().copied().filter(|&memory| layout.lifetimes[memory].first == step));
        let Slots { fields, finished, .. } = &layout.fields.graphs[self.graph];
        let mut border = Border {
            coding: layout.memories.graphs[self.graph].coding(),
            fields: fields.clone(),
            finished: *finished,
            live: self.live.iter().map(|live| live.vertex).collect(),
            may_finish: self.all_reached <= step,
            fading: Vec::new(),
            leaving: Vec::new(),
            needy: Vec::new(),
            parts: self.parts(step),
        };
        for live in concerned.iter().filter_map(|&memory| self.live.iter().find(|live| live.memory == memory))
        {
            match live.last_steps.iter().filter(|&&last| last > step).count() {
                0 => border.leaving.push(live.vertex),
                1 => border.fading.push(live.vertex),
                _ => {}
            }
        }
        if border.coding == Coding::Mates {
            border.needy = self.needy(step, concerned);
        }
        border
    }

    fn parts(&self, step: u32) -> Option<Parts> {
        let Layout { memories, lifetimes, fields, step_of, .. } = self.layout;
        let graph = &memories.graphs[self.graph];
        if graph.coding() != Coding::Parts {
            return None;
        }
        graph.parts(&Moment {
            step,
            step_of,
            live: &self.live.iter().map(|live| (live.number, live.vertex.slot)).collect_vec(),
            entry: &|vertex| Some(lifetimes[(*self.memory_of.get(vertex as usize)?)?].first),
            to_come: (self.entries.len() - self.entries.partition_point(|&entry| entry <= step)) as u32,
            notes: &fields.graphs[self.graph].notes,
            counters: &fields.counters,
        })
    }

    /// Finds the required vertices whose chances this step may have lessened.
    fn needy(&self, step: u32, concerned: &[usize]) -> Vec<Needy> {
        let edges = |vertex: u32| self.edges[vertex as usize].iter();
        let later = |vertex: u32| edges(vertex).filter(|edge| edge.0 > step).map(|edge| edge.1);
        let is_live = |vertex: u32| {
            self.memory_of[vertex as usize].is_some_and(|own| self.layout.lifetimes[own].first <= step)
        };
        let may_be_full = |vertex: u32| edges(vertex).filter(|edge| edge.0 <= step).nth(FULL - 1).is_some();

        // A vertex that has many edges, as the hub of open tours does, is seldom to blame and never in need.
        let is_watched = |&vertex: &u32| edges(vertex).len() <= MOST_EDGES_TO_WATCH;
        let touched =
            self.live.iter().filter(|live| concerned.contains(&live.memory)).map(|live| live.number);
        let touched = touched.filter(is_watched);
        let suspects = touched.clone().chain(touched.filter(|&vertex| may_be_full(vertex)).flat_map(later));
        let mut needy = Vec::new();
        for vertex in suspects.filter(is_watched).sorted_unstable().dedup() {
            let is_safe = |other: u32| !is_watched(&other) || !may_be_full(other);
            let is_required = self.layout.memories.graphs[self.graph].is_required(vertex);
            if !is_required || later(vertex).filter(|&other| is_safe(other)).nth(FULL - 1).is_some() {
                continue;
            }
            let neighbours =
                later(vertex).filter(|&other| !is_safe(other)).map(|other| self.slot(other)).collect_vec();
            // An empty field reads as a vertex with no edge yet.
            let slot =
                if is_live(vertex) { self.slot(vertex) } else { Slot { field: Field::default(), name: 1 } };
            if !neighbours.is_empty() {
                needy.push(Needy { slot, edges: later(vertex).count() as u32, neighbours });
            }
        }
        needy
    }
}
