//! The pigeonhole principle, which a solver would take for ever to find.
//!
//! The usual formula for n queens asks for one in each row, and at most one in each column. The problem says that
//! each column has one, and every proof of that by resolution is exponential (Haken, 1985).

use itertools::Itertools;

use crate::cnf::Cnf;
use crate::problem::{Lit, Partition, Problem, Propagator, made};

/// The clauses "this line is not empty" that hold for a formula which is known to meet the problem's exclusions.
///
/// If propagation shows it of each line of one partition, then it holds of any other with no more lines.
pub fn filled_lines(problem: &Problem, formula: &Cnf) -> Vec<Vec<Lit>> {
    let clauses = formula.as_problem(problem.len());
    let Some(mut propagator) = Propagator::new(&clauses) else { return Vec::new() };

    let lines = |Partition(lines): Partition| {
        lines.iter().map(|line| line.iter().map(|term| made(term.0)).collect_vec()).collect_vec()
    };
    let terms = problem.defining().map(|choice| (choice, 1)).collect_vec();
    let partitions = problem.partitions(&terms).into_iter().map(lines).collect_vec();
    let mut is_filled = |line: &Vec<Lit>| !propagator.allows(&line.iter().map(|&lit| !lit).collect_vec());
    let Some(pigeons) = partitions.iter().find(|lines| lines.iter().all(&mut is_filled)).map(Vec::len) else {
        return Vec::new();
    };
    partitions.into_iter().filter(|holes| holes.len() <= pigeons).flatten().collect()
}
