//! Turning each step of a layout into masks and lists, so that the hot loop never looks at a constraint.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::key::{Field, Key};
use super::layout::{Layout, Slots};
use super::memory::{Border, Change, Effect, Event, Lifetime, Memories, Shape, Slot, Vertex};
use super::pivot;
use super::step::{Bound, Move, Step};
use crate::lists::Lists;
use crate::problem::{Choice, Lit};

/// Compiles the steps in order. They are made only when needed, since a sweep is often given up early.
pub struct Compiler<'a> {
    layout: &'a Layout<'a>,
    step: u32,
    graphs: Vec<GraphCompiler<'a>>,
    /// For each counter and step, the least total that may follow it.
    floors: Vec<Vec<u32>>,
}

impl<'a> Compiler<'a> {
    pub fn new(layout: &'a Layout<'a>) -> Self {
        let Memories { graphs, counters, .. } = &layout.memories;
        Compiler {
            layout,
            step: 0,
            graphs: (0..graphs.len()).map(|graph| GraphCompiler::new(layout, graph)).collect(),
            floors: counters
                .iter()
                .map(|counter| counter.floors(&layout.step_of, layout.steps.len()))
                .collect(),
        }
    }

    pub fn next<const K: usize>(&mut self) -> Step<K> {
        let (layout, memories) = (self.layout, self.concerned_memories());
        let (mut keep, mut touched, mut flags) = (Key([u64::MAX; K]), Key::ZERO, Vec::new());
        for &memory in &memories {
            let Some(slot) = layout.slot(memory) else { continue };
            touched.fill(slot.field);
            if let Shape::Flag(_) = layout.memories.all[memory].shape {
                flags.push(slot);
                if layout.lifetimes[memory].last == self.step {
                    keep.set(slot.field, 0);
                }
            }
        }
        let mut borders = Vec::new();
        for graph in &mut self.graphs {
            borders.push(graph.advance(self.step, &memories));
        }
        let options = layout.options[self.step as usize].iter();
        let moves = options.filter_map(|option| self.compile_move(option, &memories)).collect_vec();
        let (pivot, moves) = pivot::sort(&moves, &flags, &layout.memories.graphs, &borders);
        let step = Step { pivot, moves, keep, bounds: self.bounds(), borders, touched };
        self.step += 1;
        step
    }

    /// The living memories that this step's choices concern, in order.
    fn concerned_memories(&self) -> Vec<usize> {
        let (layout, step) = (self.layout, self.step);
        let concerned =
            layout.steps[step as usize].iter().flat_map(|&choice| &layout.memories_of[choice as usize]);
        let is_alive = |&memory: &usize| {
            (layout.lifetimes[memory].first..=layout.lifetimes[memory].last).contains(&step)
        };
        concerned.map(|&memory| memory as usize).filter(is_alive).sorted_unstable().dedup().collect()
    }

    /// Only a counter that this step can change needs checking.
    fn bounds(&self) -> Vec<Bound> {
        let (layout, step, mut bounds) = (self.layout, self.step as usize, Vec::new());
        for (index, counter) in layout.memories.counters.iter().enumerate() {
            if counter.gain(&layout.steps[step]) > 0 {
                let (least, most) = (self.floors[index][step].into(), (*counter.range().end()).into());
                bounds.push(Bound { counter: layout.fields.counters[index], least, most });
            }
        }
        bounds
    }

    /// `None` if the option fails whatever the state.
    fn compile_move<const K: usize>(&self, option: &[Choice], memories: &[usize]) -> Option<Move<K>> {
        let layout = self.layout;
        let mut compiled =
            Move::new(self.graphs.iter().map(|graph| graph.joins(self.step, option)).collect());
        for &memory in memories {
            if let Shape::Flag(flag) = &layout.memories.all[memory].shape {
                let effect = flag.effect(&self.event(memory, option));
                self.compile_effect(effect, memory, &mut compiled)?;
            }
        }
        for (counter, &field) in layout.memories.counters.iter().zip(&layout.fields.counters) {
            let gain = counter.gain(option);
            if gain > *counter.range().end() {
                return None;
            }
            compiled.add.set(field, gain.into());
        }
        let grade: u32 = option.iter().map(|&choice| layout.problem.grade_at(choice)).sum();
        compiled.add.set(layout.fields.grade, grade.into());
        Some(compiled)
    }

