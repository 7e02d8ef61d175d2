//! From one layer to the next, within the cache and on all threads.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use super::history::History;
use super::key::Key;
use super::layout::Layout;
use super::phase::{Phase, Phases};
use super::places::MOST_WORDS;
use super::store::{Layer, Part, Table};
use crate::control::Control;
use crate::error::Result;
use crate::run::cpu::{Cpu, with_best_cpu};
use crate::run::pool;

/// About a millisecond of work.
const RECORDS_BETWEEN_CHECKS: usize = 1 << 16;

/// When to break off in the middle of a phase.
#[derive(Clone, Copy)]
pub struct Cutoff {
    /// Of the whole sweep.
    pub most_states: f64,
    pub deadline: Option<Instant>,
}

impl Cutoff {
    pub const NONE: Cutoff = Cutoff { most_states: f64::INFINITY, deadline: None };

    fn is_passed(&self, states: f64) -> bool {
        states > self.most_states || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

/// A sweep under way. A fold advances it, and reads what it needs from the layers.
pub struct Builder<'a> {
    pub layer: Layer,
    pub history: History,
    /// Of the whole sweep.
    pub steps: usize,
    stepper: Box<dyn Stepper + 'a>,
    started: Instant,
}

impl<'a> Builder<'a> {
    pub(super) fn new(layout: &'a Layout<'a>, layer: Layer) -> Self {
        debug_assert_eq!(layer.key_words, layout.key_words());
        let stepper = match layer.key_words {
            1 => Pipeline::<1>::boxed(layout, layer.step),
            2 => Pipeline::<2>::boxed(layout, layer.step),
            3 => Pipeline::<3>::boxed(layout, layer.step),
            4 => Pipeline::<4>::boxed(layout, layer.step),
            8 => Pipeline::<8>::boxed(layout, layer.step),
            _ => Pipeline::<MOST_WORDS>::boxed(layout, layer.step),
        };
        let mut history = History::default();
        history.record(layer.step, layer.states(), layer.bytes(), 0);
        Builder { layer, history, steps: layout.steps.len(), stepper, started: Instant::now() }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.layer.step == self.steps || self.layer.is_empty()
    }

    /// Replaces the layer by that after the next phase. False if the limit came first, and the layer is lost.
    pub(super) fn advance(&mut self, limit: Cutoff, threads: usize, control: &Control) -> Result<bool> {
        let allowance = Cutoff { most_states: limit.most_states - self.history.states, ..limit };
        let Some(stepped) =
            self.stepper.advance(&mut self.layer, &self.history, allowance, threads, control)?
        else {
            return Ok(false);
        };
        self.history.record(self.layer.step, self.layer.states(), self.layer.bytes(), stepped);
        self.history.seconds = self.started.elapsed().as_secs_f64();
        Ok(true)
    }
}

/// Hides the width of the key.
trait Stepper {
    /// Returns the states stepped, unless the limit came first.
    fn advance(
        &mut self,
        layer: &mut Layer,
        history: &History,
        limit: Cutoff,
        threads: usize,
        control: &Control,
    ) -> Result<Option<u64>>;
}

/// Each phase deals its states out for the one after it, so two are at hand at a time.
struct Pipeline<'a, const K: usize> {
    phases: Phases<'a, K>,
    current: Phase<K>,
}

impl<'a, const K: usize> Pipeline<'a, K> {
    fn boxed(layout: &'a Layout<'a>, step: usize) -> Box<dyn Stepper + 'a> {
        Box::new(Self { phases: Phases::starting_at(step, layout), current: Phase::idle() })
    }
}

impl<const K: usize> Stepper for Pipeline<'_, K> {
    fn advance(
        &mut self,
        layer: &mut Layer,
        history: &History,
        limit: Cutoff,
        threads: usize,
        control: &Control,
    ) -> Result<Option<u64>> {
        let phase = &self.current;
        let next = self.phases.take(history.expected_after(phase.steps.len()), history.growth());
        let (stepped, is_cut_short) = (AtomicU64::new(0), AtomicBool::new(false));
        let work = |worker: &mut Worker<K>, part| {
            if limit.is_passed(stepped.load(Ordering::Relaxed) as f64) {
                is_cut_short.store(true, Ordering::Relaxed);
                return Ok(());
            }
            let states = with_best_cpu!(|cpu| cpu.run(
                #[inline(always)]
                || worker.process(part, phase, &next, control)
            ))?;
            stepped.fetch_add(states as u64, Ordering::Relaxed);
            Ok(())
        };

        // The largest parts go first, so that the threads finish together. A thread is worth two parts.
        let mut parts = std::mem::take(&mut layer.parts);
        parts.sort_by_cached_key(|part| Reverse(part.0.len()));
        let threads = threads.min(parts.len().div_ceil(2));
        layer.parts.resize_with(next.parts, Part::default);
        for dealt in pool::share(threads, parts, || Worker::new(next.parts), work, |worker| worker.parts)? {
            for (part, more) in layer.parts.iter_mut().zip(dealt) {
                part.0.extend(more.0);
            }
        }
        layer.step += phase.steps.len();
        self.current = next;
        Ok((!is_cut_short.into_inner()).then(|| stepped.into_inner()))
    }
}

struct Worker<const K: usize> {
    tables: [Table<K>; 2],
    /// Its share of the next layer.
    parts: Vec<Part>,
}

impl<const K: usize> Worker<K> {
    fn new(parts: usize) -> Self {
        Worker { tables: [Table::new(), Table::new()], parts: (0..parts).map(|_| Part::default()).collect() }
    }

    /// Takes a part through a phase and deals it out for the next. Returns how many states it stepped.
    #[inline(always)]
    fn process(&mut self, part: Part, phase: &Phase<K>, next: &Phase<K>, control: &Control) -> Result<usize> {
        let [source, target] = &mut self.tables;
        source.load(part);
        let mut stepped = 0;
        for step in &phase.steps {
            target.reset(source.limbs, source.len());
            let most_moves = step.moves.iter().map(Vec::len).max().unwrap_or(0);
            for (index, record) in source.records().enumerate() {
                if index % RECORDS_BETWEEN_CHECKS == 0 {
                    control.check()?;
                }
                target.make_room(most_moves, control)?;
                step.successors(
                    &Key::read(record),
                    #[inline(always)]
                    |key| target.add(key, &record[K..]),
                );
            }
            stepped += source.len();
            std::mem::swap(source, target);
        }
        for record in source.records() {
            self.parts[next.part_of(&Key::read(record))].push(record, source.limbs);
        }
        Ok(stepped)
    }
}
