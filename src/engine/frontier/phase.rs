//! Cutting a sweep into phases, and each layer into parts that fit the cache.
//!
//! A few steps in a row (a *phase*) touch only one stretch of the frontier. States that differ elsewhere
//! cannot merge during those steps, so the layer is cut into parts by a digest of the rest, and each
//! part goes through the whole phase alone, in a table small enough for the cache. The idea is Jensen's
//! (2003), who used it to spread self-avoiding polygons over processors. A poor digest would only leave
//! equal states unmerged for a while; it cannot change a count.

use std::collections::VecDeque;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::compile::Compiler;
use super::dense::Stretch;
use super::history::History;
use super::key::{Key, with_key_words};
use super::layout::Layout;
use super::memory::{FLAG_WIDTH, SLOT_WIDTH, Slot};
use super::step::Step;
use crate::run::Threshold;

/// Two tables of this many states fit in a core's own cache.
const STATES_PER_PART: Threshold<usize> = Threshold { usual: 4096, eager: 1 };
/// A part that grows by more than this within a phase leaves the cache.
const MOST_SWELL: f64 = 6.0;
/// Grouping the states costs more than hashing them once, so shorter phases gain nothing.
const LEAST_STEPS_TO_REPLAY: Threshold<usize> = Threshold { usual: 3, eager: 1 };
/// What a phase records for each state of an average group, in all its steps and for all kinds of group.
const RECORDED_PER_STATE: f64 = 100.0;
/// The share of the frontier that a phase may have to leave alone.
const MOST_UNTOUCHED: Threshold<f64> = Threshold { usual: 1.0, eager: 0.3 };

/// What keeps a phase from being longer.
#[derive(Clone, Copy)]
struct Shape {
    /// Limits and stops are heeded, and layers saved, only between phases.
    most_steps: usize,
    /// The digest should tell apart 2^this times as many groups of states as there are parts, to fill them
    /// evenly, and 2^`least_bits` groups in all, so that a recording is replayed often.
    spare_bits: f64,
    least_bits: f64,
}

const FOR_HASHING: Shape = Shape { most_steps: 12, spare_bits: 2.0, least_bits: 0.0 };
/// Replaying a step costs far less than dealing the states out, so these phases are longer.
const FOR_REPLAYING: Shape = Shape { most_steps: 20, spare_bits: 0.5, least_bits: 7.0 };

/// A pass is to the memory what a phase is to the cache. Few loads need few groups, so its bins are less even.
const FOR_A_PASS: Shape = Shape { most_steps: 64, spare_bits: 4.0, least_bits: 0.0 };
/// So that loads can be evened out once the layer is known, even if it is larger than expected.
const BINS_PER_LOAD: usize = 6;

/// The steps of a pass, and into how many bins the layer before them is cut on the disk.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    pub start: usize,
    pub end: usize,
    bins: usize,
}

impl Cut {
    pub fn at_the_end(steps: usize) -> Cut {
        Cut { start: steps, end: steps, bins: 1 }
    }

    /// The longest start of these steps that leaves enough untouched to make so many loads of so many states.
    pub fn new(layout: &Layout, steps: Range<usize>, loads: usize, states: usize, scale: f64) -> Cut {
        let (start, last) = (steps.start, steps.end.min(steps.start + FOR_A_PASS.most_steps));
        if start == last {
            return Cut::at_the_end(start);
        }
        let spare = spare_width(layout, start, states, loads, scale, FOR_A_PASS);
        let length = with_key_words!(layout.key_words(), K => {
            let widths = Untouched::<K>::through(layout, start..last).iter().map(Untouched::width).collect::<Vec<_>>();
            widths[1..].iter().take_while(|&&width| loads == 1 || (widths[0] - width) as f64 <= spare).count()
        });
        Cut { start, end: start + length.max(1), bins: BINS_PER_LOAD * loads }
    }
}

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

/// The flags and slots that some steps leave alone.
#[derive(Clone)]
struct Untouched<const K: usize> {
    flags: Key<K>,
    slots: Vec<Slot>,
}

impl<const K: usize> Untouched<K> {
    /// The whole frontier: the flags that are open before this step, and the slots during it.
    fn all(step: Option<&Step<K>>) -> Self {
        let flags = step.map_or(Key::ZERO, |step| step.open_flags);
        let vertices = step.into_iter().flat_map(|step| &step.borders).flat_map(|border| &border.live);
        Untouched { flags, slots: vertices.map(|vertex| vertex.slot).collect() }
    }

    /// Before these steps, and after each.
    fn through(layout: &Layout, steps: Range<usize>) -> Vec<Self> {
        let (mut compiler, mut all) = (Compiler::starting_at(steps.start as u32, layout), Vec::new());
        for _ in steps {
            let step = compiler.next();
            if all.is_empty() {
                all.push(Untouched::all(Some(&step)));
            }
            all.push(all[all.len() - 1].less(step.touched));
        }
        all
    }