    fn event(&self, memory: usize, option: &'a [Choice]) -> Event<'a> {
        let layout = self.layout;
        let concerns = |&&choice: &&Choice| layout.memories_of[choice as usize].contains(&(memory as u32));
        Event {
            decided: &layout.steps[self.step as usize],
            made: option,
            hits: option.iter().filter(concerns).count(),
            is_last: layout.lifetimes[memory].last == self.step,
        }
    }

    /// Before its first step a flag's place is another's, and so it is again after its last.
    fn compile_effect<const K: usize>(
        &self,
        effect: Effect,
        memory: usize,
        compiled: &mut Move<K>,
    ) -> Option<()> {
        let Lifetime { first, last } = self.layout.lifetimes[memory];
        let field = self.layout.slot(memory).map_or(Field::default(), |slot| slot.field);
        match effect.needs {
            Some(true) if first == self.step => return None,
            Some(needed) if first < self.step => {
                compiled.care.fill(field);
                compiled.want.set(field, needed.into());
            }
            _ => {}
        }
        match effect.change {
            Change::Set if self.step < last => compiled.set.fill(field),
            Change::Toggle if self.step < last => compiled.toggle.fill(field),
            _ => {}
        }
        Some(())
    }
}

/// Follows the frontier of one graph.
struct GraphCompiler<'a> {
    layout: &'a Layout<'a>,
    graph: usize,
    /// Each vertex that has a slot, by its number and by its memory.
    slot_of: FxHashMap<u32, Slot>,
    vertex_of: FxHashMap<usize, Vertex>,
    /// For each literal, the pairs of vertices that it joins.
    pairs: Lists<[u32; 2]>,
    /// The step by which every required vertex has been reached.
    all_reached: u32,
    /// The memories on the frontier, by the names of their slots.
    live: BTreeMap<u64, usize>,
}

impl<'a> GraphCompiler<'a> {
    fn new(layout: &'a Layout<'a>, graph: usize) -> Self {
        let rules = &layout.memories.graphs[graph];
        let (mut slot_of, mut vertex_of, mut all_reached) = (FxHashMap::default(), FxHashMap::default(), 0);
        for (index, memory) in layout.memories.all.iter().enumerate() {
            if let Shape::Slot { graph: own, vertex } = memory.shape
                && own == graph
            {
                let (slot, is_required) =
                    (layout.slot(index).expect("every vertex has a slot"), rules.is_required(vertex));
                slot_of.insert(vertex, slot);
                vertex_of.insert(index, Vertex { slot, is_required });
                if is_required {
                    all_reached = layout.lifetimes[index].first.max(all_reached);
                }
            }
        }
        let joins = rules.joins(&layout.step_of);
        let pairs = Lists::grouped(
            2 * layout.problem.len(),
            joins.iter().map(|&(lit, pair)| (lit.lidx() as u32, pair)),
        );
        GraphCompiler { layout, graph, slot_of, vertex_of, pairs, all_reached, live: BTreeMap::new() }
    }

    fn joins(&self, step: u32, option: &[Choice]) -> Vec<[Slot; 2]> {
        let decided = self.layout.steps[step as usize].iter();
        let holding = decided.map(|choice| Lit::new(*choice, !option.contains(choice)));
        // Vertices enter before any are joined. One with no slot is never present.
        let pairs = holding.flat_map(|lit| &self.pairs[lit.lidx()]).sorted_by_key(|[u, v]| u != v);
        pairs.filter_map(|[u, v]| Some([*self.slot_of.get(u)?, *self.slot_of.get(v)?])).collect()
    }

    /// `memories` are those that the step concerns.
    fn advance(&mut self, step: u32, memories: &[usize]) -> Border {
        let (layout, mut fading, mut leaving) = (self.layout, Vec::new(), Vec::new());
        self.live.retain(|_, memory| layout.lifetimes[*memory].last >= step);
        for &memory in memories {
            let Some(&vertex) = self.vertex_of.get(&memory) else { continue };
            self.live.insert(vertex.slot.name, memory);
            let is_later = |&&choice: &&Choice| layout.step_of[choice as usize] > step;
            match layout.memories.choices[memory].iter().filter(is_later).count() {
                0 => leaving.push(vertex),
                1 => fading.push(vertex),
                _ => {}
            }
        }
        let Slots { fields, finished } = &layout.fields.graphs[self.graph];
        Border {
            coding: layout.memories.graphs[self.graph].coding(),
            fields: fields.clone(),
            finished: *finished,
            live: self.live.values().map(|memory| self.vertex_of[memory]).collect(),
            may_finish: self.all_reached <= step,
            fading,
            leaving,
        }
    }
}
