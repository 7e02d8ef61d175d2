//! The layers of a finished sweep: as many as memory allows, from which the others are made again.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::base::{Result, memory, thresholds};
use crate::engine::frontier::builder::{Builder, Cutoff, Headway, Hopeless};
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::limbs;
use crate::engine::frontier::store::Layer;
use crate::engine::run::Run;

/// The rest of the free memory is left to the allocator's waste, and to what a fold makes.
const SHARE_OF_MEMORY: f64 = 0.8;
/// Fewer bytes are soon used again.
const WORTH_RELEASING: usize = 1 << 18;

/// What a fold asks of an archive.
#[derive(Clone, Copy)]
pub struct Needs {
    /// It walks back no further than this.
    pub first_step: usize,
    /// The memory that it works in, as a multiple of the layer at hand. A sweep alone takes about 1.3.
    pub layers_at_work: f64,
    pub threads: usize,
}

impl Needs {
    /// Those of a fold that redoes each phase for only a few states.
    pub fn of_a_walk(threads: usize) -> Needs {
        Needs { first_step: 0, layers_at_work: 2.0, threads }
    }
}

pub struct Archive {
    /// In the order of their steps. The first is that of step 0, and is never dropped.
    kept: Vec<Checkpoint>,
    /// The states of the last layer that are solutions, each as its key and its count.
    pub accepted: Vec<(Vec<u64>, Vec<u64>)>,
    needs: Needs,
    /// In bytes: what it may use, what it has kept, and the latest layer that it gave away.
    room: usize,
    used: usize,
    given: usize,
}

struct Checkpoint {
    layer: Layer,
    /// The step up to which the layer's parts do not interact.
    end: usize,
}

impl Archive {
    /// Sweeps on from `headway`. `None` if it is given up.
    pub fn new(
        layout: &Layout,
        headway: Headway,
        needs: Needs,
        limit: Cutoff,
        is_hopeless: Hopeless,
        run: &Run,
    ) -> Result<Option<Archive>> {
        let free = run.settings.max_memory.saturating_sub(memory::resident());
        let mut archive = Archive {
            kept: vec![Checkpoint { layer: Layer::first(layout.key_words()), end: 0 }],
            accepted: Vec::new(),
            needs,
            room: (SHARE_OF_MEMORY * free as f64) as usize,
            used: 0,
            given: 0,
        };
        let mut builder = Builder::new(layout, headway, layout.steps.len());
        while !builder.is_finished() {
            if builder.end_of_phase() > needs.first_step {
                archive.offer(&builder);
            }
            if is_hopeless(&builder) || !builder.advance(limit, needs.threads, &run.control)? {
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
            memory::release_freed();
            self.sweep_again(end, layout, run)?;
        }
        Ok(&self.kept[self.place_of(end) - 1].layer)
    }

    /// The same, for a fold that will not come back to it.
    pub fn take_before(&mut self, end: usize, layout: &Layout, run: &Run) -> Result<Layer> {
        self.before(end, layout, run)?;
        self.forget_from(end);
        let Checkpoint { layer, .. } = self.kept.pop().expect("it is the last");
        self.given = layer.bytes();
        self.used -= self.given;
        Ok(layer)
    }

    fn forget_from(&mut self, step: usize) {
        for Checkpoint { layer, .. } in self.kept.drain(self.place_of(step).max(1)..) {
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
            builder.advance(Cutoff::NONE, self.needs.threads, &run.control)?;
        }
        self.keep(builder.headway().layer, end);
        Ok(())
    }

    /// Keeps a copy of the builder's layer, if room can be made for it.
    fn offer(&mut self, builder: &Builder) {
        let (layer, end, bytes) = (&builder.layer, builder.end_of_phase(), builder.history.bytes);
        let next = builder.history.expected_after(end - layer.step) as f64 * builder.history.bytes_per_state;
        let at_work = self.needs.layers_at_work * next.max(bytes.max(self.given) as f64);
        let room = self.room.saturating_sub(at_work as usize);
        // The first layer of a builder has not yet been cut into parts.
        let (mut is_wanted, used) = (layer.step < end, self.used);
        while self.kept.len() > 1
            && (self.used + bytes > room || self.kept.len() >= thresholds::MOST_CHECKPOINTS.get())
        {
            // Where the layers lie closest, one is missed the least. That may be the new one.
            let steps = self.kept.iter().map(|kept| kept.layer.step).chain([layer.step]);
            let gaps = steps.tuple_windows().map(|(before, _, after)| after - before);
            let (place, gap) = (1..).zip(gaps).min_by_key(|&(_, gap)| gap).expect("two are kept");
            is_wanted &= end - self.kept[self.kept.len() - 1].layer.step > gap;
            if !is_wanted && self.used <= room {
                break;
            }
            self.used -= self.kept.remove(place).layer.bytes();
        }
        if used - self.used > WORTH_RELEASING {
            memory::release_freed();
        }
        if is_wanted && self.used + bytes <= room {
            self.keep(layer.clone(), end);
        }
    }

    fn keep(&mut self, layer: Layer, end: usize) {
        self.used += layer.bytes();
        self.kept.push(Checkpoint { layer, end });
    }
}
