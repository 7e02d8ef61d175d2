//! The part of the frontier that some steps leave alone, by which a layer can be cut up for those steps.

use std::ops::Range;

use super::compile::Compiler;
use super::key::{Field, Key};
use super::layout::Layout;
use super::memory::{Border, FLAG_WIDTH, SLOT_WIDTH, Slot};
use super::step::Step;
use crate::base::thresholds;

/// What keeps a phase, or a pass, from being longer.
#[derive(Clone, Copy)]
pub struct Shape {
    /// Limits and stops are heeded, and layers saved, only between phases.
    pub most_steps: usize,
    /// The digest should tell apart 2^this times as many groups of states as there are parts, to fill them
    /// evenly, and 2^`least_bits` groups in all, so that a recording is replayed often.
    pub spare_bits: f64,
    pub least_bits: f64,
}

impl Shape {
    /// How much of the frontier's width the steps from this one on may touch. Each share of the width is taken to hold
    /// the same share of the bits that tell the states apart. Where the whole layer is `scale` times these states,
    /// some of those bits went to picking them.
    pub fn spare_width(self, layout: &Layout, step: usize, states: usize, parts: usize, scale: f64) -> f64 {
        let width = step.checked_sub(1).map_or(1, |last| layout.widths[last].max(1)) as f64;
        let needed_bits = self.least_bits.max(libm::log2(parts as f64) + self.spare_bits);
        let needed_share = (needed_bits + libm::log2(scale)) / libm::log2(states as f64 * scale);
        width * (1.0 - needed_share.min(thresholds::MOST_UNTOUCHED.get()))
    }
}

/// The flags and slots that some steps leave alone.
#[derive(Clone)]
pub struct Untouched<const K: usize> {
    pub flags: Key<K>,
    pub slots: Vec<Slot>,
    /// The others.
    touched: Vec<Slot>,
    /// Where the slots name the parts of one graph, the field of each part's size.
    sizes: Option<Vec<Field>>,
}

impl<const K: usize> Untouched<K> {
    /// The whole frontier: the flags that are open before this step, and the slots during it.
    pub fn all(step: Option<&Step<K>>) -> Self {
        let flags = step.map_or(Key::ZERO, |step| step.open_flags);
        let borders = step.map_or(&[][..], |step| &step.borders);
        let slots = borders.iter().flat_map(|border| &border.live).map(|vertex| vertex.slot).collect();
        let sizes = match borders {
            [Border { parts: Some(parts), .. }] => Some(parts.notes.iter().map(|note| note.size).collect()),
            _ => None,
        };
        Untouched { flags, slots, touched: Vec::new(), sizes }
    }

    /// Before these steps, and after each.
    pub fn through(layout: &Layout, steps: Range<usize>) -> Vec<Self> {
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

    pub fn less(&self, fields: Key<K>) -> Self {
        let (slots, touched): (Vec<_>, Vec<_>) =
            self.slots.iter().partition(|slot| fields.get(slot.field) == 0);
        let touched = [touched, self.touched.clone()].concat();
        Untouched { flags: self.flags & !fields, slots, touched, sizes: self.sizes.clone() }
    }

    pub fn width(&self) -> i64 {
        FLAG_WIDTH * i64::from(self.flags.ones()) + SLOT_WIDTH * self.slots.len() as i64
    }

    #[inline(always)]
    pub fn digest(&self, key: &Key<K>) -> u64 {
        let mut digest = *key & self.flags;
        let classes = match &self.sizes {
            Some(sizes) => self.digest_of_parts(key, sizes),
            None => self.digest_of_paths(key),
        };
        // An odd multiplier spreads the classes over the word, so that they do not cancel against the flags.
        digest.0[0] = digest.0[0].wrapping_add(classes.wrapping_mul(0x2545_f491_4f6c_dd1d));
        digest.mixed()
    }

    #[inline(always)]
    fn digest_of_paths(&self, key: &Key<K>) -> u64 {
        let mut classes = 0u64;
        for slot in &self.slots {
            // Where a path ends may change. That it ends here does not.
            let value = key.get(slot.field);
            classes =
                classes.wrapping_mul(3).wrapping_add(u64::from(value != 0) + u64::from(value == slot.name));
        }
        classes
    }

    /// Slots in a row are mostly neighbours, whose bond is decided for good. And a part that is not touched keeps its size.
    #[inline(never)]
    fn digest_of_parts(&self, key: &Key<K>, sizes: &[Field]) -> u64 {
        let touched = self.touched.iter().fold(1u64, |parts, slot| parts | 1 << key.get(slot.field));
        let mut classes = 0u64;
        let mut previous = 0;
        for slot in &self.slots {
            let part = key.get(slot.field);
            let size = if touched >> part & 1 == 0 { key.get(sizes[part as usize - 1]) } else { 0 };
            classes = classes.wrapping_mul(61).wrapping_add(2 * size + u64::from(part == previous));
            previous = part;
        }
        classes
    }
}
