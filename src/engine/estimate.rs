//! Predicting the time and memory of a count, in a few seconds.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::frontier::Sweep;
use super::split::Tree;
use super::{Job, auto, sat, search};
use crate::error::Result;
use crate::problem::partial::Partial;
use crate::run::{Run, memory, tree};
use crate::settings::Engine;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub engine: Engine,
    /// On one thread.
    pub seconds: f64,
    pub bytes: f64,
}

pub fn estimate(job: Job, patience: Duration, run: &Run) -> Result<Estimate> {
    let tree = Tree::new(job);
    match run.settings.engine {
        Engine::Frontier => Sweep::best(job.problem)?.estimate(patience, run),
        Engine::Sat => {
            let counter = sat::CubeCounter::new(job.problem, run)?;
            sample(&tree, Engine::Sat, sat::NODES_PER_CUBE, patience, run, |partial| {
                counter.count(partial).map(drop)
            })
        }
        Engine::Search => by_search(&tree, patience, run),
        Engine::Auto => {
            let searched = by_search(&tree, patience / 2, run)?;
            let Ok(sweep) = Sweep::best(job.problem) else { return Ok(searched) };
            let swept = sweep.estimate(patience / 2, run)?;
            let fits = swept.bytes < auto::budget(search::cost(&tree), run).bytes as f64;
            Ok(if fits && swept.seconds < searched.seconds { swept } else { searched })
        }
    }
}

fn by_search(tree: &Tree, patience: Duration, run: &Run) -> Result<Estimate> {
    let count = |partial: &mut Partial| search::count_cube(&tree.padded, partial, &run.control).map(drop);
    sample(tree, Engine::Search, 50.0 * search::nodes_per_cube(tree), patience, run, count)
}

/// Times the real engine on random cubes. A cube too large to finish is first cut down along a random
/// path, and its time is scaled up by the branching on the way.
fn sample(
    tree: &Tree,
    engine: Engine,
    most_nodes: f64,
    patience: Duration,
    run: &Run,
    count: impl Fn(&mut Partial) -> Result<()>,
) -> Result<Estimate> {
    let started = Instant::now();
    let nodes_per_cube =
        if engine == Engine::Sat { sat::NODES_PER_CUBE } else { search::nodes_per_cube(tree) };
    let mut cubes = tree.cubes(nodes_per_cube, 1, run)?;
    let splitting = started.elapsed().as_secs_f64();
    let mut rng = Rng::with_seed(run.settings.seed);
    rng.shuffle(&mut cubes);
    let (mut seconds, mut samples) = (0.0, 0.0);
    if let Some(mut partial) = tree.root() {
        let root = partial.mark();
        let is_patient = |samples: f64| samples == 0.0 || started.elapsed() < patience;
        for cube in cubes.iter().cycle().take(cubes.len() * 4) {
            let mut scale = if partial.assume(&cube.lits) { 1.0 } else { 0.0 };
            while scale > 0.0 && scale < 1e200 && tree::size(&mut partial, 2_000, &mut rng) > most_nodes {
                run.control.check()?;
                scale *= tree::step_at_random(&mut partial, &mut rng).unwrap_or(0) as f64;
            }
            let timed = Instant::now();
            if scale > 0.0 && scale < 1e200 {
                count(&mut partial)?;
            }
            seconds += scale * timed.elapsed().as_secs_f64();
            samples += 1.0;
            partial.rollback(&root);
            if !is_patient(samples) {
                break;
            }
        }
    }
    let seconds = splitting + seconds / f64::max(samples, 1.0) * cubes.len() as f64;
    Ok(Estimate { engine, seconds, bytes: memory::resident() as f64 })
}
