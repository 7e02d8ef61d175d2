//! From one layer to the next, within the cache and on all threads.

use std::cmp::Reverse;
use std::time::Instant;

use parking_lot::Mutex;

use super::cut::Cut;
use super::dense::Replayer;
use super::history::History;
use super::key::with_key_words;
use super::layout::Layout;
use super::phase::{Phase, Phases};
use super::ranked::{Ranked, Ranker, States};
use super::room::Room;
use super::store::{Layer, Part};
use super::worker::{Done, Worker};
use crate::base::{Control, Result, pool};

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

/// How a phase has ended.
pub enum Advance {
    Whole,
    /// The cutoff came first, and the layer is lost.
    CutShort,
    /// The room was full. The builder has the start of the next layer, and this is the rest of the one before.
    Overflowed(Layer),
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
    /// While the states are [ranked](Self::ranked), it has none.
    pub layer: Layer,
    pub history: History,
    /// The step at which it ends.
    pub steps: usize,
    /// Whether the layer is sure to have no key twice.
    pub is_merged: bool,
    layout: &'a Layout<'a>,
    ranker: Option<Ranker<'a>>,
    stepper: Box<dyn Stepper + 'a>,
}

impl<'a> Builder<'a> {
    /// One that goes on until it has taken so many steps in all.
    pub(super) fn new(layout: &'a Layout<'a>, headway: Headway, steps: usize) -> Self {
        Builder::ending_in(Cut::at_the_end(steps), layout, headway)
    }

    /// One whose last layer is at the start of the cut, and has its bins for parts.
    pub(super) fn ending_in(cut: Cut, layout: &'a Layout<'a>, Headway { layer, history }: Headway) -> Self {
        debug_assert!(layer.key_words == layout.key_words() && layer.step <= cut.start);
        let stepper = stepper(layout, layer.step, cut);
        Builder { layer, history, steps: cut.start, is_merged: false, layout, ranker: None, stepper }
    }

    /// For a fold that reads only the last layer. Those before it are ranked where that pays.
    pub(super) fn counting(layout: &'a Layout<'a>, headway: Headway, steps: usize) -> Self {
        Builder { ranker: Some(Ranker::new(layout)), ..Builder::new(layout, headway, steps) }
    }

    /// For one that counts, and has only the history of its layer: whether it has ranked these states of it.
    pub(super) fn try_to_rank(&mut self, states: States, room: Room) -> Result<bool> {
        match &mut self.ranker {
            Some(ranker) if self.layer.step < self.steps => {
                ranker.try_to_rank(states, self.history.last(), self.history.bytes, room)
            }
            _ => Ok(false),
        }
    }

    pub fn ranked(&self) -> Option<&Ranked> {
        self.ranker.as_ref()?.ranked()
    }

    pub(super) fn headway(mut self) -> Headway {
        self.restore_keys();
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
        self.layer.step == self.steps || (self.layer.is_empty() && self.ranked().is_none())
    }

    /// Replaces the layer by that after the next phase. False if the limit came first, and the layer is lost.
    pub(super) fn advance(&mut self, limit: Cutoff, threads: usize, control: &Control) -> Result<bool> {
        Ok(matches!(self.advance_in(Room::ALL, limit, threads, control)?, Advance::Whole))
    }

    pub(super) fn advance_in(
        &mut self,
        room: Room,
        limit: Cutoff,
        threads: usize,
        control: &Control,
    ) -> Result<Advance> {
        let started = Instant::now();
        let advance = if !self.try_ranked_step(room, threads, control)? {
            self.take_phase(room, limit, threads, control)?
        } else if limit.is_passed(self.history.states) && !self.is_finished() {
            Advance::CutShort
        } else {
            Advance::Whole
        };
        if let Advance::Whole = advance {
            self.history.seconds += started.elapsed().as_secs_f64();
        }
        Ok(advance)
    }

    fn try_ranked_step(&mut self, room: Room, threads: usize, control: &Control) -> Result<bool> {
        let Some(ranker) = &mut self.ranker else { return Ok(false) };
        if self.layer.step >= self.steps {
            return Ok(false);
        }
        ranker.try_to_take(&mut self.layer, self.history.last(), room)?;
        let has_stepped = ranker.try_step(self.layer.step, room, room.threads(threads), control)?;
        if has_stepped && let Some(ranked) = ranker.ranked() {
            let states = ranked.size().area;
            self.layer.step += 1;
            self.history.record(self.layer.step, states as usize, ranked.bytes(), states as u64);
        }
        if !has_stepped || self.layer.step == self.steps {
            self.restore_keys();
        }
        Ok(has_stepped)
    }

