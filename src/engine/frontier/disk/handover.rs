//! Where a count leaves the memory for the disk, or takes up what it left there.

use std::cell::Cell;

use super::carrier::{Carrier, Outlet};
use super::kept::Kept;
use super::plan::Plan;
use crate::base::{Error, Result, Stop, Threshold};
use crate::engine::frontier::builder::Headway;
use crate::engine::frontier::cut::Cut;
use crate::engine::frontier::history::History;
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::room::Room;
use crate::engine::frontier::saver::{self, Saved};
use crate::engine::frontier::store::Layer;
use crate::engine::run::{Note, Run};
use crate::problem::{Problem, Tally};
use crate::store::{Folder, PartWriter, Shelf, SweepId};

/// The first shard sweeps alone until a layer is this large, which is worth a second or so of work.
const WORTH_SHARING: Threshold<usize> = Threshold { usual: 1 << 25, eager: 1 };
/// A count by itself stays in memory for as long as it fits.
const WORTH_SPILLING: Threshold<usize> = Threshold { usual: usize::MAX, eager: 1 };

/// The scratch folder, as one sweep uses it.
pub struct Disk<'a> {
    carrier: Carrier<'a>,
    /// Where the parts are kept, if there is a journal.
    folder: Option<Folder>,
}

/// The sweep whose parts the journal's count has left. Of shards, only the first may start one.
pub fn saved_sweep(problem: &Problem, run: &Run) -> Result<Option<SweepId>> {
    if let Some(plan) = folder(problem, run)?.map_or(Ok(None), |folder| Plan::latest(&folder))? {
        return Ok(Some(plan.sweep));
    }
    let known = run.journal.and_then(|journal| journal.known_parts(problem.fingerprint()));
    if let Some(known) = known.filter(|known| !known.exists()) {
        run.note(Note::PartsMissing { folder: known.path().to_owned() });
    }
    if run.follows_a_sweep() { Err(Error::Stopped(Stop::Waiting)) } else { Ok(None) }
}

/// Removes the parts of a sweep that cannot be continued.
pub fn set_aside(problem: &Problem, run: &Run) -> Result<()> {
    if let Some(folder) = folder(problem, run)? {
        folder.remove()?;
        run.note(Note::LayerSetAside { layer: folder.path().to_owned() });
    }
    Ok(())
}

fn folder(problem: &Problem, run: &Run) -> Result<Option<Folder>> {
    // A shard that searches sweeps only on the side, and by itself.
    let journal = run.journal.filter(|_| !run.is_shard() || run.shared_sweep().is_some());
    journal.map_or(Ok(None), |journal| journal.parts(problem.fingerprint(), run.settings.scratch.as_deref()))
}

impl<'a> Disk<'a> {
    /// `None` without a scratch folder. `held` is the bytes of states that are in memory.
    pub fn new(layout: &'a Layout<'a>, held: usize, run: &'a Run<'a>) -> Result<Option<Self>> {
        let Some(scratch) = run.settings.scratch.as_deref() else { return Ok(None) };
        // A folder that cannot be written should not be found out hours later.
        PartWriter::nameless(scratch)?;
        let room = Room::within(run.settings.max_memory, held);
        let carrier = Carrier { layout, run, scratch, room, is_dense: Cell::new(false) };
        Ok(Some(Disk { carrier, folder: folder(layout.problem, run)? }))
    }

    /// That of the sweep while it is in memory.
    pub fn room(&self) -> Room {
        let is_shared = self.carrier.run.shared_sweep().is_some_and(|shard| shard.count > 1);
        self.carrier.room.at_most(if is_shared { WORTH_SHARING } else { WORTH_SPILLING }.get())
    }

    /// The count, if the sweep is on the disk already.
    pub fn resume(&self) -> Result<Option<Tally>> {
        let Some(kept) = self.kept() else { return Ok(None) };
        match Plan::latest(kept.folder)? {
            Some(plan) if plan.sweep.fits(&saver::identify(self.carrier.layout)) => {
                self.carrier.is_dense.set(plan.history.is_dense);
                kept.journal.find_parts(kept.problem, kept.folder)?;
                kept.finish().map(Some)
            }
            None if !self.carrier.run.follows_a_sweep() => Ok(None),
            // Another process has changed the folder since this sweep was chosen.
            _ => Err(Error::Stopped(Stop::Waiting)),
        }
    }

    /// The count, from a phase that has overflowed.
    pub fn after_overflow(&self, overflowed: Headway, left: Layer) -> Result<Tally> {
        let (step, history) = (overflowed.layer.step, overflowed.history.clone());
        self.carrier.is_dense.set(history.is_dense);
        self.count(step, history, |out| self.carrier.spill(overflowed, left, out))
    }

    /// The count, from a saved layer that is too large to load.
    pub fn after_saving(&self, saved: &Saved) -> Result<Tally> {
        let most_states = saved.bytes / (size_of::<u64>() * (self.carrier.layout.key_words() + 1));
        let mut history = History::default();
        history.record(saved.step, most_states, saved.bytes, 0);
        let (run, portion) = (self.carrier.run, self.carrier.room.bytes / 2);
        self.count(saved.step, history, |out| {
            let rest = saved.load(portion, run, |layer| self.carrier.sort_into(layer, out))?;
            self.carrier.sort_into(rest, out)
        })
    }

    /// `fill` writes the layer at `step`, to which the history leads.
    fn count(
        &self,
        step: usize,
        history: History,
        fill: impl FnOnce(&Outlet) -> Result<()>,
    ) -> Result<Tally> {
        let Carrier { layout, run, scratch, .. } = self.carrier;
        run.note(Note::OnDisk { scratch: scratch.to_owned() });
        if let Some(kept) = self.kept() {
            kept.begin(step, history, fill)?;
            kept.journal.layer.remove_that_of(kept.problem)?;
            return kept.finish();
        }
        let end = layout.steps.len();
        let first = self.carrier.nameless(self.carrier.cut(step, end, 1, &history))?;
        fill(&first)?;
        let last = self.carrier.nameless(Cut::at_the_end(end))?;
        self.carrier.sweep(first, history, &last, &|history| self.carrier.report(history, ""))?;
        self.carrier.tally(&Shelf::of(last.part))
    }

    fn kept(&self) -> Option<Kept<'_>> {
        let (carrier, problem) = (&self.carrier, self.carrier.layout.problem.fingerprint());
        Some(Kept { carrier, journal: carrier.run.journal?, problem, folder: self.folder.as_ref()? })
    }
}