    fn less(&self, fields: Key<K>) -> Self {
        Untouched {
            flags: self.flags & !fields,
            slots: self.slots.iter().copied().filter(|slot| fields.get(slot.field) == 0).collect(),
        }
    }

    fn width(&self) -> i64 {
        FLAG_WIDTH * i64::from(self.flags.ones()) + SLOT_WIDTH * self.slots.len() as i64
    }

    #[inline(always)]
    fn digest(&self, key: &Key<K>) -> u64 {
        let mut digest = *key & self.flags;
        let mut classes = 0u64;
        for slot in &self.slots {
            // Where a path ends may change. That it ends here does not.
            let value = key.get(slot.field);
            classes =
                classes.wrapping_mul(3).wrapping_add(u64::from(value != 0) + u64::from(value == slot.name));
        }
        // An odd multiplier spreads the classes over the word, so that they do not cancel against the flags.
        digest.0[0] = digest.0[0].wrapping_add(classes.wrapping_mul(0x2545_f491_4f6c_dd1d));
        digest.mixed()
    }
}

impl<const K: usize> Phase<K> {
    /// A phase of no steps, which only deals a layer out.
    pub fn idle() -> Self {
        let untouched = Untouched { flags: Key::ZERO, slots: Vec::new() };
        Phase { steps: Vec::new(), parts: 1, stretch: None, untouched, is_dense: false, salt: None }
    }

    /// One that only cuts a layer into bins.
    fn binning(Cut { start, end, bins }: Cut, layout: &Layout) -> Self {
        match (bins > 1).then(|| Untouched::through(layout, start..end).pop()).flatten() {
            Some(untouched) => Phase { parts: bins, untouched, salt: Some(start as u64), ..Phase::idle() },
            None => Phase::idle(),
        }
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
    pub fn take(&mut self, pending: usize, history: &History, most_recorded: f64) -> Phase<K> {
        let (states, growth, is_dense) =
            (history.expected_after(pending), history.growth(), history.is_dense);
        let left = self.end.start - self.next;
        if left == 0 {
            return Phase::binning(self.end, self.layout);
        }
        let mut shape = if is_dense { FOR_REPLAYING } else { FOR_HASHING };
        if is_dense {
            // The more groups there are, the fewer states each has, and the less there is to record.
            shape.least_bits =
                shape.least_bits.max(libm::log2(RECORDED_PER_STATE * states as f64 / most_recorded));
        }
        // The growth over a few steps says little about many more.
        let most_steps = left.min(shape.most_steps).min(2 * pending.max(history.latest_steps()) + 1);
        while self.ahead.len() < most_steps {
            self.ahead.push_back(self.compiler.next());
        }
        let parts = (states / STATES_PER_PART.get()).max(1);
        let whole = Untouched::all(self.ahead.front());
        let least_width =
            whole.width() as f64 - spare_width(self.layout, self.next, states, parts, history.scale(), shape);
        let (mut steps, mut touched, mut read, mut swell) = (Vec::new(), Key::ZERO, Key::ZERO, 1.0);
        while let Some(step) = self.ahead.front().filter(|_| steps.len() < most_steps) {
            let left_alone = || whole.less(if is_dense { read | step.read } else { touched | step.touched });
            swell *= growth;
            let is_too_long =
                swell > MOST_SWELL || (parts > 1 && (left_alone().width() as f64) < least_width);
            // The last steps alone would be too few to replay.
            let is_last = is_dense && left - steps.len() < LEAST_STEPS_TO_REPLAY.get();
            if is_too_long && !is_last && !steps.is_empty() {
                break;
            }
            (touched, read) = (touched | step.touched, read | step.read);
            steps.extend(self.ahead.pop_front());
        }
        self.next += steps.len();
        let stretch = steps
            .first()
            .filter(|_| parts > 1 && steps.len() >= LEAST_STEPS_TO_REPLAY.get())
            .and_then(|first| {
                let unread = whole.less(read);
                Stretch::new(unread.flags, &unread.slots, &first.borders)
            });
        Phase { steps, parts, stretch, untouched: whole.less(touched), is_dense, salt: None }
    }
}

/// How much of the frontier's width the steps from this one on may touch. Each share of the width is taken to hold
/// the same share of the bits that tell the states apart. Where the whole layer is `scale` times these states,
/// some of those bits went to picking them.
fn spare_width(layout: &Layout, step: usize, states: usize, parts: usize, scale: f64, shape: Shape) -> f64 {
    let width = step.checked_sub(1).map_or(1, |last| layout.widths[last].max(1)) as f64;
    let needed_bits = shape.least_bits.max(libm::log2(parts as f64) + shape.spare_bits);
    let needed_share = (needed_bits + libm::log2(scale)) / libm::log2(states as f64 * scale);
    width * (1.0 - needed_share.min(MOST_UNTOUCHED.get()))
}
