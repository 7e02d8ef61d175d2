//! Taking states through a pass, a load at a time, however much they grow.

use std::cell::Cell;
use std::path::Path;

use num_bigint::BigUint;

use super::loads;
use crate::base::{Result, thresholds};
use crate::engine::frontier::builder::{Advance, Builder, Cutoff, Headway};
use crate::engine::frontier::cut::Cut;
use crate::engine::frontier::half::Half;
use crate::engine::frontier::history::History;
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::room::Room;
use crate::engine::frontier::store::Layer;
use crate::engine::run::Run;
use crate::problem::Tally;
use crate::store::{Block, PartWriter, Spill, SweepId};

/// A load has room to grow so many times in its pass.
const USUAL_SWELL: usize = 3;

/// Where the states go at the end of a pass.
pub struct Outlet {
    pub cut: Cut,
    pub part: PartWriter,
}

pub struct Carrier<'a> {
    pub layout: &'a Layout<'a>,
    /// If the sweep is a half's, in which case the layout is that one's too.
    pub half: Option<&'a Half<'a>>,
    pub run: &'a Run<'a>,
    pub scratch: &'a Path,
    pub room: Room,
    /// Whether replaying paid in the latest load, and so should be tried first in the next.
    pub is_dense: Cell<bool>,
}

