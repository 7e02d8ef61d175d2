//! Predicting the time and memory of a plan, in a few seconds.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::choice::{Plan, cube_solver};
use super::cost::{self, A_SECOND};
use crate::base::{Error, Result, Stop, memory};
use crate::engine::Job;
use crate::engine::frontier::{Cutoff, Forecast, History, Sweep, Swept};
use crate::engine::run::{Engine, Run, Settings};
use crate::engine::split::{CubeSolver, Tree, random_step, sampled_size};
use crate::problem::{Cube, Partial};

/// Even a forecast that has the states right misses the longer counts and the cache misses of the large
/// layers: by up to 2.3 times in memory, on the quarterings of 28x28 and 30x30.
const MARGIN: f64 = 3.0;
/// The disk has two layers at a time, packed. See bench-results/scratch.md.
const DISK_PER_BYTE: f64 = 1.3;
/// A sample ends before a layer that could take all the memory.
const MOST_GROWTH: u64 = 4;
/// Each cube is sampled along a random path, so it is worth trying more than once.
const TRIES_PER_CUBE: usize = 4;
/// Fewer timed cubes are not trusted by themselves.
const ENOUGH_SAMPLES: usize = 30;
/// A cube is cut down until it has at most this many times the usual nodes.
const LARGEST_SAMPLE: f64 = 50.0;
/// Literals assigned to size up one cube.
const SIZING_EFFORT: usize = 2_000;
/// JSON has no infinity.
const HUGE: f64 = 1e300;

/// What a count is expected to take. See [`Inquiry::estimate`](crate::Inquiry::estimate).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The engine that would do most of the work.
    pub engine: Engine,
    /// The best guess.
    pub likely: Cost,
    /// The other end of a range, if the states of a sweep were still growing when it was stopped.
    /// `likely` is then only a floor.
    pub most: Option<Cost>,
}

/// The time, memory and disk of an [`Estimate`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Cost {
    /// On one thread.
    pub seconds: f64,
    /// At the peak.
    pub bytes: f64,
    /// What a sweep's [`scratch`](Settings::scratch) folder would hold at the peak, if it had to go there.
    pub disk_bytes: f64,
}

impl Cost {
    fn then(self, next: Cost) -> Cost {
        Cost {
            seconds: (self.seconds + next.seconds).min(HUGE),
            bytes: self.bytes.max(next.bytes).min(HUGE),
            disk_bytes: self.disk_bytes.max(next.disk_bytes).min(HUGE),
        }
    }
}

impl Estimate {
    /// Of these counts, one after the other.
    pub(crate) fn total(terms: &[Estimate]) -> Estimate {
        let longest = terms.iter().max_by(|a, b| a.likely.seconds.total_cmp(&b.likely.seconds));
        let likely = terms.iter().map(|term| term.likely).fold(Cost::default(), Cost::then);
        let most =
            terms.iter().map(|term| term.most.unwrap_or(term.likely)).fold(Cost::default(), Cost::then);
        let most = terms.iter().any(|term| term.most.is_some()).then_some(most);
        Estimate { engine: longest.map_or(Engine::Search, |term| term.engine), likely, most }
    }
}

pub fn estimate(job: Job, patience: Duration, run: &Run) -> Result<Estimate> {
    let (asked, resident) = (run.settings, memory::resident() as f64);
    let settings = Settings { threads: 1, progress: None, scratch: None, ..asked.clone() };
    let run = &run.aside(&settings);
    let is_full = |history: &History| MOST_GROWTH * history.bytes as u64 > settings.max_memory;
    match Plan::new(settings.engine, job, run)? {
        Plan::Sat(job) => by_cubes(&Tree::new(job), Engine::Sat, patience, run),
        Plan::Search(tree) => by_cubes(&tree, Engine::Search, patience, run),
        Plan::Sweep(sweep) => {
            let limit = Cutoff { deadline: Some(Instant::now() + patience), ..Cutoff::NONE };
            Ok(extend_sweep(
                &sweep,
                &sweep.try_count(limit, &|builder| is_full(&builder.history), run)?,
                resident,
            ))
        }
        Plan::SweepOrSearch(sweep, budget, tree) => {
            let (budget, deadline) = (budget.for_counting(asked), Instant::now() + patience);
            let limit = Cutoff { deadline: Some(deadline), ..budget.cutoff() };
            let swept = sweep.try_count(
                limit,
                &|builder| is_full(&builder.history) || budget.is_too_small(builder),
                run,
            )?;
            let was_given_up = Instant::now() < deadline && !is_full(&swept.history);
            let estimate = extend_sweep(&sweep, &swept, resident);
            let states = swept.history.states + swept.history.forecast(sweep.widths()).states;
            let is_over =
                was_given_up || states > budget.states || estimate.likely.bytes > budget.bytes as f64;
            if swept.tally.is_none() && is_over {
                by_cubes(&tree, Engine::Search, patience / 2, run)
            } else {
                Ok(estimate)
            }
        }
    }
}

