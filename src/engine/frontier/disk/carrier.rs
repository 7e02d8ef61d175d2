//! Taking states through a pass, a load at a time, however much they grow.

use std::cell::Cell;
use std::path::Path;

use super::loads;
use crate::base::{Result, Threshold};
use crate::engine::frontier::builder::{Advance, Builder, Cutoff, Headway};
use crate::engine::frontier::cut::Cut;
use crate::engine::frontier::history::History;
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::room::Room;
use crate::engine::frontier::store::Layer;
use crate::engine::run::Run;
use crate::problem::Tally;
use crate::store::{Block, PartWriter, Shelf};

/// A load has room to grow so many times in its pass.
const USUAL_SWELL: usize = 3;
/// A share of fewer bytes is not worth starting a shard for.
const LEAST_SHARE: Threshold<usize> = Threshold { usual: 1 << 21, eager: 4000 };

/// Where the states go at the end of a pass.
pub struct Outlet {
    pub cut: Cut,
    pub part: PartWriter,
}

pub struct Carrier<'a> {
    pub layout: &'a Layout<'a>,
    pub run: &'a Run<'a>,
    pub scratch: &'a Path,
    pub room: Room,
    /// Whether replaying paid in the latest load, and so should be tried first in the next.
    pub is_dense: Cell<bool>,
}

impl Carrier<'_> {
    /// Into how many loads a layer of so many bytes is divided. Each shard gets as many.
    pub fn loads(&self, bytes: usize, shards: usize) -> usize {
        match bytes.div_ceil(self.room.bytes / USUAL_SWELL) {
            loads if loads > shards => loads.next_multiple_of(shards),
            loads => loads.max(bytes / LEAST_SHARE.get()).clamp(1, shards),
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
    pub fn pass(&self, shelf: &Shelf, mut blocks: &[Block], history: &History, out: &Outlet) -> Result<()> {
        // A little over the usual size, since the bins seldom come out even.
        let (usual, most) = (self.room.bytes * 5 / 4 / USUAL_SWELL, self.room.bytes * 3 / 4);
        while let Some(load) = loads::next(&mut blocks, usual, most) {
            self.carry(self.read(shelf, load, history.last().step)?, history, out)?;
        }
        Ok(())
    }

    /// Takes a share of the latest layer of the history to the outlet.
    pub fn carry(&self, layer: Layer, whole: &History, out: &Outlet) -> Result<()> {
        let mut history = whole.of_a_share(&layer);
        history.is_dense = self.is_dense.get();
        let mut builder = Builder::ending_in(out.cut, self.layout, Headway { layer, history });
        loop {
            let (threads, control) = (self.run.settings.threads, &self.run.control);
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
            let (Cut { start, end, .. }, shelf) = (from.cut, Shelf::of(from.part));
            history.record_pass(start, loads::states(shelf.blocks()), loads::bytes(shelf.blocks()));
            report(&history);
            if end == out.cut.start || shelf.blocks().is_empty() {
                return self.pass(&shelf, shelf.blocks(), &history, out);
            }
            from = self.nameless(self.cut(end, out.cut.start, 1, &history))?;
            self.pass(&shelf, shelf.blocks(), &history, &from)?;
        }
    }

    /// Of a shelf at the end of the sweep.
    pub fn tally(&self, shelf: &Shelf) -> Result<Tally> {
        let mut tally = Tally::default();
        for block in shelf.blocks().chunks(1) {
            tally.add_times(&self.layout.tally(&self.read(shelf, block, self.layout.steps.len())?), 1);
        }
        Ok(tally)
    }

    pub fn report(&self, history: &History, remark: &str) {
        let (now, steps) = (history.last(), self.layout.steps.len());
        let detail = || format!("step {} of {steps}, {} states on the disk{remark}", now.step, now.states);
        self.run.report(history.fraction(&self.layout.widths), detail);
    }

    fn read(&self, shelf: &Shelf, blocks: &[Block], step: usize) -> Result<Layer> {
        loads::read(shelf, blocks, step, self.layout.key_words(), self.run)
    }

    fn write(&self, layer: Layer, out: &Outlet) -> Result<()> {
        debug_assert!(layer.is_empty() || layer.step == out.cut.start);
        loads::write(&layer, &out.part, self.run)?;
        drop(layer);
        self.room.tidy();
        Ok(())
    }
}
