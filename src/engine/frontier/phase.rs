//! Cutting a sweep into phases, and each layer into parts that fit the cache.
//!
//! A few steps in a row (a *phase*) touch only one stretch of the frontier. States that differ elsewhere
//! cannot merge during those steps, so the layer is cut into parts by a digest of the rest, and each
//! part goes through the whole phase alone, in a table small enough for the cache. The idea is Jensen's
//! (2003), who used it to spread self-avoiding polygons over processors. A poor digest would only leave
//! equal states unmerged for a while; it cannot change a count.

use std::collections::VecDeque;

use super::compile::Compiler;
use super::cut::Cut;
use super::dense::Stretch;
use super::history::History;
use super::key::Key;
use super::layout::Layout;
use super::step::Step;
use super::untouched::{Shape, Untouched};
use crate::base::thresholds;

/// A part that grows by more than this within a phase leaves the cache.
const MOST_SWELL: f64 = 6.0;
/// The bytes that a phase records for each state of an average group, in all its steps and for all kinds of group.
const RECORDED_PER_STATE: f64 = 5000.0;

const FOR_HASHING: Shape = Shape { most_steps: 12, spare_bits: 2.0, least_bits: 0.0 };
/// Replaying a step costs far less than dealing the states out, so these phases are longer.
const FOR_REPLAYING: Shape = Shape { most_steps: 20, spare_bits: 0.5, least_bits: 7.0 };

/// Some steps, and how the layer before them is cut into parts.
pub struct Phase<const K: usize> {
    pub steps: Vec<Step<K>>,
    pub parts: usize,
    /// `None` unless it can be replayed, and has parts enough for that to pay.
    pub stretch: Option<Stretch<K>>,
    untouched: Untouched<K>,
    /// Whether it is cut for replaying, in which only the states of one group merge.
    is_dense: bool,
    /// Keeps the bins of a pass apart from the parts of a phase, or other bins, that have the same digest.
    salt: Option<u64>,
}

impl<const K: usize> Phase<K> {
    /// A phase of no steps, which only deals a layer out.
    pub fn idle() -> Self {
        let untouched = Untouched::all(None);
        Phase { steps: Vec::new(), parts: 1, stretch: None, untouched, is_dense: false, salt: None }
    }

    /// One that only cuts a layer into bins.
    fn binning(Cut { start, end, bins }: Cut, layout: &Layout) -> Self {
        if bins > 1
            && let Some(untouched) = Untouched::through(layout, start..end).pop()
        {
            return Phase { parts: bins, untouched, salt: Some(start as u64), ..Phase::idle() };
        }
        Phase::idle()
    }

    #[inline(always)]
    pub fn part_of(&self, key: &Key<K>) -> usize {
        if self.parts == 1 {
            return 0;
        }
        let digest = match &self.stretch {
            Some(stretch) if self.is_dense => stretch.rest(key).mixed(),
            _ => self.untouched.digest(key),
        };
        let digest = self.salt.map_or(digest, |salt| Key([digest ^ salt]).mixed() >> 32);
        // Scaling spares a division. A table goes by the high half, which must not be alike within a part.
        ((u64::from(digest as u32) * self.parts as u64) >> 32) as usize
    }
}

/// Hands out the steps of a sweep, a phase at a time.
pub struct Phases<'a, const K: usize> {
    layout: &'a Layout<'a>,
    compiler: Compiler<'a>,
    /// Compiled but not yet in a phase.
    ahead: VecDeque<Step<K>>,
    /// The number of the first of those.
    next: usize,
    end: Cut,
}

impl<'a, const K: usize> Phases<'a, K> {
    pub fn up_to(end: Cut, next: usize, layout: &'a Layout<'a>) -> Self {
        let compiler = Compiler::starting_at(next as u32, layout);
        Phases { layout, compiler, ahead: VecDeque::new(), next, end }
    }

    /// The longest phase that leaves enough untouched to cut its layer into small parts. `pending` steps come
    /// between the history and it. It has no steps only at the end of the sweep.
    pub fn take(&mut self, pending: usize, history: &History, for_recordings: f64) -> Phase<K> {
        let states = history.expected_after(pending);
        let growth = history.growth();
        let is_dense = history.is_dense;
        let left = self.end.start - self.next;
        if left == 0 {
            return Phase::binning(self.end, self.layout);
        }
        let mut shape = if is_dense { FOR_REPLAYING } else { FOR_HASHING };
        if is_dense {
            // The more groups there are, the fewer states each has, and the less there is to record.
            shape.least_bits =
                shape.least_bits.max(libm::log2(RECORDED_PER_STATE * states as f64 / for_recordings));
        }
        // The growth over a few steps says little about many more.
        let most_steps = left.min(shape.most_steps).min(2 * pending.max(history.latest_steps()) + 1);
        while self.ahead.len() < most_steps {
            self.ahead.push_back(self.compiler.next());
        }
        let parts = (states / thresholds::STATES_PER_PART.get()).max(1);
        let whole = Untouched::all(self.ahead.front());
        let least_width =
            whole.width() as f64 - shape.spare_width(self.layout, self.next, states, parts, history.scale());
        let (mut steps, mut touched, mut read, mut swell) = (Vec::new(), Key::ZERO, Key::ZERO, 1.0);
        while let Some(step) = self.ahead.front().filter(|_| steps.len() < most_steps) {
            let left_alone = || whole.less(if is_dense { read | step.read } else { touched | step.touched });
            swell *= growth;
            let leaves_less_than = |width: f64| parts > 1 && (left_alone().width() as f64) < width;
            let is_too_long = swell > MOST_SWELL || leaves_less_than(least_width);
            // The last steps alone would be too few to replay. But a step that reads nearly all the frontier would
            // put the layer in one part, which outgrows any room.
            let is_last = is_dense
                && left - steps.len() < thresholds::LEAST_STEPS_TO_REPLAY.get()
                && !leaves_less_than(least_width / 2.0);
            if is_too_long && !is_last && !steps.is_empty() {
                break;
            }
            (touched, read) = (touched | step.touched, read | step.read);
            steps.extend(self.ahead.pop_front());
        }
        self.next += steps.len();
        // Prices read every flag, and the best of some states may lie in any group.
        let is_local = self.layout.prices.is_empty() && self.layout.objective().is_none();
        let may_replay = parts > 1 && is_local && steps.len() >= thresholds::LEAST_STEPS_TO_REPLAY.get();
        let stretch = steps.first().filter(|_| may_replay).and_then(|first| {
            let unread = whole.less(read);
            Stretch::new(unread.flags, &unread.slots, &first.borders)
        });
        Phase { steps, parts, stretch, untouched: whole.less(touched), is_dense, salt: None }
    }
}
