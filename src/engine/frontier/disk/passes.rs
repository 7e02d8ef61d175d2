//! Passes whose parts have names, so that a count can resume from them and shards can share them.
//!
//! No process waits for another. It does its own parts of the latest plan, and stops if others' are lacking.
//! Whichever finds them all there posts the next plan, and goes on.

use std::thread::{self, ScopedJoinHandle};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::carrier::{Carrier, Outlet};
use super::loads;
use super::plan::{Parts, Plan};
use crate::base::{Error, Result, Stop, input};
use crate::engine::frontier::cut::Cut;
use crate::engine::frontier::history::History;
use crate::problem::{Fingerprint, Tally};
use crate::store::{Folder, Journal, PartWriter, Shard, Spill};

pub struct Passes<'a> {
    pub carrier: &'a Carrier<'a>,
    pub journal: &'a Journal,
    pub problem: Fingerprint,
    pub folder: &'a Folder,
}

impl Passes<'_> {
    /// Posts the first plan. `fill` writes the layer at `step`, to which the history leads.
    pub fn begin(
        &self,
        step: usize,
        history: History,
        fill: impl FnOnce(&Outlet) -> Result<()>,
    ) -> Result<()> {
        self.folder.create()?;
        self.journal.save_parts(self.problem, self.folder)?;
        self.folder.remove_files(|name| name.starts_with("0-") && name.ends_with(".draft"))?;
        let parts = Parts::new(0, 1, self.cut(step, &history));
        let begun = self.outlet(&parts, 0).and_then(|out| {
            fill(&out)?;
            out.part.publish(self.folder)?;
            self.post_after(parts, history)
        });
        match begun {
            // A second copy of this shard has taken over.
            Err(error) if error.is_about_a_missing_file() => Ok(()),
            begun => begun,
        }
    }

    /// Goes on from the latest plan to the count, or until other shards must do their parts.
    pub fn finish(&self) -> Result<Tally> {
        let mut is_first = true;
        while let Some(plan) = Plan::latest(self.folder)? {
            match self.take_turn(&plan, std::mem::take(&mut is_first)) {
                Ok(Some(tally)) => return Ok(tally),
                Ok(None) => {}
                Err(error @ (Error::Stopped(Stop::Waiting) | Error::Io { .. })) => {
                    // Another process may have gone ahead, and removed what this one looked for.
                    if Plan::latest(self.folder)?.is_some_and(|latest| latest.target == plan.target) {
                        return Err(self.explain(error));
                    }
                }
                Err(error) => return Err(error),
            }
        }
        match self.journal.shard() {
            Some(_) => Err(Error::Stopped(Stop::Waiting)),
            None => Err(input!("{} was removed during the count", self.folder.path().display())),
        }
    }

    /// The count, if the plan's source is the last layer.
    fn take_turn(&self, plan: &Plan, is_first: bool) -> Result<Option<Tally>> {
        self.folder.remove_files(|name| plan.outdates(name))?;
        let spilled = plan.source.open(self.folder)?;
        if plan.source.cut.start == self.carrier.end() || spilled.blocks().is_empty() {
            return self.carrier.tally(&spilled).map(Some);
        }
        let own = self.lacking(plan)?.into_iter().filter(|&part| self.shard().owns(part)).collect_vec();
        if is_first {
            // A kill leaves drafts. Those of a second copy of this shard go too, but only once.
            self.folder.remove_files(|name| {
                own.iter().any(|&part| name.starts_with(&(plan.target.name(part) + ".")))
            })?;
        }
        self.make(plan, &own, &spilled)?;
        if !self.lacking(plan)?.is_empty() {
            return Err(Error::Stopped(Stop::Waiting));
        }
        self.post_after(plan.target.clone(), plan.history.clone()).map(|()| None)
    }

    /// Each part is flushed and published while the next is made.
    fn make(&self, plan: &Plan, parts: &[usize], spilled: &Spill) -> Result<()> {
        let journal = self.journal;
        let problem = self.problem;
        let folder = self.folder;
        let publish =
            move |part: PartWriter| part.publish(folder).and_then(|()| journal.save_parts(problem, folder));
        self.carrier.report(&plan.history, "");
        thread::scope(|scope| {
            let mut publishing = None;
            for &part in parts {
                self.carrier.report(&plan.history, &format!(", part {} of {}", part + 1, plan.target.count));
                let out = self.outlet(&plan.target, part)?;
                self.carrier.pass(spilled, spilled.blocks_of(plan.bins(part)), &plan.history, &out)?;
                join(publishing.take())?;
                let started = thread::Builder::new().spawn_scoped(scope, move || publish(out.part));
                publishing = Some(started.map_err(Error::writing(folder.path()))?);
            }
            join(publishing)
        })
    }

    /// Posts the plan whose source is these parts. The history leads up to them.
    fn post_after(&self, source: Parts, mut history: History) -> Result<()> {
        let spilled = source.open(self.folder)?;
        let states = loads::states(spilled.blocks());
        let bytes = loads::bytes(spilled.blocks());
        history.record_pass(source.cut.start, states, bytes);
        history.is_dense = self.carrier.is_dense.get();
        let loads = self.carrier.loads(bytes, self.shard().count);
        let cut = self.cut(source.cut.end, &history);
        Plan::new(self.carrier.id(), source, &spilled, loads, cut, history).post(self.folder)?;
        self.journal.save_parts(self.problem, self.folder)
    }

    fn lacking(&self, plan: &Plan) -> Result<Vec<usize>> {
        let names: FxHashSet<String> = self.folder.names()?.into_iter().collect();
        Ok((0..plan.target.count).filter(|&part| !names.contains(&plan.target.name(part))).collect())
    }

    fn outlet(&self, parts: &Parts, part: usize) -> Result<Outlet> {
        Ok(Outlet { cut: parts.cut, part: PartWriter::named(self.folder, &parts.name(part))? })
    }

    fn cut(&self, start: usize, history: &History) -> Cut {
        self.carrier.cut(start, self.carrier.end(), self.shard().count, history)
    }

    fn shard(&self) -> Shard {
        self.journal.shard().unwrap_or(Shard::WHOLE)
    }

    fn explain(&self, error: Error) -> Error {
        if !error.is_about_a_missing_file() {
            return error;
        }
        input!("{error}; restore it, or delete {} to redo that work", self.folder.path().display())
    }
}

fn join(publishing: Option<ScopedJoinHandle<Result<()>>>) -> Result<()> {
    publishing.map_or(Ok(()), |thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
