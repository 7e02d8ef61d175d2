//! Counting cube by cube, on all threads, with a journal and in shards: shared by `sat` and `search`.

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use super::Job;
use crate::error::{Result, input};
use crate::problem::packing::Padded;
use crate::problem::partial::Partial;
use crate::run::cubes::{Cube, Splitter};
use crate::run::sample::{self, Size};
use crate::run::{Method, Run, Tally, pool};

/// Literals assigned while sampling a tree: a few milliseconds.
const SAMPLING_EFFORT: usize = 30_000;
/// Enough that threads finish together, and that a kill loses little.
const MOST_CUBES: f64 = 8192.0;
/// Enough that the luck of single cubes evens out between shards.
const CUBES_PER_SHARD: usize = 64;

/// A problem's search tree.
pub struct Tree<'a> {
    pub job: Job<'a>,
    pub padded: Padded,
    /// A repeatable estimate, with no allowance for symmetry.
    pub size: Size,
}

impl<'a> Tree<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let padded = job.problem.padded();
        let measure = |mut root| sample::size(&padded, &mut root, SAMPLING_EFFORT, &mut Rng::with_seed(0));
        let size = Partial::new(&padded.problem).map(measure).unwrap_or_default();
        Tree { job, padded, size }
    }

    /// The state at the root, or `None` if there is plainly no solution.
    pub fn root(&self) -> Option<Partial<'_>> {
        Partial::new(&self.padded.problem)
    }

    /// The estimated nodes that are left once symmetry has been used.
    pub fn nodes_to_visit(&self) -> f64 {
        let order = self.job.symmetry.map_or(1.0, |symmetry| symmetry.order() as f64);
        // A large group is used up within a few levels, before it has saved its whole order.
        self.size.nodes / order.min(8.0).max(order.sqrt())
    }

    /// Cubes of about this many nodes each, and at least `least` if the tree has so many.
    pub fn cubes(&self, nodes_per_cube: f64, least: usize, run: &Run) -> Result<Vec<Cube>> {
        let Some(mut root) = self.root() else { return Ok(Vec::new()) };
        let target = least.max((self.nodes_to_visit() / nodes_per_cube).clamp(1.0, MOST_CUBES) as usize);
        let symmetry = self.job.symmetry.filter(|symmetry| symmetry.order() > 1);
        let order = symmetry.map_or(0, |symmetry| symmetry.order()) as f64;
        let effort = (self.size.nodes * 1e3 / nodes_per_cube).clamp(1e3, 5e7) + 8.0 * order;
        let splitter = Splitter { padded: &self.padded, symmetry, effort };
        splitter.split(&mut root, target, &run.control)
    }

    /// Adds up `count_cube` over the cubes of this shard that the journal lacks. It is called with the
    /// cube assumed, and leaves the state as it found it.
    pub fn count(
        &self,
        method: Method,
        nodes_per_cube: f64,
        run: &Run,
        count_cube: impl Fn(&mut Partial) -> Result<Tally> + Sync,
    ) -> Result<Tally> {
        let journal = run.journal().map(|journal| (journal, self.job.problem.fingerprint()));
        let shard = run.journal().and_then(|journal| journal.shard());
        let cubes = match journal.and_then(|(journal, problem)| journal.split(problem)) {
            Some(cubes) => self.vetted(cubes)?,
            None => {
                let cubes =
                    self.cubes(nodes_per_cube, shard.map_or(1, |shard| shard.count * CUBES_PER_SHARD), run)?;
                journal.map(|(journal, problem)| journal.save_split(problem, &cubes)).transpose()?;
                cubes
            }
        };

        // Neighbouring cubes are alike. Mixing them evens out the shards and steadies the progress bar.
        let mut order: Vec<usize> = (0..cubes.len()).collect();
        order.sort_by_key(|&index| (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        order.retain(|index| shard.is_none_or(|shard| index % shard.count + 1 == shard.index));
        let own = order.len();
        let mut total = Tally::default();
        order.retain(|&index| {
            let saved = journal.and_then(|(journal, problem)| journal.cube(problem, index));
            saved.map(|tally| total.add_times(&tally, cubes[index].weight)).is_none()
        });

        let done = AtomicUsize::new(own - order.len());
        let report =
            |done: usize| run.report(done as f64 / own.max(1) as f64, || format!("{done} of {own} cubes"));
        report(own - order.len());
        let work = |(root, subtotal): &mut (Option<Partial>, Tally), index: usize| {
            run.control.check()?;
            let Some(partial) = root else { return Ok(()) };
            let mark = partial.mark();
            let tally =
                if partial.assume(&cubes[index].lits) { count_cube(partial)? } else { Tally::default() };
            partial.rollback(&mark);
            journal
                .map(|(journal, problem)| journal.save_cube(problem, index, &tally, method))
                .transpose()?;
            subtotal.add_times(&tally, cubes[index].weight);
            report(done.fetch_add(1, Ordering::Relaxed) + 1);
            Ok(())
        };
        let start = || (self.root(), Tally::default());
        for subtotal in pool::share(run.settings.threads, order, start, work, |(_, subtotal)| subtotal)? {
            total.add_times(&subtotal, 1);
        }
        Ok(total)
    }

    fn vetted(&self, cubes: Vec<Cube>) -> Result<Vec<Cube>> {
        let fits = cubes.iter().flat_map(|cube| &cube.lits).all(|lit| lit.vidx() < self.job.problem.len());
        fits.then_some(cubes).ok_or_else(|| input!("the journal's cubes do not fit this problem"))
    }
}

/// Disjoint cubes that cover every solution, with no use of symmetry.
pub fn covering_cubes(problem: &crate::problem::Problem, run: &Run) -> Result<Vec<Cube>> {
    Tree::new(Job { problem, symmetry: None }).cubes(super::sat::NODES_PER_CUBE, 16, run)
}
