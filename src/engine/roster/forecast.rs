//! Judging a sweep by its start: whether to give it up, and what the rest would take.

use std::time::{Duration, Instant};

use crate::base::memory;
use crate::engine::frontier::{Builder, Cutoff, Forecast, History, Layer, Sweep, Swept};
use crate::engine::interface::{Attempt, Budget, Cost, Estimate, Halt};
use crate::engine::run::{Engine, Run};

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
/// Even a forecast that has the states right misses the longer counts and the cache misses of the large
/// layers: by up to 2.3 times in memory, on the quarterings of 28x28 and 30x30.
const MARGIN: f64 = 3.0;
/// The disk has two layers at a time, packed. See bench-results/scratch.md.
const DISK_PER_BYTE: f64 = 1.3;
/// A sample ends before a layer that could take all the memory.
const MOST_GROWTH: u64 = 4;

impl Budget {
    pub(super) fn cutoff(self) -> Cutoff {
        Cutoff { most_states: self.states, deadline: None }
    }

    pub(in crate::engine) fn is_too_small(self, builder: &Builder) -> bool {
        let Builder { layer, history, steps, .. } = builder;
        let states = history.last().states;
        let is_large = states >= LARGE_LAYER.min(LARGE_SHARE * self.states);
        hopeful_total(history, *steps) > self.states
            || history.bytes as u64 > self.bytes
            || (self.states < CONCEIVABLE
                && is_large
                && builder.ranked().is_none()
                && barely_merges(layer, states))
    }
}

/// Sweeps for about `patience`. It is given up if the count would be.
pub fn estimate(sweep: &Sweep, budget: Budget, patience: Duration, run: &Run) -> Attempt<Estimate> {
    let resident = memory::resident() as f64;
    let deadline = Instant::now() + patience;
    let is_full = |history: &History| MOST_GROWTH * history.bytes as u64 > run.settings.max_memory;
    let must_stop = |builder: &Builder| is_full(&builder.history) || budget.is_too_small(builder);
    let swept = sweep.try_count(Cutoff { deadline: Some(deadline), ..budget.cutoff() }, &must_stop, run)?;
    let was_given_up = Instant::now() < deadline && !is_full(&swept.history);
    let estimate = extend_sweep(sweep, &swept, resident);
    let states =
        (swept.history.states + swept.history.forecast(sweep.widths()).states) * (1 + swept.repeats) as f64;
    let lacks_memory = budget.bytes < u64::MAX && estimate.likely.bytes > budget.bytes as f64;
    if swept.tally.is_none() && (was_given_up || states > budget.states || lacks_memory) {
        return Err(Halt::GivenUp);
    }
    Ok(estimate)
}

/// Extends the growth of the states so far to the rest of the board.
fn extend_sweep(sweep: &Sweep, Swept { tally, history, repeats }: &Swept, resident: f64) -> Estimate {
    let cost = |Forecast { states, peak }| Cost {
        seconds: history.seconds
            * (1 + repeats) as f64
            * (1.0 + if tally.is_some() { 0.0 } else { states / history.states.max(1.0) }),
        bytes: resident + peak * history.bytes_per_state,
        disk_bytes: DISK_PER_BYTE * peak * history.bytes_per_state,
    };
    let mut estimate =
        Estimate { engine: Engine::Frontier, likely: cost(history.forecast(sweep.widths())), most: None };
    if tally.is_none() && history.is_still_growing() {
        let likely = estimate.likely;
        let gloomy = cost(history.gloomy_forecast(sweep.widths()));
        estimate.most = Some(Cost {
            seconds: MARGIN * gloomy.seconds.max(likely.seconds),
            bytes: MARGIN * gloomy.bytes.max(likely.bytes),
            disk_bytes: MARGIN * gloomy.disk_bytes.max(likely.disk_bytes),
        });
    }
    estimate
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