/// Extends the growth of the states so far to the rest of the board.
fn extend_sweep(sweep: &Sweep, Swept { tally, history }: &Swept, resident: f64) -> Estimate {
    let cost = |Forecast { states, peak }| Cost {
        seconds: history.seconds
            * (1.0 + if tally.is_some() { 0.0 } else { states / history.states.max(1.0) }),
        bytes: resident + peak * history.bytes_per_state,
        disk_bytes: DISK_PER_BYTE * peak * history.bytes_per_state,
    };
    let mut estimate =
        Estimate { engine: Engine::Frontier, likely: cost(history.forecast(sweep.widths())), most: None };
    if tally.is_none() && history.is_still_growing() {
        let (likely, gloomy) = (estimate.likely, cost(history.gloomy_forecast(sweep.widths())));
        estimate.most = Some(Cost {
            seconds: MARGIN * gloomy.seconds.max(likely.seconds),
            bytes: MARGIN * gloomy.bytes.max(likely.bytes),
            disk_bytes: MARGIN * gloomy.disk_bytes.max(likely.disk_bytes),
        });
    }
    estimate
}

/// Times the real engine on random cubes, until the time is up or each has been tried a few times.
fn by_cubes(tree: &Tree, engine: Engine, patience: Duration, run: &Run) -> Result<Estimate> {
    let (solver, started) = (cube_solver(engine, tree, run)?, Instant::now());
    let cubes = tree.cubes(solver.nodes_per_cube(), 1, run)?;
    let splitting = started.elapsed().as_secs_f64();

    let settings = Settings { timeout: Some(patience), ..run.settings.clone() };
    let limited = Run::new(&settings);
    let samples = time_cubes(tree, cubes.iter().collect(), &*cube_solver(engine, tree, &limited)?, &limited)?;
    run.control.check()?;
    let mut seconds = samples.iter().sum::<f64>() / samples.len().max(1) as f64 * cubes.len() as f64;
    if samples.len() < cubes.len().min(ENOUGH_SAMPLES) {
        seconds = seconds.max(cost::of_search(tree) / A_SECOND);
    }
    let likely = Cost { seconds: splitting + seconds, bytes: memory::resident() as f64, disk_bytes: 0.0 };
    Ok(Estimate { engine, likely, most: None })
}

/// The estimated seconds of whole cubes, in random order, until the run's time is up.
fn time_cubes(tree: &Tree, mut cubes: Vec<&Cube>, solver: &dyn CubeSolver, run: &Run) -> Result<Vec<f64>> {
    let Some(mut partial) = tree.root() else { return Ok(Vec::new()) };
    let (root, mut rng, mut samples) = (partial.mark(), Rng::with_seed(run.settings.seed), Vec::new());
    rng.shuffle(&mut cubes);
    for cube in cubes.iter().cycle().take(TRIES_PER_CUBE * cubes.len()) {
        match time_cube(tree, cube, solver, &mut partial, &mut rng, run) {
            Ok(seconds) => samples.push(seconds),
            Err(Error::Stopped(Stop::Timeout)) => break,
            Err(error) => return Err(error),
        }
        partial.rollback(&root);
    }
    Ok(samples)
}

/// Goes down a random path until what is left can be counted, and multiplies by the number of such paths.
fn time_cube(
    tree: &Tree,
    cube: &Cube,
    solver: &dyn CubeSolver,
    partial: &mut Partial,
    rng: &mut Rng,
    run: &Run,
) -> Result<f64> {
    if !partial.assume(&cube.lits) {
        return Ok(0.0);
    }
    let mut paths = 1.0;
    loop {
        run.control.check()?;
        if sampled_size(&tree.padded, partial, SIZING_EFFORT, rng).nodes
            <= LARGEST_SAMPLE * solver.nodes_per_cube()
        {
            break;
        }
        let Some(branches) = random_step(&tree.padded, partial, rng) else { return Ok(0.0) };
        paths = f64::min(paths * branches, HUGE.sqrt());
    }
    let started = Instant::now();
    solver.count(partial)?;
    Ok(paths * started.elapsed().as_secs_f64())
}
