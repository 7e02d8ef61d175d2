//! The least that an engine can be. The tests hold every verb to work with it.

use itertools::Itertools;

use crate::engine::interface::{AN_HOUR, Algorithm, Attempt, Bid, Budget, Profile, Task};
use crate::engine::run::{Engine, Method, Run};
use crate::problem::Tally;

const ENGINE: Engine = Engine("brute");

pub struct BruteForce;

impl Algorithm for BruteForce {
    fn engine(&self) -> Engine {
        ENGINE
    }

    /// Far more than it costs, so that it takes no job from the engines that other tests are about.
    fn bid(&self, job: &Profile, _: Task, _: &Run) -> Option<Bid> {
        (job.problem.len() < 20).then_some(Bid::firm(AN_HOUR))
    }

    fn count(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        run.used(Method::Engine(ENGINE));
        let mut tally = Tally::default();
        for bits in 0..1u32 << job.problem.len() {
            let values = job.problem.choices().map(|choice| bits >> choice & 1 == 1).collect_vec();
            if job.problem.is_solved_by(&values) {
                tally.add(job.problem.grade_of(&values), 1u8);
            }
        }
        Ok(tally)
    }
}
