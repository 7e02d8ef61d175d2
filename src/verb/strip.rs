//! Counting a long board without stating it.

use num_bigint::BigUint;

use super::instance::{Instance, Purpose, Strip};
use super::terms::Symmetric;
use crate::base::{Result, thresholds};
use crate::engine::plan::{self, Lengthened};
use crate::engine::{Estimate, Run};
use crate::problem::Fingerprint;

/// Stating so many costs more than recording a strip, however short they are.
const MANY_BOARDS: usize = 40;

/// `None`, here and below, if it has to be stated whole.
pub fn count<I: Instance>(instance: &I, run: &Run) -> Result<Option<BigUint>> {
    with_lengthened(instance, run, |long| plan::count_strip(long, name(instance), run))
}

pub fn estimate<I: Instance>(instance: &I, run: &Run) -> Result<Option<Estimate>> {
    with_lengthened(instance, run, |long| plan::estimate_strip(long, run))
}

/// What a journal knows such a count by, since it has no problem.
pub fn name(instance: &impl Instance) -> Fingerprint {
    Fingerprint::EMPTY.and_text("strip").and_text(&instance.place())
}

fn with_lengthened<I: Instance, T>(
    instance: &I,
    run: &Run,
    work: impl FnOnce(&Lengthened) -> Result<Option<T>>,
) -> Result<Option<T>> {
    // Shards must all use one method, and a cross-check needs the statement.
    let is_free = !run.is_shard() && !run.settings.cross_check && !run.settings.needs_solver();
    let Some(Strip { short, axis, margin, lines, range }) = instance.strip().filter(|_| is_free) else {
        return Ok(None);
    };
    let (boards, longest) = range.filter(|_| run.series.is_some()).unwrap_or((1, lines + 2 * margin));
    let times = longest as f64 / (2 * margin + 1) as f64;
    // The boards of a range would each have to be looked over for an obstacle, which takes longer than their counts.
    let is_refuted = || boards == 1 && instance.obstacle(&[], run).is_some();
    if (times < thresholds::STRIP_LEAST_TIMES.get() && boards < MANY_BOARDS) || is_refuted() {
        return Ok(None);
    }
    let state = || Ok(short.state(Purpose::Count, run.settings)?.problem().clone());
    work(&Lengthened { short: short.describe(), state: &state, axis, margin, lines, boards, times })
}
