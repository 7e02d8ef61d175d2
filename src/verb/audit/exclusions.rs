//! The pigeonhole principle, which a solver would take for ever to find.
//!
//! The usual formula for n queens asks for one in each row, or for n in all, and for at most one in each column. The
//! problem says that each column has one, and every proof of that by resolution is exponential (Haken, 1985).

use itertools::Itertools;

use super::sweep::Bound;
use crate::cnf::Cnf;
use crate::problem::{Lit, Partition, Problem, Propagator, Weighted, made};

/// Ways to part the defining choices into lines that each allow one, with the fewest lines first.
pub struct Lines {
    terms: Vec<Weighted>,
    partitions: Vec<Vec<Vec<Lit>>>,
}

impl Lines {
    pub fn of(problem: &Problem) -> Lines {
        let lines = |Partition(lines): Partition| {
            lines.iter().map(|line| line.iter().map(|term| made(term.0)).collect_vec()).collect_vec()
        };
        let terms = problem.defining().map(|choice| (choice, 1)).collect_vec();
        Lines { partitions: problem.partitions(&terms).into_iter().map(lines).collect(), terms }
    }

    pub fn fewest(&self) -> usize {
        self.partitions[0].len()
    }

    /// That so many choices are made as there are lines.
    pub fn bound(&self) -> Bound {
        Bound::at_least(&self.terms, self.fewest() as u32)
    }

    /// How many choices a formula makes at the least, if propagation shows that it fills each line of a partition.
    pub fn pigeons_in(&self, formula: &Cnf) -> usize {
        let clauses = formula.as_problem(self.terms.len());
        let Some(mut propagator) = Propagator::new(&clauses) else { return 0 };
        let mut is_filled = |line: &Vec<Lit>| !propagator.allows(&line.iter().map(|&lit| !lit).collect_vec());
        self.partitions.iter().find(|lines| lines.iter().all(&mut is_filled)).map_or(0, Vec::len)
    }

    /// The clauses "this line is not empty" that hold for a formula which meets the problem's exclusions, and makes
    /// at least so many choices.
    pub fn filled(&self, pigeons: usize) -> impl Iterator<Item = &Vec<Lit>> {
        self.partitions.iter().filter(move |holes| holes.len() <= pigeons).flatten()
    }
}
