//! The best grade of a problem and its count, from one pass over the solutions that are within a bound.
//!
//! The tighter the bound, the fewer states there are. So it is loosened until some solution is within it, in strides
//! that grow until each pass takes several times the work of the one before. The last pass is then most of the work.

use std::cell::LazyCell;

use num_bigint::BigUint;

use super::auction;
use crate::base::Result;
use crate::engine::interface::{Budget, Halt, Profile, Task};
use crate::engine::job::Job;
use crate::engine::run::Run;
use crate::problem::{Goal, Problem};

/// A stride is doubled unless it has multiplied the work by so much.
const GROWTH: f64 = 2.0;

pub enum Optimum {
    /// The best grade, and how many solutions have it.
    Found(u32, BigUint),
    /// No solution has one of the first so many grades.
    Beyond(usize),
}

/// No solution has a better grade than the first of these, which run from the best to the worst.
pub fn optimum(Job { problem, symmetry }: Job, goal: Goal, grades: &[u32], run: &Run) -> Result<Optimum> {
    let algorithms = auction::eligible(problem, run)?;
    let (mut refuted, mut stride, mut last_work) = (0, 1, f64::INFINITY);
    while refuted < grades.len() {
        let reach = grades.len().min(refuted + stride);
        let bounded = within(problem, goal, grades[reach - 1]);
        let job = &Profile::new(Job { problem: &bounded, symmetry });
        let mut attempts = algorithms.iter().map(|algorithm| {
            let budget = LazyCell::new(|| match algorithms.len() {
                1 => Budget::UNLIMITED,
                _ => algorithm.bid(job, Task::Count, run).map_or(Budget::new(0.0, run), |bid| bid.budget),
            });
            algorithm.optimum(job, goal, &|| *budget, run)
        });
        let (best, work) = match attempts.find(|attempt| !matches!(attempt, Err(Halt::GivenUp))) {
            Some(Ok(passed)) => passed,
            Some(Err(Halt::Failed(error))) => return Err(error),
            _ => break,
        };
        if std::env::var_os("DBG").is_some() {
            eprintln!("bound {} work {work} at {:?}", grades[reach - 1], run.started.elapsed());
        }
        if let Some((grade, count)) = best.iter().next() {
            return Ok(Optimum::Found(grade, count.clone()));
        }
        if work < GROWTH * last_work && last_work.is_finite() {
            stride *= 2;
        }
        (refuted, last_work) = (reach, work);
    }
    Ok(Optimum::Beyond(refuted))
}

/// The problem with a last sum in place of its grades, which is no worse than this.
fn within(problem: &Problem, goal: Goal, bound: u32) -> Problem {
    let terms = problem.graded_choices();
    let all: u32 = terms.iter().map(|term| term.1).sum();
    let (least, most) = if goal == Goal::Least { (0, bound.min(all)) } else { (bound, bound.max(all)) };
    let mut bounded = problem.clone();
    bounded.grades.clear();
    bounded.weigh(terms, least, most);
    bounded
}
