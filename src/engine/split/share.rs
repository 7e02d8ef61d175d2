//! Counting cube by cube, on all threads, with a journal and in shards.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use super::solver::CubeSolver;
use super::tree::Tree;
use crate::base::{Result, pool, refuse};
use crate::engine::run::{Run, Statistics};
use crate::problem::{Cube, Fingerprint, Propagator, Tally};
use crate::store::{Journal, Shard};

/// Enough that the luck of single cubes evens out between shards.
const CUBES_PER_SHARD: usize = 64;

impl Tree<'_> {
    /// Adds up the counts of this shard's cubes. Those that the journal has are not counted again.
    pub fn count(&self, method: &str, solver: &dyn CubeSolver, run: &Run) -> Result<Tally> {
        let nodes_per_cube = solver.nodes_per_cube();
        let journal = run.journal.map(|journal| (journal, self.job.problem.fingerprint()));
        let cubes = match journal {
            Some((journal, problem)) => {
                self.journalled_cubes(journal, problem, method, nodes_per_cube, run)?
            }
            None => self.cubes(nodes_per_cube, 1, run)?,
        };
        let own = own_cubes(cubes.len(), run.journal.and_then(Journal::shard));
        let mut total = Tally::default();
        let mut to_do = Vec::new();
        for &index in &own {
            match journal.and_then(|(journal, problem)| journal.cube(problem, index)) {
                Some(cube) if run.believes(cube.word_of.as_deref()) => {
                    total.add_times(&cube.tally, cubes[index].weight)
                }
                _ => to_do.push(index),
            }
        }

        let work = |subtotal: &mut Tally, index: usize, propagator: Option<&mut Propagator>| {
            let tally = propagator.map_or(Ok(Tally::default()), |propagator| solver.count(propagator))?;
            if let Some((journal, problem)) = journal {
                let word_of = if tally.is_empty() { run.trusted() } else { None };
                journal.save_cube(problem, index, &tally, method, word_of)?;
            }
            subtotal.add_times(&tally, cubes[index].weight);
            Ok(())
        };
        for subtotal in self.work_on(&cubes, own.len() - to_do.len(), to_do, run, work)? {
            total.add_times(&subtotal, 1);
        }
        Ok(total)
    }

    /// Shares some of the cubes among the threads, and returns what each has gathered. `work` is given a cube's
    /// index, and the state with the cube assumed, unless propagation refutes it.
    pub(super) fn work_on<T: Default + Send>(
        &self,
        cubes: &[Cube],
        already_done: usize,
        to_do: Vec<usize>,
        run: &Run,
        work: impl Fn(&mut T, usize, Option<&mut Propagator>) -> Result<()> + Sync,
    ) -> Result<Vec<T>> {
        let done = AtomicUsize::new(already_done);
        let all = already_done + to_do.len();
        let report =
            |done: usize| run.report(done as f64 / all.max(1) as f64, || format!("{done} of {all} cubes"));
        report(already_done);
        run.add_statistics(Statistics { cubes: to_do.len() as u64, ..Statistics::default() });
        let work = |(root, gathered): &mut (Option<Propagator>, T), index: usize| {
            run.control.check()?;
            let Some(propagator) = root else { return Ok(()) };
            let mark = propagator.mark();
            let is_alive = propagator.assume(&cubes[index].lits);
            work(gathered, index, is_alive.then_some(&mut *propagator))?;
            propagator.rollback(&mark);
            report(done.fetch_add(1, Ordering::Relaxed) + 1);
            Ok(())
        };
        pool::share(
            run.settings.threads,
            to_do,
            || (self.root(), T::default()),
            work,
            |(_, gathered)| gathered,
        )
    }

    /// The cubes that the journal has, or else new ones, which it gets.
    fn journalled_cubes(
        &self,
        journal: &Journal,
        problem: Fingerprint,
        method: &str,
        nodes_per_cube: f64,
        run: &Run,
    ) -> Result<Vec<Cube>> {
        journal.adopt_split(problem)?;
        let least = journal.shard().map_or(1, |shard| shard.count * CUBES_PER_SHARD);
        let split = || self.cubes(nodes_per_cube, least, run);
        if let Some(scratch) = run.settings.scratch.as_ref().filter(|_| run.is_shard()) {
            journal.share_split(
                problem,
                &format!("{method} {nodes_per_cube}"),
                scratch,
                &run.control,
                split,
            )?;
        }
        if let Some(cubes) = journal.split(problem) {
            if cubes.iter().flat_map(|cube| &cube.lits).any(|lit| lit.vidx() >= self.job.problem.len()) {
                refuse!("the journal's cubes do not fit this problem");
            }
            return Ok(cubes);
        }
        let cubes = split()?;
        journal.save_split(problem, &cubes)?;
        Ok(cubes)
    }
}

/// Neighbouring cubes are alike. Dealing them out in turn evens out the shards, and taking them in the order
/// of a Fibonacci hash steadies the progress bar.
pub(super) fn own_cubes(cubes: usize, shard: Option<Shard>) -> Vec<usize> {
    let own = (0..cubes).filter(|&index| shard.is_none_or(|shard| shard.owns(index)));
    own.sorted_by_key(|&index| (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect()
}
