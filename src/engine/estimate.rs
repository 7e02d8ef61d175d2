//! Predicting the time and memory of a count, in a few seconds.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::frontier::Sweep;
use super::split::Tree;
use super::{Job, auto, sat, search};
use crate::control::memory;
use crate::error::{Error, Result, Stop};
use crate::problem::packing::Padded;
use crate::problem::partial::Partial;
use crate::run::{Engine, Run, Settings, Tally, sample};

type CountCube<'a> = Box<dyn Fn(&mut Partial) -> Result<Tally> + 'a>;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub engine: Engine,
    pub likely: Cost,
    /// The other end of a range, if the states of a sweep were still growing when it was stopped.
    /// `likely` is then only a floor.
    pub most: Option<Cost>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// On one thread.
    pub seconds: f64,
    pub bytes: f64,
}

impl Cost {
    /// Of one count after the other. Capped, since JSON has no infinity.
    pub fn then(self, next: Cost) -> Cost {
        Cost {
            seconds: (self.seconds + next.seconds).min(1e300),
            bytes: self.bytes.max(next.bytes).min(1e300),
        }
    }
}

pub fn estimate(job: Job, patience: Duration, run: &Run) -> Result<Estimate> {
    let tree = Tree::new(job);
    match run.settings.engine {
        Engine::Frontier => {
            let swept = Sweep::best(job.problem)?.estimate(None, patience, run)?;
            Ok(swept.expect("a sweep with no budget is never over it"))
        }
        Engine::Auto => {
            let budget = Some(auto::frontier_budget(&tree, run));
            let swept =
                Sweep::best(job.problem).map_or(Ok(None), |sweep| sweep.estimate(budget, patience, run))?;
            swept.map_or_else(|| by_cubes(&tree, Engine::Search, patience / 2, run), Ok)
        }
        engine => by_cubes(&tree, engine, patience, run),
    }
}

/// Times the real engine on random cubes, until the time is up or each has been tried a few times.
fn by_cubes(tree: &Tree, engine: Engine, patience: Duration, run: &Run) -> Result<Estimate> {
    let started = Instant::now();
    let nodes_per_cube =
        if engine == Engine::Sat { sat::NODES_PER_CUBE } else { search::nodes_per_cube(tree) };
    let mut cubes = tree.cubes(nodes_per_cube, 1, run)?;
    let splitting = started.elapsed().as_secs_f64();

    let settings = Settings { timeout: Some(patience), ..run.settings.clone() };
    let limited = Run::new(&settings);
    let count: CountCube = if engine == Engine::Sat {
        let counter = sat::CubeCounter::new(tree.job.problem, &limited)?;
        Box::new(move |partial| counter.count(partial))
    } else {
        let counter = search::CubeCounter::new(tree, &limited.control);
        Box::new(move |partial| counter.count(partial))
    };
    let mut rng = Rng::with_seed(run.settings.seed);
    rng.shuffle(&mut cubes);
    let mut samples: Vec<f64> = Vec::new();
    if let Some(mut partial) = tree.root() {
        let root = partial.mark();
        for cube in cubes.iter().cycle().take(4 * cubes.len()) {
            let is_alive = partial.assume(&cube.lits);
            let scale = if is_alive {
                cut_down(&tree.padded, &mut partial, 50.0 * nodes_per_cube, &mut rng, &limited)
            } else {
                0.0
            };
            let timed = Instant::now();
            match limited
                .control
                .check()
                .and_then(|()| (scale > 0.0).then(|| count(&mut partial)).transpose())
            {
                Err(Error::Stopped(Stop::Timeout)) => break,
                counted => counted.map(|_| samples.push(scale * timed.elapsed().as_secs_f64()))?,
            }
            partial.rollback(&root);
        }
    }
    run.control.check()?;
    let mut seconds = samples.iter().sum::<f64>() / samples.len().max(1) as f64 * cubes.len() as f64;
    if samples.len() < cubes.len().min(30) {
        // Too few samples to trust by themselves.
        seconds = seconds.max(search::cost(tree) / auto::A_SECOND);
    }
    let likely = Cost { seconds: splitting + seconds, bytes: memory::resident() as f64 };
    Ok(Estimate { engine, likely, most: None })
}

/// Goes down a random path until what is left can be counted, and returns how many such paths there are.
fn cut_down(padded: &Padded, partial: &mut Partial, most_nodes: f64, rng: &mut Rng, run: &Run) -> f64 {
    let mut paths = 1.0;
    while paths > 0.0
        && run.control.check().is_ok()
        && sample::size(padded, partial, 2_000, rng).nodes > most_nodes
    {
        paths = f64::min(paths * sample::step(padded, partial, rng).unwrap_or(0.0), 1e200);
    }
    paths
}