    fn restore_keys(&mut self) {
        if let Some(ranker) = self.ranker.as_mut().filter(|ranker| ranker.ranked().is_some()) {
            ranker.restore(&mut self.layer);
            self.is_merged = true;
            self.history.record(self.layer.step, self.layer.states(), self.layer.bytes(), 0);
            self.stepper = stepper(self.layout, self.layer.step, Cut::at_the_end(self.steps));
        }
    }

    fn take_phase(
        &mut self,
        room: Room,
        limit: Cutoff,
        threads: usize,
        control: &Control,
    ) -> Result<Advance> {
        self.is_merged = false;
        let step = self.layer.step;
        let before = self.history.states;
        let bytes = self.history.bytes;
        let is_too_long = |done: Done| limit.is_passed(before + done.stepped as f64);
        // Only dealing a layer out makes no more of it.
        let may_overflow = self.end_of_phase() > step;
        let must_stop = |done: Done| {
            is_too_long(done) || (may_overflow && room.is_full(done.made, bytes.saturating_sub(done.taken)))
        };
        let (done, parts) = self.stepper.advance(
            &mut self.layer,
            &mut self.history,
            &must_stop,
            room,
            room.threads(threads),
            control,
        )?;
        if !parts.is_empty() {
            let left = Layer { step, key_words: self.layer.key_words, parts };
            return Ok(if is_too_long(done) { Advance::CutShort } else { Advance::Overflowed(left) });
        }
        self.history.record(self.layer.step, self.layer.states(), self.layer.bytes(), done.stepped);
        Ok(Advance::Whole)
    }
}

/// Hides the width of the key.
trait Stepper {
    fn next_steps(&self) -> usize;

    /// Returns the work done, and the parts that were left because it had to stop.
    fn advance(
        &mut self,
        layer: &mut Layer,
        history: &mut History,
        must_stop: &(dyn Fn(Done) -> bool + Sync),
        room: Room,
        threads: usize,
        control: &Control,
    ) -> Result<(Done, Vec<Part>)>;
}

/// Each phase deals its states out for the one after it, so two are at hand at a time.
struct Pipeline<'a, const K: usize> {
    phases: Phases<'a, K>,
    current: Phase<K>,
    /// How many phases are to go by before replaying is tried again, and how many after its next failure.
    wait: usize,
    next_wait: usize,
}

fn stepper<'a>(layout: &'a Layout<'a>, start: usize, end: Cut) -> Box<dyn Stepper + 'a> {
    with_key_words!(layout.key_words(), K => {
        let phases = Phases::up_to(end, start, layout);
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
        must_stop: &(dyn Fn(Done) -> bool + Sync),
        room: Room,
        threads: usize,
        control: &Control,
    ) -> Result<(Done, Vec<Part>)> {
        let (phase, states) = (&self.current, history.last().states);
        let for_recordings = room.for_recordings(threads);
        let next = self.phases.take(phase.steps.len(), history, for_recordings);
        let stretch = phase.stretch.as_ref().filter(|_| self.wait == 0);
        let (done, left) = (Mutex::new(Done::default()), Mutex::new(Vec::new()));
        let work = |worker: &mut Worker<K>, part| {
            let (so_far, has_stopped) = (*done.lock(), !left.lock().is_empty());
            if has_stopped || must_stop(so_far) {
                left.lock().push(part);
                return Ok(());
            }
            let more = worker.process(part, control)?;
            done.lock().add(more);
            Ok(())
        };

        // The largest parts go first, so that the threads finish together. A thread is worth two parts.
        let mut parts = std::mem::take(&mut layer.parts);
        parts.sort_by_cached_key(|part| Reverse(part.0.len()));
        let threads = threads.min(parts.len().div_ceil(2));
        let start = || {
            let replayer =
                |stretch| Replayer::new(stretch, &phase.steps, states / threads as f64, for_recordings);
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
        Ok((done.into_inner(), left.into_inner()))
    }
}
