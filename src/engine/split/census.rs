//! Finding the solutions of given ranks, by descending the tree by the counts of its subtrees.

use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigUint;

use super::share::own_cubes;
use super::solver::CubeSolver;
use super::tree::Tree;
use crate::base::{Result, Threshold};
use crate::engine::run::Run;
use crate::problem::{Cube, Lit, Partial};

/// A subtree with so few solutions is listed sooner than its branches are counted.
const MOST_TO_LIST: Threshold<u32> = Threshold { usual: 500, eager: 2 };

/// The cubes of a tree, each with its count. A cube that stands for its images has as many runs of ranks, all for
/// its own solutions. Only a random symmetry afterwards makes every solution equally likely.
pub struct Census {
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

impl Census {
    pub fn new(tree: &Tree, solver: &dyn CubeSolver, run: &Run) -> Result<Census> {
        let cubes = tree.cubes(solver.nodes_per_cube(), 1, run)?;
        let count = |counted: &mut Vec<(usize, BigUint)>, index, partial: Option<&mut Partial>| {
            if let Some(partial) = partial {
                counted.push((index, solver.count(partial)?.total()));
            }
            Ok(())
        };
        let (mut counts, mut starts) = (vec![BigUint::ZERO; cubes.len()], vec![BigUint::ZERO]);
        for (index, count) in tree.work_on(&cubes, 0, own_cubes(cubes.len(), None), run, count)?.concat() {
            counts[index] = count;
        }
        for (index, cube) in cubes.iter().enumerate() {
            starts.push(&starts[index] + &counts[index] * cube.weight);
        }
        Ok(Census { cubes, counts, starts })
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
        let work = |found: &mut Vec<(usize, Vec<bool>)>, index: usize, partial: Option<&mut Partial>| {
            let partial = partial.expect("the cube has solutions");
            let (count, tickets) =
                (self.counts[index].clone(), tickets[index].iter().cloned().sorted().collect());
            let (root, mut stack) = (partial.mark(), vec![Subtree { lits: Vec::new(), count, tickets }]);
            while let Some(subtree) = stack.pop() {
                run.control.check()?;
                let is_alive = partial.assume(&subtree.lits);
                assert!(is_alive, "the subtree has solutions");
                if solver.counts_in_bulk() && subtree.count > MOST_TO_LIST.get().into() {
                    stack.extend(subtree.branches(partial, solver)?);
                } else {
                    subtree.list(partial, solver, found)?;
                }
                partial.rollback(&root);
            }
            Ok(())
        };
        let to_do = tickets.iter().positions(|tickets| !tickets.is_empty()).collect();
        let found = tree.work_on(&self.cubes, 0, to_do, run, work)?.into_iter().flatten();
        Ok(found.sorted_unstable_by_key(|found| found.0).map(|(_, values)| values).collect())
    }
}

/// `partial` has the subtree assumed for both of these.
impl Subtree {
    /// Those that hold a ticket. The branches after the last of them are not counted, nor is the very last.
    fn branches(mut self, partial: &mut Partial, solver: &dyn CubeSolver) -> Result<Vec<Subtree>> {
        let (branches, mark) = (partial.branches(), partial.mark());
        let (mut children, mut start) = (Vec::new(), BigUint::ZERO);
        for (index, &lit) in branches.iter().enumerate() {
            if self.tickets.is_empty() {
                break;
            }
            let count = if index + 1 == branches.len() {
                &self.count - &start
            } else if partial.assume(&[lit]) {
                solver.count(partial)?.total()
            } else {
                BigUint::ZERO
            };
            partial.rollback(&mark);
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
        partial: &mut Partial,
        solver: &dyn CubeSolver,
        found: &mut Vec<(usize, Vec<bool>)>,
    ) -> Result<()> {
        let (mut tickets, mut rank) = (self.tickets.into_iter().peekable(), BigUint::ZERO);
        solver.list(partial, &mut |values| {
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
