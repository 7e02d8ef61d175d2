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
use super::order::{FLAG_WIDTH, SLOT_WIDTH};
use super::step::{Slot, Step};

/// Two tables of this many states fit in a core's own cache.
const STATES_PER_PART: usize = 4096;
const MOST_STEPS_IN_A_PHASE: usize = 12;

/// Some steps, and how the layer before them is cut into parts.
pub struct Phase<const K: usize> {
    pub steps: Vec<Step<K>>,
    pub parts: usize,
    /// The untouched flags, and the untouched slots.
    flags: Key<K>,
    slots: Vec<Slot>,
}

impl<const K: usize> Phase<K> {
    /// A phase of no steps, which only deals a layer out.
    pub fn idle() -> Self {
        Phase { steps: Vec::new(), parts: 1, flags: Key::ZERO, slots: Vec::new() }
    }

    #[inline(always)]
    pub fn part_of(&self, key: &Key<K>) -> usize {
        if self.parts == 1 {
            return 0;
        }
        let mut digest = key.zip(&self.flags, |word, flags| word & flags);
        let mut kinds = 0u64;
        for slot in &self.slots {
            // Where a path ends may change. That it ends here does not.
            let value = key.get(slot.field);
            kinds = kinds.wrapping_mul(3).wrapping_add(u64::from(value != 0) + u64::from(value == slot.name));
        }
        digest.0[0] = digest.0[0].wrapping_add(kinds.wrapping_mul(0x2545_f491_4f6c_dd1d));
        (((digest.hash() >> 32) * self.parts as u64) >> 32) as usize
    }
}

pub struct Planner<'a, const K: usize> {
    layout: &'a Layout<'a>,
    compiler: Compiler<'a>,
    /// Compiled but not yet in a phase.
    ahead: VecDeque<Step<K>>,
    /// The number of the first of those.
    pub next: usize,
}

impl<'a, const K: usize> Planner<'a, K> {
    pub fn starting_at(next: usize, layout: &'a Layout<'a>) -> Self {
        let mut compiler = Compiler::new(layout);
        (0..next).for_each(|_| drop(compiler.next::<K>()));
        Planner { layout, compiler, ahead: VecDeque::new(), next }
    }

    /// The longest phase that leaves enough untouched to cut `states` into small parts.
    pub fn plan(&mut self, states: usize, growth: f64) -> Phase<K> {
        let left = self.layout.steps.len() - self.next;
        while self.ahead.len() < left.min(MOST_STEPS_IN_A_PHASE) {
            self.ahead.push_back(self.compiler.next());
        }
        let parts = (states / STATES_PER_PART).max(1);
        let mut flags = Key::ZERO;
        self.layout.flags.iter().for_each(|&flag| flags.fill(flag));
        let graphs = self.ahead.front().map_or(&[][..], |step| &step.graphs);
        let mut slots: Vec<Slot> =
            graphs.iter().flat_map(|graph| &graph.live).map(|&(slot, _)| slot).collect();
        let mut phase = Phase { steps: Vec::new(), parts, flags, slots: slots.clone() };

        // Widths are in tenths of a bit, and in proportion to how much each memory tells states apart.
        let width = self.next.checked_sub(1).map_or(1, |last| self.layout.widths[last].max(1)) as f64;
        let needed = if parts == 1 {
            0.0
        } else {
            (f64::from(parts.ilog2()) + 4.0) / f64::from(states.ilog2()) * width
        };
        let (mut untouched, mut swell) = (width, 1.0);
        while let Some(step) = self.ahead.front() {
            let before = (flags.0.iter().map(|word| word.count_ones()).sum::<u32>(), slots.len());
            flags = flags.zip(&step.touched, |flags, touched| flags & !touched);
            slots.retain(|slot| step.touched.get(slot.field) == 0);
            let lost_flags = before.0 - flags.0.iter().map(|word| word.count_ones()).sum::<u32>();
            untouched -=
                (FLAG_WIDTH * i64::from(lost_flags) + SLOT_WIDTH * (before.1 - slots.len()) as i64) as f64;
            swell *= growth;
            if !phase.steps.is_empty() && ((parts > 1 && untouched < needed) || swell > 2.0) {
                break;
            }
            (phase.flags, phase.slots) = (flags, slots.clone());
            phase.steps.extend(self.ahead.pop_front());
        }
        self.next += phase.steps.len();
        phase
    }
}
