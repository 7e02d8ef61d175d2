//! Counting a long board from a short one, unless a specialist would be quicker with the whole.

use num_bigint::BigUint;
use parking_lot::Mutex;

use super::auction;
use crate::base::Result;
use crate::engine::frontier::{Axis, Strip};
use crate::engine::interface::{A_NANOSECOND, A_SECOND, Estimate, Profile, Task};
use crate::engine::job::Job;
use crate::engine::run::{Engine, Method, Run};
use crate::problem::{Fingerprint, Problem, Tally};
use crate::store::Total;

/// As a journal keeps it.
const METHOD: &str = "frontier-strip";
/// In nanoseconds.
const LIMB: f64 = 0.7;

/// A problem that is a short one with its middle line repeated.
pub struct Lengthened<'a> {
    /// Tells the short one from the others of a range.
    pub short: String,
    pub state: &'a dyn Fn() -> Result<Problem>,
    pub axis: Axis,
    /// The lines on either side of the middle one, and how many there are in its place.
    pub margin: usize,
    pub lines: usize,
}

/// The strip of a range's latest short problem, or `None` within if that has none.
#[derive(Default)]
struct Latest(Mutex<Option<(String, Option<Strip>)>>);

/// `None` if it is to be stated whole. A journal keeps the count under this `name`.
pub fn count_strip(long: &Lengthened, name: Fingerprint, run: &Run) -> Result<Option<BigUint>> {
    if let Some(journal) = run.journal {
        if let Some(total) = journal.total(name) {
            run.used(Method::Journal);
            return Ok(Some(total.tally.total()));
        } else if journal.has_unused_work_besides(METHOD)? {
            return Ok(None);
        }
    }
    let latest = run.series.map(|series| series.state::<Latest>()).unwrap_or_default();
    let mut latest = latest.0.lock();
    if latest.as_ref().is_none_or(|(short, _)| *short != long.short) {
        *latest = Some((long.short.clone(), record(long, run)?));
    }
    let Some((_, Some(strip))) = &mut *latest else { return Ok(None) };
    let count = strip.count(long.lines, &run.control)?;
    run.used(Method::Frontier { sweep: None });
    if let Some(journal) = run.journal {
        let total = Total {
            tally: Tally::of(count.clone()),
            method: Some(METHOD.into()),
            check: None,
            word_of: None,
        };
        journal.save_total(name, &total)?;
    }
    Ok(Some(count))
}

pub fn estimate_strip(long: &Lengthened, run: &Run) -> Result<Option<Estimate>> {
    let seconds = |strip| run.started.elapsed().as_secs_f64() + cost(&strip, long) / A_SECOND;
    Ok(record(long, run)?.map(|strip| Estimate::of_time(Engine::Frontier, seconds(strip))))
}

fn record(long: &Lengthened, run: &Run) -> Result<Option<Strip>> {
    let problem = (long.state)()?;
    let algorithms = auction::eligible(&problem, run)?;
    if algorithms.iter().all(|algorithm| algorithm.engine() != Engine::Frontier) {
        return Ok(None);
    }
    let strip = Strip::new(&problem, long.axis, run.settings.max_memory, &run.control)?;
    if run.series.is_some() {
        return Ok(strip);
    }
    // A longer board has more to do, and longer numbers to do it with.
    let times = ((long.lines + 2 * long.margin) as f64 / (2 * long.margin + 1) as f64).powi(2);
    let job = Profile::new(Job::plain(&problem));
    let specialists = algorithms.iter().filter(|algorithm| algorithm.scope().is_some());
    let rival = specialists.filter_map(|own| own.bid(&job, Task::Count, run)).map(|bid| times * bid.cost);
    let rival = rival.fold(f64::INFINITY, f64::min);
    Ok(strip.filter(|strip| cost(strip, long) <= rival))
}

fn cost(strip: &Strip, long: &Lengthened) -> f64 {
    A_NANOSECOND * LIMB * strip.work(long.lines, long.margin)
}
