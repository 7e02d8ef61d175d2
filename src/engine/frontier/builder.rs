//! From one layer to the next, within the cache and on all threads.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use super::dense::Replayer;
use super::history::History;
use super::key::with_key_words;
use super::layout::Layout;
use super::phase::{Phase, Phases};
use super::store::{Layer, Part};
use super::worker::Worker;
use crate::control::Control;
use crate::error::Result;
use crate::run::pool;

/// Layers grow dense as a sweep goes on, so replaying is tried again after at most this many phases.
const LONGEST_WAIT: usize = 4;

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

/// Asked after each phase.
pub type Hopeless<'a> = &'a dyn Fn(&Builder) -> bool;

/// How far a sweep has got.
pub struct Headway {
    pub layer: Layer,
    pub history: History,
}

impl Headway {
    pub(super) fn none(layout: &Layout) -> Self {
        Headway::at(Layer::first(layout.key_words()))
    }

    pub(super) fn at(layer: Layer) -> Self {
        let mut history = History::default();
        history.record(layer.step, layer.states(), layer.bytes(), 0);
        Headway { layer, history }
    }
}

/// A sweep under way. A fold advances it, and reads what it needs from the layers.
pub struct Builder<'a> {
    pub layer: Layer,
    pub history: History,
    /// The step at which it ends.
    pub steps: usize,
    stepper: Box<dyn Stepper + 'a>,
}

impl<'a> Builder<'a> {
    /// One that goes on until it has taken so many steps in all.
    pub(super) fn new(layout: &'a Layout<'a>, Headway { layer, history }: Headway, steps: usize) -> Self {
        debug_assert!(layer.key_words == layout.key_words() && layer.step <= steps);
        Builder { stepper: stepper(layout, layer.step, steps), layer, history, steps }
    }

    pub(super) fn headway(self) -> Headway {
        Headway { layer: self.layer, history: self.history }
    }

    pub(super) fn progress(&self) -> String {
        format!("step {} of {}, {} states", self.layer.step, self.steps, self.history.last().states)
    }

    /// The step that the next phase will lead to. The first takes no step, and only cuts the layer into parts.
    pub(super) fn end_of_phase(&self) -> usize {
        self.layer.step + self.stepper.next_steps()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.layer.step == self.steps || self.layer.is_empty()
    }

    /// Replaces the layer by that after the next phase. False if the limit came first, and the layer is lost.
    pub(super) fn advance(&mut self, limit: Cutoff, threads: usize, control: &Control) -> Result<bool> {
        let started = Instant::now();
        let allowance = Cutoff { most_states: limit.most_states - self.history.states, ..limit };
        let Some(stepped) =
            self.stepper.advance(&mut self.layer, &mut self.history, allowance, threads, control)?
        else {
            return Ok(false);
        };
        self.history.record(self.layer.step, self.layer.states(), self.layer.bytes(), stepped);
        self.history.seconds += started.elapsed().as_secs_f64();
        Ok(true)
    }
}

/// Hides the width of the key.
trait Stepper {
    fn next_steps(&self) -> usize;

    /// Returns the states stepped, unless the limit came first.
    fn advance(
        &mut self,
        layer: &mut Layer,
        history: &mut History,
        limit: Cutoff,
        threads: usize,
        control: &Control,
    ) -> Result<Option<u64>>;
}

/// Each phase deals its states out for the one after it, so two are at hand at a time.
struct Pipeline<'a, const K: usize> {
    phases: Phases<'a, K>,
    current: Phase<K>,
    /// How many phases are to go by before replaying is tried again, and how many after its next failure.
    wait: usize,
    next_wait: usize,
}

fn stepper<'a>(layout: &'a Layout<'a>, start: usize, end: usize) -> Box<dyn Stepper + 'a> {
    with_key_words!(layout.key_words(), K => {
        let phases = Phases::between(start, end, layout);
        Box::new(Pipeline::<K> { phases, current: Phase::idle(), wait: 0, next_wait: 0 })
    })
}

impl<const K: usize> Stepper for Pipeline<'_, K> {
    fn next_steps(&self) -> usize {
        self.current.steps.len()
    }

    fn advance(
        &mut self,
        layer: &mut Layer,
        history: &mut History,
        limit: Cutoff,
        threads: usize,
        control: &Control,
    ) -> Result<Option<u64>> {
        let (phase, states) = (&self.current, history.last().states);
        let next = self.phases.take(phase.steps.len(), history);
        let stretch = phase.stretch.as_ref().filter(|_| self.wait == 0);
        let (stepped, is_cut_short) = (AtomicU64::new(0), AtomicBool::new(false));
        let work = |worker: &mut Worker<K>, part| {
            if limit.is_passed(stepped.load(Ordering::Relaxed) as f64) {
                is_cut_short.store(true, Ordering::Relaxed);
                return Ok(());
            }
            stepped.fetch_add(worker.process(part, control)? as u64, Ordering::Relaxed);
            Ok(())
        };

        // The largest parts go first, so that the threads finish together. A thread is worth two parts.
        let mut parts = std::mem::take(&mut layer.parts);
        parts.sort_by_cached_key(|part| Reverse(part.0.len()));
        let threads = threads.min(parts.len().div_ceil(2));
        let start = || {
            let replayer = |stretch| Replayer::new(stretch, &phase.steps, states / threads as f64);
            Worker::new(phase, &next, stretch.map(replayer))
        };
        let mut has_paid = false;
        layer.parts.resize_with(next.parts, Part::default);
        for dealt in pool::share(threads, parts, start, work, Worker::finish)? {
            has_paid |= dealt.by_replaying;
            for (part, more) in layer.parts.iter_mut().zip(dealt.parts) {
                part.0.extend(more.0);
            }
        }
        (self.wait, self.next_wait) = match stretch {
            None => (self.wait.saturating_sub(1), self.next_wait),
            Some(_) if has_paid => (0, 0),
            Some(_) => (self.next_wait, LONGEST_WAIT.min(self.next_wait + 1)),
        };
        if stretch.is_some() {
            history.is_dense = has_paid;
        }
        layer.step += phase.steps.len();
        self.current = next;
        Ok((!is_cut_short.into_inner()).then(|| stepped.into_inner()))
    }
}
