//! Cutting a sweep into phases, and each layer into parts that fit the cache.
//!
//! A few steps in a row (a *phase*) touch only one stretch of the frontier. States that differ elsewhere
//! cannot merge during those steps, so the layer is cut into parts by a digest of the rest, and each
//! part goes through the whole phase alone, in a table small enough for the cache. The idea is Jensen's
//! (2003), who used it to spread self-avoiding polygons over processors. A poor digest would only leave
//! equal states unmerged for a while; it cannot change a count.

use std::collections::VecDeque;

use super::compile::Compiler;
use super::key::Key;
use super::layout::Layout;
use super::memory::{FLAG_WIDTH, SLOT_WIDTH, Slot};
use super::step::Step;

/// Two tables of this many states fit in a core's own cache.
const STATES_PER_PART: usize = 4096;
/// Limits and stops are heeded, and layers saved, only between phases.
const MOST_STEPS_IN_A_PHASE: usize = 12;
/// The digest should tell apart 2^4 times as many groups of states as there are parts, to fill them evenly.
const SPARE_BITS: f64 = 4.0;
/// A part that grows by more than this within a phase leaves the cache.
const MOST_SWELL: f64 = 2.0;

/// Some steps, and how the layer before them is cut into parts.
pub struct Phase<const K: usize> {
    pub steps: Vec<Step<K>>,
    pub parts: usize,
    untouched: Untouched<K>,
}

/// The flags and slots that some steps leave alone.
#[derive(Clone)]
struct Untouched<const K: usize> {
    flags: Key<K>,
    slots: Vec<Slot>,
}

impl<const K: usize> Untouched<K> {
    fn after(&self, step: &Step<K>) -> Self {
        Untouched {
            flags: self.flags.zip(&step.touched, |flags, touched| flags & !touched),
            slots: self.slots.iter().copied().filter(|slot| step.touched.get(slot.field) == 0).collect(),
        }
    }

    fn width(&self) -> i64 {
        let flags: u32 = self.flags.0.iter().map(|word| word.count_ones()).sum();
        FLAG_WIDTH * i64::from(flags) + SLOT_WIDTH * self.slots.len() as i64
    }

    #[inline(always)]
    fn digest(&self, key: &Key<K>) -> u64 {
        let mut digest = key.zip(&self.flags, |word, flags| word & flags);
        let mut classes = 0u64;
        for slot in &self.slots {
            // Where a path ends may change. That it ends here does not.
            let value = key.get(slot.field);
            classes =
                classes.wrapping_mul(3).wrapping_add(u64::from(value != 0) + u64::from(value == slot.name));
        }
        // An odd multiplier spreads the classes over the word, so that they do not cancel against the flags.
        digest.0[0] = digest.0[0].wrapping_add(classes.wrapping_mul(0x2545_f491_4f6c_dd1d));
        digest.hash()
    }
}

impl<const K: usize> Phase<K> {
    /// A phase of no steps, which only deals a layer out.
    pub fn idle() -> Self {
        Phase { steps: Vec::new(), parts: 1, untouched: Untouched { flags: Key::ZERO, slots: Vec::new() } }
    }

    #[inline(always)]
    pub fn part_of(&self, key: &Key<K>) -> usize {
        if self.parts == 1 {
            return 0;
        }
        // Scaling the high half of the digest spares a division.
        (((self.untouched.digest(key) >> 32) * self.parts as u64) >> 32) as usize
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
}

impl<'a, const K: usize> Phases<'a, K> {
    pub fn starting_at(next: usize, layout: &'a Layout<'a>) -> Self {
        // The compiler follows the frontier from the start.
        let mut compiler = Compiler::new(layout);
        for _ in 0..next {
            compiler.next::<K>();
        }
        Phases { layout, compiler, ahead: VecDeque::new(), next }
    }

    /// The longest phase that leaves enough untouched to cut `states` into small parts, given that each step
    /// multiplies them by `growth`. It has no steps only at the end of the sweep.
    pub fn take(&mut self, states: usize, growth: f64) -> Phase<K> {
        let left = self.layout.steps.len() - self.next;
        while self.ahead.len() < left.min(MOST_STEPS_IN_A_PHASE) {
            self.ahead.push_back(self.compiler.next());
        }
        let parts = (states / STATES_PER_PART).max(1);
        let mut phase = Phase { steps: Vec::new(), parts, untouched: self.whole_frontier() };
        let least_width = phase.untouched.width() as f64 - self.spare_width(states, parts);
        let mut swell = 1.0;
        while let Some(step) = self.ahead.front() {
            let untouched = phase.untouched.after(step);
            swell *= growth;
            if !phase.steps.is_empty() && ((untouched.width() as f64) < least_width || swell > MOST_SWELL) {
                break;
            }
            phase.untouched = untouched;
            phase.steps.extend(self.ahead.pop_front());
        }
        self.next += phase.steps.len();
        phase
    }

    fn whole_frontier(&self) -> Untouched<K> {
        let mut flags = Key::ZERO;
        for &flag in &self.layout.fields.flags {
            flags.fill(flag);
        }
        let borders = self.ahead.front().into_iter().flat_map(|step| &step.borders);
        Untouched {
            flags,
            slots: borders.flat_map(|border| &border.live).map(|vertex| vertex.slot).collect(),
        }
    }

    /// How much of the frontier's width a phase may touch. Each share of the width is taken to hold the same
    /// share of the bits that tell the states apart.
    fn spare_width(&self, states: usize, parts: usize) -> f64 {
        if parts == 1 {
            return f64::INFINITY;
        }
        let width = self.next.checked_sub(1).map_or(1, |last| self.layout.widths[last].max(1)) as f64;
        let needed_share = (f64::from(parts.ilog2()) + SPARE_BITS) / f64::from(states.ilog2());
        width * (1.0 - needed_share)
    }
}
