//! Turning each step of a layout into masks and lists, so that the hot loop never looks at a constraint.

use std::ops::BitOr;

use itertools::Itertools;

use super::borders::Borders;
use super::key::{Field, Key};
use super::kinds::Degrees;
use super::layout::Layout;
use super::lookahead::{self, Lookout};
use super::memory::{Change, DEAD, Effect, Event, Lifetime, Memories, Shape, Window};
use super::pivot;
use super::prices::Allowance;
use super::step::{Bound, Lookup, Move, Step};
use super::twins::Twins;
use crate::problem::Choice;

/// Compiles the steps in order. They are made only when needed, since a sweep is often given up early.
pub struct Compiler<'a> {
    layout: &'a Layout<'a>,
    step: u32,
    /// The memories that the steps so far have left open.
    live: Vec<usize>,
    graphs: Vec<Borders<'a>>,
    /// For each counter and step, the totals that may follow it.
    windows: Vec<Vec<Window>>,
}

/// All the steps at once.
pub fn compiled<const K: usize>(layout: &Layout) -> Vec<Step<K>> {
    let mut compiler = Compiler::starting_at(0, layout);
    layout.steps.iter().map(|_| compiler.next()).collect()
}

impl<'a> Compiler<'a> {
    pub fn starting_at(step: u32, layout: &'a Layout<'a>) -> Self {
        let Memories { graphs, counters, .. } = &layout.memories;
        Compiler {
            layout,
            step,
            live: layout.open_before(step).collect(),
            graphs: (0..graphs.len()).map(|graph| Borders::starting_at(step, layout, graph)).collect(),
            windows: counters
                .iter()
                .map(|counter| counter.windows(&layout.step_of, layout.steps.len()))
                .collect(),
        }
    }

    /// The memories that are open before the next step.
    pub fn open(&self) -> &[usize] {
        &self.live
    }

    pub fn next<const K: usize>(&mut self) -> Step<K> {
        let (layout, memories) = (self.layout, self.concerned_memories());
        let (mut keep, mut touched, mut flags) = (Key([u64::MAX; K]), Key::ZERO, Vec::new());
        for &memory in &memories {
            let Some(slot) = layout.slot(memory) else { continue };
            touched.fill(slot.field);
            if let Shape::Flag(_) = layout.memories.all[memory].shape {
                flags.push(slot);
            }
            if layout.memories.all[memory].shape.is_local() && layout.lifetimes[memory].last == self.step {
                keep.set(slot.field, 0);
            }
        }
        let mut borders = Vec::new();
        for graph in &mut self.graphs {
            borders.push(graph.advance(self.step, &memories));
        }
        let options = 0..layout.options[self.step as usize].len() as u32;
        let mut moves = Vec::with_capacity(options.len());
        moves.extend(options.filter_map(|option| self.compile_move(option, &memories)));
        let (twins, open_flags) = (self.twins(), self.open_flags());
        let (bounds, merges) = self.bounds();
        for bound in &bounds {
            touched.fill(bound.counter);
        }
        let touched = twins.iter().map(Twins::all).fold(touched, Key::bitor);
        let mut read = touched | self.look_ahead(&mut moves, &memories);
        let mut degrees = Degrees::new(&borders);
        for one in &mut moves {
            one.edges = degrees.added_by(&one.joins, &borders);
        }
        for slot in degrees.slots() {
            read.fill(slot.field);
        }
        let (pivot, moves) = pivot::sort(moves, &flags, &layout.memories.graphs, &borders);
        let allowances = self.allowances();
        let objective = layout.objective();
        let step = Step {
            pivot,
            moves,
            degrees,
            keep,
            bounds,
            merges,
            allowances,
            objective,
            borders,
            twins,
            open_flags,
            touched,
            read,
        };
        self.step += 1;
        step
    }

    fn open_flags<const K: usize>(&self) -> Key<K> {
        let is_local = |&&memory: &&usize| self.layout.memories.all[memory].shape.is_local();
        let mut flags = Key::ZERO;
        for slot in self.live.iter().filter(is_local).filter_map(|&memory| self.layout.slot(memory)) {
            flags.fill(slot.field);
        }
        for (counter, &field) in self.layout.memories.counters.iter().zip(&self.layout.fields.counters) {
            if !counter.local_choices().is_empty() {
                flags.fill(field);
            }
        }
        flags
    }

