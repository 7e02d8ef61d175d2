//! Counting the solutions with each choice, in one search of the cubes.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_integer::Integer;

use super::share::own_cubes;
use super::solver::CubeSolver;
use super::tree::Tree;
use crate::base::{Lists, Result};
use crate::engine::run::Run;
use crate::problem::{Choice, Partial, Uses};

/// Solutions that are met one by one cannot outgrow a word, nor can the weights of cubes.
#[derive(Default)]
struct Sums {
    solutions: u128,
    uses: Vec<u128>,
}

impl Tree<'_> {
    /// A cube stands for its images, which use other choices but the same `orbits`. So those are what is added up.
    pub fn heat(&self, solver: &dyn CubeSolver, orbits: &Lists<Choice>, run: &Run) -> Result<Uses> {
        let (cubes, defining) = (self.cubes(solver.nodes_per_cube(), 1, run)?, self.padded.defining.len());
        let work = |sums: &mut Sums, index: usize, partial: Option<&mut Partial>| {
            let Some(partial) = partial else { return Ok(()) };
            let (mut solutions, mut uses) = (0u64, vec![0u64; defining]);
            solver.list(partial, &mut |values| {
                solutions += 1;
                for (uses, &value) in uses.iter_mut().zip(values) {
                    *uses += u64::from(value);
                }
                Ok(ControlFlow::Continue(()))
            })?;
            let weight = u128::from(cubes[index].weight);
            sums.solutions += weight * u128::from(solutions);
            sums.uses.resize(defining, 0);
            for (sum, uses) in sums.uses.iter_mut().zip(uses) {
                *sum += weight * u128::from(uses);
            }
            Ok(())
        };
        let all = self.work_on(&cubes, 0, own_cubes(cubes.len(), None), run, work)?;
        let mean = |orbit: &[Choice]| {
            let uses = orbit
                .iter()
                .flat_map(|&choice| all.iter().filter_map(move |sums| sums.uses.get(choice as usize)));
            let (mean, rest) = uses.copied().sum::<BigUint>().div_rem(&orbit.len().into());
            assert_eq!(rest, BigUint::ZERO, "the choices of an orbit are used equally often");
            mean
        };
        Ok(Uses::by_orbits(all.iter().map(|sums| sums.solutions).sum(), orbits, orbits.iter().map(mean)))
    }
}
