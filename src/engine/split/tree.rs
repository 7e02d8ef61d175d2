//! A problem's search tree: its estimated size, and its cubes.

use fastrand::Rng;

use super::cubes::Splitter;
use super::sample::{self, Size};
use crate::base::Result;
use crate::engine::job::Job;
use crate::engine::run::Run;
use crate::problem::{Cube, Padded, Propagator, Symmetry};

/// Literals assigned while sampling a tree: a few milliseconds.
const SAMPLING_EFFORT: usize = 30_000;
/// Enough that threads finish together, and that a kill loses little.
const MOST_CUBES: f64 = 8192.0;

/// Images of literals: some tenths of a second.
const MOST_MERGING_EFFORT: f64 = 5e7;
/// Propagating so many choices takes about as long as searching a cube.
const REACH_PER_CUBE: f64 = 1e6;

pub struct Tree<'a> {
    pub job: Job<'a>,
    pub padded: Padded,
    /// A repeatable estimate, with no allowance for symmetry.
    pub size: Size,
}

impl<'a> Tree<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let padded = job.problem.padded();
        let measure =
            |mut root| sample::sampled_size(&padded, &mut root, SAMPLING_EFFORT, &mut Rng::with_seed(0));
        let size = Propagator::new(&padded.problem).map(measure).unwrap_or_default();
        Tree { job, padded, size }
    }

    /// The state at the root, or `None` if there is plainly no solution.
    pub fn root(&self) -> Option<Propagator<'_>> {
        Propagator::new(&self.padded.problem)
    }

    /// The estimated nodes that are left once symmetry has been used.
    pub fn nodes_to_visit(&self) -> f64 {
        let order = self.job.symmetry.map_or(1.0, |symmetry| symmetry.claimed_order() as f64);
        // A large group is used up within a few levels, before it has saved its whole order.
        self.size.nodes / order.min(8.0).max(order.sqrt())
    }

    /// Cubes of about this many nodes each, and at least `least` if the tree has so many.
    pub fn cubes(&self, nodes_per_cube: f64, least: usize, run: &Run) -> Result<Vec<Cube>> {
        let Some(mut root) = self.root() else { return Ok(Vec::new()) };
        let target = least.max((self.nodes_to_visit() / nodes_per_cube).clamp(1.0, MOST_CUBES) as usize);
        let symmetry = self.job.symmetry.and_then(Symmetry::checked);
        let order = symmetry.map_or(0, |symmetry| symmetry.order()) as f64;
        // Merging may cost a thousand images for each cube of the tree, and always a few passes over the group.
        let effort = (self.size.nodes * 1e3 / nodes_per_cube).clamp(1e3, MOST_MERGING_EFFORT) + 8.0 * order;
        let reach = REACH_PER_CUBE * self.size.nodes / nodes_per_cube;
        let splitter = Splitter { padded: &self.padded, symmetry, effort, reach };
        splitter.split(&mut root, target, &run.control)
    }
}