impl Carrier<'_> {
    /// The step at which the sweep ends.
    pub fn end(&self) -> usize {
        self.half.map_or(self.layout.steps.len(), |half| half.end)
    }

    pub fn id(&self) -> SweepId {
        self.half.map_or_else(|| self.layout.id(), Half::id)
    }

    /// Into how many loads a layer of so many bytes is divided. Each shard gets as many.
    pub fn loads(&self, bytes: usize, shards: usize) -> usize {
        match bytes.div_ceil(self.room.bytes / USUAL_SWELL) {
            loads if loads > shards => loads.next_multiple_of(shards),
            loads => loads.max(bytes / thresholds::LEAST_SHARE.get()).clamp(1, shards),
        }
    }

    /// For the layer at `start`, which is still to come. The pass ends at step `last`, or before.
    pub fn cut(&self, start: usize, last: usize, shards: usize, history: &History) -> Cut {
        let states = history.expected_after(start - history.last().step);
        let bytes = states as f64 * history.bytes as f64 / history.last().states.max(1.0);
        Cut::new(self.layout, start..last, self.loads(bytes as usize, shards), states, history.scale())
    }

    pub fn nameless(&self, cut: Cut) -> Result<Outlet> {
        Ok(Outlet { cut, part: PartWriter::nameless(self.scratch)? })
    }

    /// Takes these blocks to the outlet. They are of the latest layer of the history.
    pub fn pass(&self, spilled: &Spill, mut blocks: &[Block], history: &History, out: &Outlet) -> Result<()> {
        // A little over the usual size, since the bins seldom come out even.
        let usual = self.room.bytes * 5 / 4 / USUAL_SWELL;
        let most = self.room.bytes * 3 / 4;
        while let Some(load) = loads::next(&mut blocks, usual, most) {
            self.carry(self.read(spilled, load, history.last().step)?, history, out)?;
        }
        Ok(())
    }

    /// Takes a share of the latest layer of the history to the outlet.
    pub fn carry(&self, layer: Layer, whole: &History, out: &Outlet) -> Result<()> {
        let mut history = whole.of_a_share(&layer);
        history.is_dense = self.is_dense.get();
        let mut builder = Builder::ending_in(out.cut, self.layout, Headway { layer, history });
        loop {
            let threads = self.run.settings.threads;
            let control = &self.run.control;
            let advance = builder.advance_in(self.room, Cutoff::NONE, threads, control)?;
            self.is_dense.set(builder.history.is_dense);
            match advance {
                Advance::Overflowed(left) if builder.layer.step < out.cut.start => {
                    return self.by_way_of_the_disk(builder.headway(), left, out);
                }
                Advance::Overflowed(left) => {
                    let Headway { layer, history } = builder.headway();
                    self.write(layer, out)?;
                    let history = history.of_a_share(&left);
                    builder = Builder::ending_in(out.cut, self.layout, Headway { layer: left, history });
                }
                _ if builder.is_finished() => return self.write(builder.layer, out),
                _ => {}
            }
        }
    }

    /// A load that has outgrown the memory before the end of its pass becomes a small sweep of its own.
    fn by_way_of_the_disk(&self, overflowed: Headway, left: Layer, out: &Outlet) -> Result<()> {
        let history = overflowed.history.clone();
        let aside = self.nameless(self.cut(overflowed.layer.step, out.cut.start, 1, &history))?;
        self.spill(overflowed, left, &aside)?;
        self.sweep(aside, history, out, &|_| {})
    }

    /// Finishes a phase that has overflowed, straight into an outlet at its end.
    pub fn spill(&self, Headway { layer: made, history }: Headway, left: Layer, out: &Outlet) -> Result<()> {
        self.sort_into(made, out)?;
        self.carry(left, &history, out)
    }

    /// For states that are already at the outlet's step.
    pub fn sort_into(&self, layer: Layer, out: &Outlet) -> Result<()> {
        let Headway { layer, history } = Headway::at(layer);
        self.carry(layer, &history, out)
    }

    /// Takes all that was written to a nameless outlet on to another, by as many passes as that takes.
    pub fn sweep(
        &self,
        mut from: Outlet,
        mut history: History,
        out: &Outlet,
        report: &dyn Fn(&History),
    ) -> Result<()> {
        loop {
            let (Cut { start, end, .. }, spilled) = (from.cut, Spill::of(from.part));
            history.record_pass(start, loads::states(spilled.blocks()), loads::bytes(spilled.blocks()));
            report(&history);
            if end == out.cut.start || spilled.blocks().is_empty() {
                return self.pass(&spilled, spilled.blocks(), &history, out);
            }
            from = self.nameless(self.cut(end, out.cut.start, 1, &history))?;
            self.pass(&spilled, spilled.blocks(), &history, &from)?;
        }
    }

    /// Of a spilled at the end of the sweep.
    pub fn tally(&self, spilled: &Spill) -> Result<Tally> {
        if let Some(half) = self.half {
            return self.join(half, spilled).map(Tally::of);
        }
        let mut tally = Tally::default();
        for block in spilled.blocks().chunks(1) {
            tally.add_times(&self.layout.tally(&self.read(spilled, block, self.end())?), 1);
        }
        Ok(tally)
    }

    /// One more pass brings each state into the same bin as those that it is multiplied with.
    fn join(&self, half: &Half, spilled: &Spill) -> Result<BigUint> {
        let usual = self.room.bytes / USUAL_SWELL;
        let mut blocks = spilled.blocks();
        let bytes = loads::bytes(blocks) + loads::states(blocks) * Half::BYTES_TO_JOIN as usize;
        let dealt = PartWriter::nameless(self.scratch)?;
        while let Some(load) = loads::next(&mut blocks, usual, usual) {
            let layer = half.deal(&self.read(spilled, load, half.end)?, bytes.div_ceil(2 * usual));
            loads::write(&layer, &dealt, self.run.settings.threads, &self.run.control)?;
        }
        let dealt = Spill::of(dealt);
        loads::bins(dealt.blocks()).map(|bin| Ok(half.join(&self.read(&dealt, bin, half.end)?))).sum()
    }

    pub fn report(&self, history: &History, remark: &str) {
        let now = history.last();
        let steps = self.end();
        let detail = || format!("step {} of {steps}, {} states on the disk{remark}", now.step, now.states);
        self.run.report(history.fraction(&self.layout.widths[..steps]), detail);
    }

    fn read(&self, spilled: &Spill, blocks: &[Block], step: usize) -> Result<Layer> {
        loads::read(spilled, blocks, step, self.layout.key_words(), self.run)
    }

    fn write(&self, layer: Layer, out: &Outlet) -> Result<()> {
        debug_assert!(layer.is_empty() || layer.step == out.cut.start);
        loads::write(&layer, &out.part, self.run.settings.threads, &self.run.control)?;
        drop(layer);
        self.room.tidy();
        Ok(())
    }
}
