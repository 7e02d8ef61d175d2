//! What `sat` and `search` do alike, cube by cube: sampling, and estimating a count.

use std::rc::Rc;
use std::time::{Duration, Instant};

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::base::{Error, Result, Stop};
use crate::engine::interface::{self, A_SECOND, Attempt, Estimate, HUGE, Profile, Rank, Sampler};
use crate::engine::run::{Engine, Run, Settings};
use crate::engine::split::{CubeCounts, CubeSolver, Tree, random_step, sampled_size};
use crate::problem::{Action, Cube, Propagator, Symmetry};

/// Each cube is sampled along a random path, so it is worth trying more than once.
const TRIES_PER_CUBE: usize = 4;
/// Fewer timed cubes are not trusted by themselves.
const ENOUGH_SAMPLES: usize = 30;
/// A cube is cut down until it has at most this many times the usual nodes.
const LARGEST_SAMPLE: f64 = 50.0;
/// Literals assigned to size up one cube.
const SIZING_EFFORT: usize = 2_000;

/// Starts an engine's solver of cubes.
pub type Start = for<'a> fn(&'a Tree, &'a Run) -> Result<Box<dyn CubeSolver + 'a>>;

pub struct CubeSampler<'a> {
    counts: CubeCounts,
    tree: Rc<Tree<'a>>,
    start: Start,
    /// The group under which one cube stands for others, if any may.
    group: Option<&'a dyn Action>,
}

pub fn sampler<'a>(job: &Profile<'a>, start: Start, run: &Run) -> Attempt<Box<dyn Sampler + 'a>> {
    let tree = job.tree().clone();
    let counts = CubeCounts::new(&tree, &*start(&tree, run)?, run)?;
    Ok(Box::new(CubeSampler { counts, tree, start, group: job.job.symmetry.and_then(Symmetry::checked) }))
}

impl Sampler for CubeSampler<'_> {
    fn total(&self) -> BigUint {
        self.counts.total()
    }

    fn random_rank(&self, rng: &mut Rng) -> Rank {
        let number = interface::below(&self.total(), rng);
        Rank { number, element: self.group.map_or(0, |group| rng.u64(..group.order() as u64) as usize) }
    }

    fn unrank(&mut self, ranks: &[Rank], run: &Run) -> Result<Vec<Vec<bool>>> {
        let numbers = ranks.iter().map(|rank| rank.number.clone()).collect_vec();
        let drawn = self.counts.unrank(&numbers, &self.tree, &*(self.start)(&self.tree, run)?, run)?;
        let Some(group) = self.group else { return Ok(drawn) };
        let image = |(values, rank): (&Vec<bool>, &Rank)| {
            let choices = self.tree.job.problem.defining();
            choices.map(|choice| values[group.image(rank.element, choice) as usize]).collect()
        };
        Ok(drawn.iter().zip_eq(ranks).map(image).collect())
    }
}

/// Times the real engine on random cubes, until the time is up or each has been tried a few times.
pub fn estimate(
    job: &Profile,
    engine: Engine,
    start: Start,
    patience: Duration,
    run: &Run,
) -> Attempt<Estimate> {
    let tree = job.tree();
    let solver = start(tree, run)?;
    let started = Instant::now();
    let cubes = tree.cubes(solver.nodes_per_cube(), 1, run)?;
    let splitting = started.elapsed().as_secs_f64();
    let settings = Settings { timeout: Some(patience), ..run.settings.clone() };
    let limited = Run::new(&settings);
    let samples = time_cubes(tree, cubes.iter().collect(), &*start(tree, &limited)?, &limited)?;
    run.control.check()?;
    let mut seconds = samples.iter().sum::<f64>() / samples.len().max(1) as f64 * cubes.len() as f64;
    if samples.len() < cubes.len().min(ENOUGH_SAMPLES) {
        seconds = seconds.max(job.search_cost() / A_SECOND);
    }
    Ok(Estimate::of_time(engine, splitting + seconds))
}

/// The estimated seconds of whole cubes, in random order, until the run's time is up.
fn time_cubes(tree: &Tree, mut cubes: Vec<&Cube>, solver: &dyn CubeSolver, run: &Run) -> Result<Vec<f64>> {
    let Some(mut propagator) = tree.root() else { return Ok(Vec::new()) };
    let root = propagator.mark();
    let mut rng = Rng::with_seed(run.settings.seed);
    let mut samples = Vec::new();
    rng.shuffle(&mut cubes);
    for cube in cubes.iter().cycle().take(TRIES_PER_CUBE * cubes.len()) {
        match time_cube(tree, cube, solver, &mut propagator, &mut rng, run) {
            Ok(seconds) => samples.push(seconds),
            Err(Error::Stopped(Stop::Timeout)) => break,
            Err(error) => return Err(error),
        }
        propagator.rollback(&root);
    }
    Ok(samples)
}

/// Goes down a random path until what is left can be counted, and multiplies by the number of such paths.
fn time_cube(
    tree: &Tree,
    cube: &Cube,
    solver: &dyn CubeSolver,
    propagator: &mut Propagator,
    rng: &mut Rng,
    run: &Run,
) -> Result<f64> {
    if !propagator.assume(&cube.lits) {
        return Ok(0.0);
    }
    let mut paths = 1.0;
    loop {
        run.control.check()?;
        if sampled_size(&tree.padded, propagator, SIZING_EFFORT, rng).nodes
            <= LARGEST_SAMPLE * solver.nodes_per_cube()
        {
            break;
        }
        let Some(branches) = random_step(&tree.padded, propagator, rng) else { return Ok(0.0) };
        paths = f64::min(paths * branches, HUGE.sqrt());
    }
    let started = Instant::now();
    solver.count(propagator)?;
    Ok(paths * started.elapsed().as_secs_f64())
}
