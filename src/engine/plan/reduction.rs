//! Marginals, samples and solutions: by the engine's own way, or else by counting with some choices fixed.

use fastrand::Rng;
use num_bigint::BigUint;
use num_traits::Zero;

use super::{auction, count};
use crate::base::Result;
use crate::engine::interface::{Algorithm, Profile, Rank, Sampler, Task};
use crate::engine::job::{Job, Visitor};
use crate::engine::run::{Run, Settings};
use crate::problem::{Lit, Marginals, Problem, made};

pub fn marginals(job: Job, run: &Run) -> Result<Marginals> {
    let profile = &Profile::new(job);
    let attempt = |algorithm: &dyn Algorithm, budget| algorithm.marginals(profile, budget, run);
    if let (_, Some(marginals)) =
        auction::first_to_finish(auction::entrants(profile, Task::Marginals, run)?, attempt)?
    {
        return Ok(marginals);
    }
    let orbits = job.orbits();
    let total = count::count(job, run)?.total();
    let mut counts = Vec::new();
    for (done, orbit) in orbits.iter().enumerate() {
        run.report(done as f64 / orbits.len() as f64, || format!("{done} of {} choices", orbits.len()));
        counts.push(count_with(job.problem, &[made(orbit[0])], run)?);
    }
    Ok(Marginals::by_orbits(total, &orbits, counts))
}

pub fn sampler<'a>(job: Job<'a>, run: &Run) -> Result<Box<dyn Sampler + 'a>> {
    let profile = &Profile::new(job);
    let attempt = |algorithm: &dyn Algorithm, budget| algorithm.sampler(profile, budget, run);
    match auction::first_to_finish(auction::entrants(profile, Task::Sample, run)?, attempt)? {
        (_, Some(sampler)) => Ok(sampler),
        (_, None) => Ok(Box::new(ByCounting::new(job.problem, run)?)),
    }
}

pub fn find(job: Job, run: &Run) -> Result<Option<Vec<bool>>> {
    let ranking = ByCounting::new(job.problem, run)?;
    if ranking.total.is_zero() {
        return Ok(None);
    }
    ranking.solution(ranking.random_rank(&mut Rng::with_seed(run.settings.seed)).number, run).map(Some)
}

pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    let ranking = ByCounting::new(problem, run)?;
    let mut rank = BigUint::ZERO;
    while rank < ranking.total && visit(&ranking.solution(rank.clone(), run)?)?.is_continue() {
        rank += 1u8;
    }
    Ok(())
}

/// Ranks the solutions in the order of their values, as Jerrum, Valiant and Vazirani (1986) do.
struct ByCounting<'a> {
    problem: &'a Problem,
    total: BigUint,
}

impl<'a> ByCounting<'a> {
    fn new(problem: &'a Problem, run: &Run) -> Result<Self> {
        Ok(ByCounting { problem, total: count_with(problem, &[], run)? })
    }

    fn solution(&self, mut rank: BigUint, run: &Run) -> Result<Vec<bool>> {
        let mut fixed = Vec::new();
        for choice in self.problem.choices() {
            fixed.push(made(choice));
            let making = count_with(self.problem, &fixed, run)?;
            if rank >= making {
                rank -= making;
                fixed[choice as usize] = !made(choice);
            }
        }
        Ok(fixed.iter().map(|lit| lit.is_pos()).collect())
    }
}

impl Sampler for ByCounting<'_> {
    fn total(&self) -> BigUint {
        self.total.clone()
    }

    fn unrank(&mut self, ranks: &[Rank], run: &Run) -> Result<Vec<Vec<bool>>> {
        ranks.iter().map(|rank| self.solution(rank.number.clone(), run)).collect()
    }
}

/// The number of solutions that have these literals.
fn count_with(problem: &Problem, lits: &[Lit], run: &Run) -> Result<BigUint> {
    run.control.check()?;
    let mut problem = problem.clone();
    for &lit in lits {
        problem.clause([lit]);
    }
    let settings = Settings { progress: None, ..run.settings.clone() };
    let aside = run.aside(&settings);
    let total = count::count(Job::plain(&problem), &aside)?.total();
    run.credit(&aside);
    Ok(total)
}
