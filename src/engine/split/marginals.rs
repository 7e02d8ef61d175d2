//! Counting the solutions with each choice, in one search of the cubes.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_integer::Integer;

use super::share::own_cubes;
use super::solver::CubeSolver;
use super::tree::Tree;
use crate::base::{Lists, Result};
use crate::engine::run::Run;
use crate::problem::{Choice, Marginals, Propagator};

/// Solutions that are met one by one cannot outgrow a word, nor can the weights of cubes.
#[derive(Default)]
struct Sums {
    solutions: u128,
    uses: Vec<u128>,
}

impl Tree<'_> {
    /// A cube stands for its images, which use other choices but the same `orbits`. So those are what is added up.
    pub fn marginals(&self, solver: &dyn CubeSolver, orbits: &Lists<Choice>, run: &Run) -> Result<Marginals> {
        let cubes = self.cubes(solver.nodes_per_cube(), 1, run)?;
        let defining = self.padded.defining.len();
        let work = |sums: &mut Sums, index: usize, propagator: Option<&mut Propagator>| {
            let Some(propagator) = propagator else { return Ok(()) };
            let mut solutions = 0u64;
            let mut uses = vec![0u64; defining];
            solver.list(propagator, &mut |values| {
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
        Ok(Marginals::by_orbits(all.iter().map(|sums| sums.solutions).sum(), orbits, orbits.iter().map(mean)))
    }
}
