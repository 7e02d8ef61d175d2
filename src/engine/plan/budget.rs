//! Trying a sweep, and giving it up as soon as it looks dearer than the alternative.

use super::cost::AN_HOUR;
use crate::base::{Error, Result, input};
use crate::engine::frontier::{Builder, Cutoff, History, Layer, Purpose, Sweep, Wanted};
use crate::engine::run::{Run, Settings};
use crate::engine::{Job, Visitor};
use crate::problem::{Problem, Tally};

/// Against a larger budget, even a sweep that starts badly is the better hope.
const CONCEIVABLE: f64 = 1e20;
/// The growth of a smaller layer says little.
const TELLING_STATES: f64 = 1e4;
/// Every sweep starts with layers that hardly merge, so only one this large is held against it, or one that
/// is this share of the budget.
const LARGE_LAYER: f64 = 1e6;
const LARGE_SHARE: f64 = 0.02;
/// The percentage of partial solutions to states up to which a layer counts as unmerged.
const BARELY_MERGED: u64 = 115;

/// The most that an attempt may take.
#[derive(Clone, Copy)]
pub struct Budget {
    pub states: f64,
    pub bytes: u64,
}

impl Budget {
    /// Running out of memory is a reason to search instead only if the search would end within a day.
    pub fn new(states: f64, run: &Run) -> Budget {
        Budget { states, bytes: if states < 24.0 * AN_HOUR { run.settings.max_memory / 4 } else { u64::MAX } }
    }

    /// The budget of an engine that was asked for by name.
    pub const UNLIMITED: Budget = Budget { states: f64::INFINITY, bytes: u64::MAX };

    /// A count, unlike a walk back, may go on in a scratch folder.
    pub fn for_counting(self, settings: &Settings) -> Budget {
        if settings.scratch.is_some() { Budget { bytes: u64::MAX, ..self } } else { self }
    }

    pub fn try_sweep(self, sweep: &Sweep, run: &Run) -> Result<Option<Tally>> {
        let budget = self.for_counting(run.settings);
        Ok(sweep.try_count(budget.cutoff(), &|builder| budget.is_too_small(builder), run)?.tally)
    }

    /// `None` if the problem is too wide, or as soon as the budget looks too small.
    pub fn try_count(self, job: Job, run: &Run) -> Result<Option<Tally>> {
        match self.sweep_for(job, run)? {
            Some(sweep) => self.try_sweep(&sweep, run),
            None => Ok(None),
        }
    }

    /// False, with no solution visited, where `try_count` would give `None`.
    pub fn try_visit(self, problem: &Problem, wanted: Wanted, run: &Run, visit: Visitor) -> Result<bool> {
        let (job, is_hopeless) =
            (Job { problem, symmetry: None }, |builder: &Builder| self.is_too_small(builder));
        let Some(sweep) = Sweep::best(job, Purpose::Solutions, &is_hopeless, run)? else { return Ok(false) };
        sweep.try_visit(wanted, self.cutoff(), &is_hopeless, run, visit)
    }

    /// The journal's sweep if that can be continued, and otherwise the best. `None` if the problem
    /// is too wide, or the budget plainly too small.
    pub fn sweep_for<'a>(self, job: Job<'a>, run: &Run) -> Result<Option<Sweep<'a>>> {
        if let Some(sweep) = Sweep::resumed(job, run)? {
            return Ok(Some(sweep));
        }
        Sweep::best(job, Purpose::Count, &|builder| self.is_too_small(builder), run)
    }

    pub fn cutoff(self) -> Cutoff {
        Cutoff { most_states: self.states, deadline: None }
    }

    pub fn is_too_small(self, Builder { layer, history, steps, .. }: &Builder) -> bool {
        hopeful_total(history, *steps) > self.states
            || history.bytes as u64 > self.bytes
            || (self.states < CONCEIVABLE
                && self.is_large(history.last().states)
                && barely_merges(layer, history.last().states))
    }

    fn is_large(self, states: f64) -> bool {
        states >= LARGE_LAYER.min(LARGE_SHARE * self.states)
    }
}

pub fn too_wide() -> Error {
    input!("this problem is too wide for the frontier engine; use --engine search or sat")
}

/// A low guess at the states of the whole sweep: the layers to come average a third of the latest. In the first
/// third of a sweep, the growth over the last tenth is taken to happen once more, up to tenfold.
fn hopeful_total(history: &History, steps: usize) -> f64 {
    let now = history.last();
    let is_early = 3 * now.step < steps && now.states > TELLING_STATES;
    let growth = match history.layers.iter().rev().find(|layer| layer.step + steps / 10 <= now.step) {
        Some(earlier) if is_early => (now.states / earlier.states).clamp(1.0, 10.0),
        _ => 1.0,
    };
    history.states + now.states * growth * (steps - now.step) as f64 / 3.0
}

/// Whether a large layer has about as many states as partial solutions, as with queens. The sweep is
/// then only a search that keeps a whole level in memory.
fn barely_merges(layer: &Layer, states: f64) -> bool {
    let mut left = states as u64 * BARELY_MERGED / 100;
    for (_, count) in layer.records() {
        match count {
            &[count] if count <= left => left -= count,
            _ => return false,
        }
    }
    true
}