    fn allowances(&self) -> Vec<Allowance> {
        let Layout { prices, lifetimes, fields, .. } = self.layout;
        let open = || {
            self.live
                .iter()
                .filter_map(|&memory| Some((memory, self.layout.slot(memory)?.field)))
                .collect_vec()
        };
        prices.iter().map(|prices| prices.after(self.step, &open(), lifetimes, &fields.counters)).collect()
    }

    fn twins<const K: usize>(&self) -> Vec<Twins<K>> {
        let sets = self.layout.twins.get(self.step as usize).into_iter().flatten();
        let flag = |&memory: &usize| Some(self.layout.slot(memory)?.field);
        sets.map(|set| Twins::new(set.iter().filter_map(flag))).collect()
    }

    /// Gives each move its lookouts, and returns the flags that they read.
    fn look_ahead<const K: usize>(&mut self, moves: &mut [Move<K>], concerned: &[usize]) -> Key<K> {
        let (layout, step, mut read) = (self.layout, self.step, Key::ZERO);
        self.live.extend(concerned.iter().filter(|&&memory| layout.lifetimes[memory].first == step));
        self.live.retain(|&memory| layout.lifetimes[memory].last > step);
        let prospects = lookahead::prospects(layout, step, &self.live, moves.len());
        for one in moves {
            one.lookouts = prospects.iter().filter_map(|prospect| prospect.lookout(one.set)).collect();
            read = one.lookouts.iter().map(Lookout::reads).fold(read, Key::bitor);
        }
        read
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

    /// The totals that live, and those that are alike. Only a counter that this step can change needs either.
    fn bounds(&self) -> (Vec<Bound>, Vec<Bound>) {
        let (layout, step) = (self.layout, self.step as usize);
        let (mut bounds, mut merges) = (Vec::new(), Vec::new());
        for (index, counter) in layout.memories.counters.iter().enumerate() {
            if counter.gain(&layout.steps[step]) == 0 {
                continue;
            }
            let (Window { floor, ceiling, safe }, least) =
                (self.windows[index][step], *counter.range().start());
            let counter = layout.fields.counters[index];
            let is_objective = layout.objective().is_some_and(|objective| objective.0 == counter);
            bounds.push(Bound { counter, least: floor.into(), most: ceiling.into() });
            if least < safe && !is_objective {
                merges.push(Bound { counter, least: least.into(), most: safe.into() });
            }
        }
        (bounds, merges)
    }

    /// `None` if the option fails whatever the state.
    fn compile_move<const K: usize>(&self, number: u32, memories: &[usize]) -> Option<Move<K>> {
        let layout = self.layout;
        let option = &layout.options[self.step as usize][number as usize];
        let mut compiled =
            Move::new(number, self.graphs.iter().map(|graph| graph.joins(self.step, option)).collect());
        for &memory in memories {
            match &layout.memories.all[memory].shape {
                Shape::Flag(flag) => {
                    self.compile_effect(flag.effect(&self.event(memory, option)), memory, &mut compiled)?;
                }
                Shape::Automaton(_) => self.compile_lookup(memory, option, &mut compiled)?,
                Shape::Slot { .. } => {}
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

    fn compile_lookup<const K: usize>(
        &self,
        memory: usize,
        option: &[Choice],
        compiled: &mut Move<K>,
    ) -> Option<()> {
        let automaton = &self.layout.automata[&memory];
        let read_before =
            |step: u32| automaton.choices.partition_point(|&c| self.layout.step_of[c as usize] < step);
        let table = automaton.table(read_before(self.step)..read_before(self.step + 1), option);
        let field = self.layout.slot(memory).map_or(Field::default(), |slot| slot.field);
        let living = table.iter().positions(|&state| state != DEAD).collect_vec();
        if living.is_empty() {
            return None;
        } else if self.layout.lifetimes[memory].first == self.step {
            // Until now its place was another's.
            compiled.set.set(field, table[0].into());
            return Some(());
        }
        // A mask rules a move out far sooner than a table does.
        if let [only] = living[..] {
            compiled.care.fill(field);
            compiled.want.set(field, only as u64);
        }
        if !table.iter().copied().eq(0..table.len() as u16) {
            compiled.lookups.push(Lookup { field, table });
        }
        Some(())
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
