//! Where a count leaves the memory for the disk, or takes up what it left there.

use std::cell::Cell;

use super::carrier::{Carrier, Outlet};
use super::loads;
use super::passes::Passes;
use super::plan::Plan;
use crate::base::{Error, Result, Stop, thresholds};
use crate::engine::frontier::builder::Headway;
use crate::engine::frontier::cut::Cut;
use crate::engine::frontier::half::Half;
use crate::engine::frontier::history::History;
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::room::Room;
use crate::engine::frontier::store::Layer;
use crate::engine::run::{Note, Run};
use crate::problem::{Problem, Tally};
use crate::store::{Folder, PartWriter, Spill, SweepId};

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
    match run.journal {
        Some(_) if run.is_shard() && run.shared_sweep().is_none() => Ok(None),
        Some(journal) => journal.parts(problem.fingerprint(), run.settings.scratch.as_deref()),
        None => Ok(None),
    }
}

impl<'a> Disk<'a> {
    /// `None` without a scratch folder. `held` is the bytes of states that are in memory.
    pub fn new(layout: &'a Layout<'a>, held: usize, run: &'a Run<'a>) -> Result<Option<Self>> {
        let Some(scratch) = run.settings.scratch.as_deref() else { return Ok(None) };
        // A folder that cannot be written should not be found out hours later.
        PartWriter::nameless(scratch)?;
        let room = Room::within(run.settings.max_memory, held);
        let carrier = Carrier { layout, half: None, run, scratch, room, is_dense: Cell::new(false) };
        Ok(Some(Disk { carrier, folder: folder(layout.problem, run)? }))
    }

    /// That of the sweep while it is in memory.
    pub fn room(&self) -> Room {
        let is_shared = self.carrier.run.shared_sweep().is_some_and(|shard| shard.count > 1);
        self.carrier
            .room
            .at_most(if is_shared { &thresholds::WORTH_SHARING } else { &thresholds::WORTH_SPILLING }.get())
    }

    /// The same for only the half, and its join.
    pub fn halved(self, half: &'a Half<'a>) -> Self {
        Disk { carrier: Carrier { layout: &half.layout, half: Some(half), ..self.carrier }, ..self }
    }

    /// Whether what is on the disk already is of this half.
    pub fn holds(&self, half: &Half) -> Result<bool> {
        let plan = self.folder.as_ref().map_or(Ok(None), Plan::latest)?;
        Ok(plan.is_some_and(|plan| plan.sweep.fits(&half.id())))
    }

    /// The count, if the sweep is on the disk already.
    pub fn resume(&self) -> Result<Option<Tally>> {
        let Some(passes) = self.passes() else { return Ok(None) };
        match Plan::latest(passes.folder)? {
            Some(plan) if plan.sweep.fits(&self.carrier.id()) => {
                self.carrier.is_dense.set(plan.history.is_dense);
                passes.journal.find_parts(passes.problem, passes.folder)?;
                passes.finish().map(Some)
            }
            None if !self.carrier.run.follows_a_sweep() => Ok(None),
            // Another process has changed the folder since this sweep was chosen.
            _ => Err(Error::Stopped(Stop::Waiting)),
        }
    }

    /// The count, from a phase that has overflowed.
    pub fn after_overflow(&self, overflowed: Headway, left: Layer) -> Result<Tally> {
        let key_words = self.carrier.layout.key_words();
        let overflowed = Headway { layer: overflowed.layer.widened(key_words), ..overflowed };
        let history = overflowed.history.clone();
        self.carrier.is_dense.set(history.is_dense);
        self.count(overflowed.layer.step, history, |out| {
            self.carrier.spill(overflowed, left.widened(key_words), out)
        })
    }

    /// The count, from a saved layer that is too large to load.
    pub fn after_saving(&self, saved: &Spill, step: usize) -> Result<Tally> {
        let mut history = History::default();
        history.record(step, loads::states(saved.blocks()), loads::bytes(saved.blocks()), 0);
        self.count(step, history.clone(), |out| self.carrier.pass(saved, saved.blocks(), &history, out))
    }

    /// `fill` writes the layer at `step`, to which the history leads.
    fn count(
        &self,
        step: usize,
        history: History,
        fill: impl FnOnce(&Outlet) -> Result<()>,
    ) -> Result<Tally> {
        let Carrier { run, scratch, .. } = self.carrier;
        run.note(Note::OnDisk { scratch: scratch.to_owned() });
        if let Some(passes) = self.passes() {
            passes.begin(step, history, fill)?;
            passes.journal.layer.remove_that_of(passes.problem)?;
            return passes.finish();
        }
        let end = self.carrier.end();
        let first = self.carrier.nameless(self.carrier.cut(step, end, 1, &history))?;
        fill(&first)?;
        let last = self.carrier.nameless(Cut::at_the_end(end))?;
        self.carrier.sweep(first, history, &last, &|history| self.carrier.report(history, ""))?;
        self.carrier.tally(&Spill::of(last.part))
    }

    fn passes(&self) -> Option<Passes<'_>> {
        let carrier = &self.carrier;
        let problem = self.carrier.layout.problem.fingerprint();
        Some(Passes { carrier, journal: carrier.run.journal?, problem, folder: self.folder.as_ref()? })
    }
}
