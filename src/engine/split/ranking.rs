//! Finding the solutions of given ranks, by descending the tree by the counts of its subtrees.

use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigUint;

use super::share::own_cubes;
use super::solver::CubeSolver;
use super::tree::Tree;
use crate::base::{Result, thresholds};
use crate::engine::run::Run;
use crate::problem::{Cube, Lit, Propagator};

/// The cubes of a tree, each with its count. A cube that stands for its images has as many runs of ranks, all for
/// its own solutions. Only a random symmetry afterwards makes every solution equally likely.
pub struct CubeCounts {
    cubes: Vec<Cube>,
    counts: Vec<BigUint>,
    /// The first rank of each cube, and then the total.
    starts: Vec<BigUint>,
}

/// A solution that is asked for: its rank in a subtree, and its place in the answer.
type Ticket = (BigUint, usize);

/// A part of a cube.
struct Subtree {
    lits: Vec<Lit>,
    count: BigUint,
    /// In order.
    tickets: Vec<Ticket>,
}

impl CubeCounts {
    pub fn new(tree: &Tree, solver: &dyn CubeSolver, run: &Run) -> Result<CubeCounts> {
        let cubes = tree.cubes(solver.nodes_per_cube(), 1, run)?;
        let count = |counted: &mut Vec<(usize, BigUint)>, index, propagator: Option<&mut Propagator>| {
            if let Some(propagator) = propagator {
                counted.push((index, solver.count(propagator)?.total()));
            }
            Ok(())
        };
        let mut counts = vec![BigUint::ZERO; cubes.len()];
        let mut starts = vec![BigUint::ZERO];
        for (index, count) in tree.work_on(&cubes, 0, own_cubes(cubes.len(), None), run, count)?.concat() {
            counts[index] = count;
        }
        for (index, cube) in cubes.iter().enumerate() {
            starts.push(&starts[index] + &counts[index] * cube.weight);
        }
        Ok(CubeCounts { cubes, counts, starts })
    }

    pub fn total(&self) -> BigUint {
        self.starts[self.cubes.len()].clone()
    }

    /// The values of the choices for each rank. No subtree is counted twice for them.
    pub fn unrank(
        &self,
        ranks: &[BigUint],
        tree: &Tree,
        solver: &dyn CubeSolver,
        run: &Run,
    ) -> Result<Vec<Vec<bool>>> {
        let mut tickets: Vec<Vec<Ticket>> = vec![Vec::new(); self.cubes.len()];
        for (place, rank) in ranks.iter().enumerate() {
            let cube = self.starts.partition_point(|start| start <= rank) - 1;
            tickets[cube].push(((rank - &self.starts[cube]) % &self.counts[cube], place));
        }
        let work =
            |found: &mut Vec<(usize, Vec<bool>)>, index: usize, propagator: Option<&mut Propagator>| {
                let propagator = propagator.expect("the cube has solutions");
                let count = self.counts[index].clone();
                let tickets = tickets[index].iter().cloned().sorted().collect();
                let root = propagator.mark();
                let mut stack = vec![Subtree { lits: Vec::new(), count, tickets }];
                while let Some(subtree) = stack.pop() {
                    run.control.check()?;
                    let is_alive = propagator.assume(&subtree.lits);
                    assert!(is_alive, "the subtree has solutions");
                    if solver.counts_in_bulk() && subtree.count > thresholds::CUBE_MOST_TO_LIST.get().into() {
                        stack.extend(subtree.branches(propagator, solver)?);
                    } else {
                        subtree.list(propagator, solver, found)?;
                    }
                    propagator.rollback(&root);
                }
                Ok(())
            };
        let to_do = tickets.iter().positions(|tickets| !tickets.is_empty()).collect();
        let found = tree.work_on(&self.cubes, 0, to_do, run, work)?.into_iter().flatten();
        Ok(found.sorted_unstable_by_key(|found| found.0).map(|(_, values)| values).collect())
    }
}

/// `propagator` has the subtree assumed for both of these.
impl Subtree {
    /// Those that hold a ticket. The branches after the last of them are not counted, nor is the very last.
    fn branches(mut self, propagator: &mut Propagator, solver: &dyn CubeSolver) -> Result<Vec<Subtree>> {
        let branches = propagator.branches();
        let mark = propagator.mark();
        let mut children = Vec::new();
        let mut start = BigUint::ZERO;
        for (index, &lit) in branches.iter().enumerate() {
            if self.tickets.is_empty() {
                break;
            }
            let count = if index + 1 == branches.len() {
                &self.count - &start
            } else if propagator.assume(&[lit]) {
                solver.count(propagator)?.total()
            } else {
                BigUint::ZERO
            };
            propagator.rollback(&mark);
            let end = &start + &count;
            let within = self.tickets.partition_point(|(rank, _)| *rank < end);
            let tickets =
                self.tickets.drain(..within).map(|(rank, place)| (rank - &start, place)).collect_vec();
            if !tickets.is_empty() {
                children.push(Subtree { lits: [&self.lits[..], &[lit]].concat(), count, tickets });
            }
            start = end;
        }
        Ok(children)
    }

    fn list(
        self,
        propagator: &mut Propagator,
        solver: &dyn CubeSolver,
        found: &mut Vec<(usize, Vec<bool>)>,
    ) -> Result<()> {
        let mut tickets = self.tickets.into_iter().peekable();
        let mut rank = BigUint::ZERO;
        solver.list(propagator, &mut |values| {
            while let Some((_, place)) = tickets.next_if(|(wanted, _)| *wanted == rank) {
                found.push((place, values.to_vec()));
            }
            rank += 1u8;
            Ok(if tickets.peek().is_some() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        assert!(tickets.next().is_none(), "a subtree lists as many solutions as it counts");
        Ok(())
    }
}
