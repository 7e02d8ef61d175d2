//! The clusters engine, for a few choices out of very many: a few pieces, or a short tour, on a large board.
//!
//! The count is put together from what happens within a short reach of each vertex of a graph, so its time does not
//! grow with the number of solutions. `sets` counts choices that do not exclude each other, and `cycles` counts short
//! cycles. Both work on only one of the vertices whose `surroundings` are alike.

mod cycles;
mod series;
mod sets;
mod surroundings;

use num_bigint::BigUint;

use super::run::Run;
use crate::base::Result;
use crate::problem::{Constraint, Problem};
use cycles::Cycles;
use sets::Sets;

/// No sum may ask for more.
const MOST_WEIGHT: u32 = 24;

pub enum Clusters {
    Sets(Sets),
    Cycles(Cycles),
    /// Propagation has shown that there is no solution.
    None,
}

impl Clusters {
    /// `None` unless one sum bounds the size of a solution, and the other constraints are of one of the two kinds.
    pub fn of(problem: &Problem) -> Option<Clusters> {
        let mut sums = problem.constraints.iter().filter(|constraint| constraint.sum().is_some());
        let (Some(Constraint::Sum(sum)), None) = (sums.next(), sums.next()) else { return None };
        if sum.total > MOST_WEIGHT || !problem.grades.is_empty() {
            return None;
        }
        let Some(open) = problem.open_part() else { return Some(Clusters::None) };
        if problem.has_graph() {
            Cycles::new(&open, sum).map(Clusters::Cycles)
        } else {
            Sets::new(&open, sum).map(Clusters::Sets)
        }
    }

    /// About how many nanoseconds the count takes.
    pub fn work(&self) -> f64 {
        match self {
            Clusters::Sets(sets) => sets.work(),
            Clusters::Cycles(cycles) => cycles.work(),
            Clusters::None => 0.0,
        }
    }

    pub fn count(&self, run: &Run) -> Result<BigUint> {
        match self {
            Clusters::Sets(sets) => sets.count(run),
            Clusters::Cycles(cycles) => cycles.count(run),
            Clusters::None => Ok(BigUint::ZERO),
        }
    }
}
