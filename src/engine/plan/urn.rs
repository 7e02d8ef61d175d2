//! Drawing solutions at random: each is given a rank by a count, and a random rank is looked up.

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;

use super::choice::{Plan, cube_solver};
use crate::base::Result;
use crate::engine::Job;
use crate::engine::frontier::{Ranking, Sweep};
use crate::engine::run::{Engine, Run};
use crate::engine::split::{Census, Tree};
use crate::problem::{Action, Problem, Symmetry};

/// The values of one batch may take this share of the memory, and so many bytes. Each batch is one walk back.
const SHARE_OF_MEMORY: u64 = 32;
const MOST_BYTES: u64 = 1 << 28;
/// Beside its values: a rank, a state, and the lists that hold them.
const BYTES_PER_DRAW: u64 = 200;

/// The solutions of one job, counted and ready to be drawn.
pub struct Urn<'a> {
    job: Job<'a>,
    source: Source<'a>,
}

enum Source<'a> {
    Sweep(Ranking<'a>),
    Cubes(Census, Box<Tree<'a>>, Engine),
}

/// All that is random about one draw.
pub struct Lot {
    rank: BigUint,
    /// The symmetry to apply to the solution of that rank.
    element: usize,
}

/// A number below the bound, each as likely as any other.
pub fn below(bound: &BigUint, rng: &mut Rng) -> BigUint {
    assert_ne!(*bound, BigUint::ZERO);
    let (bits, mut bytes) = (bound.bits(), vec![0; bound.bits().div_ceil(8) as usize]);
    loop {
        // Taking a remainder would favour the low numbers. At least every second try fits.
        rng.fill(&mut bytes);
        let number = BigUint::from_bytes_le(&bytes) >> (8 * bytes.len() as u64 - bits);
        if number < *bound {
            return number;
        }
    }
}

/// How many solutions to draw at a time.
pub fn batch_size(problem: &Problem, run: &Run) -> usize {
    let bytes = (run.settings.max_memory / SHARE_OF_MEMORY).min(MOST_BYTES);
    (bytes / (problem.len() as u64 + BYTES_PER_DRAW)).max(1) as usize
}

impl<'a> Urn<'a> {
    pub fn new(job: Job<'a>, run: &Run) -> Result<Urn<'a>> {
        let source = Plan::new(run.settings.engine, job, run)?.either(
            |sweep: Sweep<'a>, budget| {
                let ranking =
                    sweep.try_rank(budget.cutoff(), &|builder| budget.is_too_small(builder), run)?;
                Ok(ranking.map(Source::Sweep))
            },
            |tree, engine| {
                let census = Census::new(&tree, &*cube_solver(engine, &tree, run)?, run)?;
                Ok(Source::Cubes(census, Box::new(tree), engine))
            },
        )?;
        Ok(Urn { job, source })
    }

    pub fn total(&self) -> BigUint {
        match &self.source {
            Source::Sweep(ranking) => ranking.total(),
            Source::Cubes(census, ..) => census.total(),
        }
    }

    /// There must be a solution.
    pub fn lot(&self, rng: &mut Rng) -> Lot {
        let rank = below(&self.total(), rng);
        Lot { rank, element: self.mixing().map_or(0, |group| rng.u64(..group.order() as u64) as usize) }
    }

    /// For each lot, the values of the defining choices.
    pub fn draw(&mut self, lots: &[Lot], run: &Run) -> Result<Vec<Vec<bool>>> {
        let ranks = lots.iter().map(|lot| lot.rank.clone()).collect_vec();
        let mut drawn = match &mut self.source {
            _ if lots.is_empty() => Vec::new(),
            Source::Sweep(ranking) => ranking.unrank(&ranks, run)?,
            Source::Cubes(census, tree, engine) => {
                census.unrank(&ranks, tree, &*cube_solver(*engine, tree, run)?, run)?
            }
        };
        let defining = self.job.problem.defining();
        for (values, lot) in drawn.iter_mut().zip_eq(lots) {
            values.truncate(defining.len());
            if let Some(group) = self.mixing() {
                *values = defining
                    .clone()
                    .map(|choice| values[group.image(lot.element, choice) as usize])
                    .collect();
            }
        }
        Ok(drawn)
    }

    /// The group under which one cube stands for others, if any may.
    fn mixing(&self) -> Option<&'a dyn Action> {
        self.job.symmetry.filter(|_| matches!(self.source, Source::Cubes(..))).and_then(Symmetry::checked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A remainder of 128 random bits would fall in the first third half of the time.
    #[test]
    fn a_number_below_a_large_bound_falls_in_each_third_alike() {
        let (third, mut rng, mut hits) = (BigUint::from(1u8) << 126u8, Rng::with_seed(1), [0; 3]);
        for _ in 0..3000 {
            hits[usize::try_from(below(&(&third * 3u8), &mut rng) / &third).unwrap()] += 1;
        }
        assert!(hits.iter().all(|hits| (900..1100).contains(hits)), "{hits:?}");
    }
}
