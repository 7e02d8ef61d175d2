//! The layers of a finished sweep: as many as memory allows, from which the others are made again.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::control::memory;
use crate::engine::frontier::builder::{Builder, Cutoff, Headway, Hopeless};
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::limbs;
use crate::engine::frontier::store::Layer;
use crate::error::Result;
use crate::run::{Run, Threshold};

/// The rest of the free memory is left to the allocator's waste, and to what a fold makes.
const SHARE_OF_MEMORY: f64 = 0.7;
/// A layer is made again, with its recordings, while the table of a later one is held.
const LAYERS_AT_WORK: usize = 5;
const MOST_KEPT: Threshold<usize> = Threshold { usual: usize::MAX, eager: 3 };

pub struct Archive {
    /// In the order of their steps. The first is that of step 0, and is never dropped.
    kept: Vec<Kept>,
    /// The states of the last layer that are solutions, each as its key and its count.
    pub accepted: Vec<(Vec<u64>, Vec<u64>)>,
    threads: usize,
    /// In bytes: what it may use, what it has kept, and the largest layer so far.
    room: usize,
    used: usize,
    largest: usize,
}

struct Kept {
    layer: Layer,
    /// The step up to which the layer's parts do not interact.
    end: usize,
}

impl Archive {
    /// Sweeps on from `headway`, and keeps no layer whose phase ends by `first_needed`. `None` if it is given up.
    pub fn new(
        layout: &Layout,
        headway: Headway,
        first_needed: usize,
        (limit, is_hopeless): (Cutoff, Hopeless),
        threads: usize,
        run: &Run,
    ) -> Result<Option<Archive>> {
        let free = run.settings.max_memory.saturating_sub(memory::resident());
        let mut archive = Archive {
            kept: vec![Kept { layer: Layer::first(layout.key_words()), end: 0 }],
            accepted: Vec::new(),
            threads,
            room: (SHARE_OF_MEMORY * free as f64) as usize,
            used: 0,
            largest: 0,
        };
        let mut builder = Builder::new(layout, headway, layout.steps.len());
        while !builder.is_finished() {
            if builder.end_of_phase() > first_needed {
                archive.offer(&builder);
            }
            if is_hopeless(&builder) || !builder.advance(limit, threads, &run.control)? {
                return Ok(None);
            }
            run.report(builder.history.fraction(&layout.widths), || builder.progress());
        }
        let accepted = builder.layer.records().filter(|(key, _)| layout.accepted_grade(key).is_some());
        archive.accepted = accepted.map(|(key, count)| (key.to_vec(), count.to_vec())).sorted().collect();
        Ok(Some(archive))
    }

    pub fn total(&self) -> BigUint {
        self.accepted.iter().map(|(_, count)| limbs::to_big(count)).sum()
    }

    /// An earlier layer whose parts can each be taken to this step alone.
    pub fn before(&mut self, end: usize, layout: &Layout, run: &Run) -> Result<&Layer> {
        let steps = layout.steps.len();
        run.report(1.0 - end as f64 / steps as f64, || format!("back at step {end} of {steps}"));
        run.control.check()?;
        if self.kept[self.place_of(end) - 1].end < end {
            // Layers that the walk has passed are the first to make room.
            self.forget_from(end);
            self.sweep_again(end, layout, run)?;
        }
        Ok(&self.kept[self.place_of(end) - 1].layer)
    }

    pub fn forget_from(&mut self, step: usize) {
        for Kept { layer, .. } in self.kept.drain(self.place_of(step).max(1)..) {
            self.used -= layer.bytes();
        }
    }

    fn place_of(&self, step: usize) -> usize {
        self.kept.partition_point(|kept| kept.layer.step < step)
    }

    /// Goes on from the latest layer until a phase is left before `end`.
    fn sweep_again(&mut self, end: usize, layout: &Layout, run: &Run) -> Result<()> {
        let start = self.kept[self.kept.len() - 1].layer.clone();
        let (first, mut builder) = (start.step, Builder::new(layout, Headway::at(start), end));
        while builder.end_of_phase() < end {
            if builder.layer.step > first {
                self.offer(&builder);
            }
            builder.advance(Cutoff::NONE, self.threads, &run.control)?;
        }
        self.keep(builder.headway().layer, end);
        Ok(())
    }

    /// Keeps a copy of the builder's layer, if room can be made for it.
    fn offer(&mut self, builder: &Builder) {
        let (layer, end, bytes) = (&builder.layer, builder.end_of_phase(), builder.history.bytes);
        self.largest = self.largest.max(bytes);
        let room = self.room.saturating_sub(LAYERS_AT_WORK * self.largest);
        // The first layer of a builder has not yet been cut into parts.
        let mut is_wanted = layer.step < end;
        while self.kept.len() > 1 && (self.used + bytes > room || self.kept.len() >= MOST_KEPT.get()) {
            // Where the layers lie closest, one is missed the least.
            let steps = self.kept.iter().map(|kept| kept.layer.step).chain([layer.step]);
            let gaps = steps.tuple_windows().map(|(before, _, after)| after - before);
            let (place, gap) = (1..).zip(gaps).min_by_key(|&(_, gap)| gap).expect("two are kept");
            let own_gap = end - self.kept[self.kept.len() - 1].layer.step;
            is_wanted &= own_gap > gap;
            if !is_wanted && self.used <= room {
                return;
            }
            self.used -= self.kept.remove(place).layer.bytes();
        }
        if is_wanted && self.used + bytes <= room {
            self.keep(layer.clone(), end);
        }
    }

    fn keep(&mut self, layer: Layer, end: usize) {
        self.used += layer.bytes();
        self.kept.push(Kept { layer, end });
    }
}
