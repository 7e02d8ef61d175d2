//! Counting and sampling the cases of a problem whose components are to be alike.

use itertools::Itertools;
use num_bigint::BigUint;

use super::frontier::Frontier;
use super::search::Search;
use crate::base::Result;
use crate::engine::interface::{Algorithm, Attempt, Budget, Halt, Profile, Rank, Sampler, Task};
use crate::engine::job::Job;
use crate::engine::run::{Engine, Run};
use crate::engine::shapes::Case;
use crate::problem::{Problem, Tally};

/// With the first of the engines that does not give up.
pub fn by_an_engine<'a, T>(
    case: &'a Problem,
    task: Task,
    run: &Run,
    mut attempt: impl FnMut(&dyn Algorithm, &Profile<'a>, Budget, &Run) -> Attempt<T>,
) -> Attempt<T> {
    // A journal is for the whole problem.
    let side = run.aside(run.settings);
    let job = Profile::new(Job::plain(case));
    let sweep = match run.settings.engine {
        Engine::Frontier => Some(Budget::UNLIMITED),
        Engine::Search => None,
        _ => Frontier.bid(&job, task, &side).map(|bid| bid.budget),
    };
    let answer = match sweep.map_or(Err(Halt::GivenUp), |budget| attempt(&Frontier, &job, budget, &side)) {
        Err(Halt::GivenUp) => attempt(&Search, &job, Budget::UNLIMITED, &side),
        answer => answer,
    };
    run.credit(&side);
    answer
}

pub fn count_case(case: &Problem, run: &Run) -> Attempt<Tally> {
    let reduced = case.reduced(1);
    let problem = reduced.as_ref().map_or(case, |reduced| &reduced.problem);
    by_an_engine(problem, Task::Count, run, |engine, job, budget, side| engine.count(job, budget, side))
}

/// Those that have a solution, each with the rank of its first.
#[derive(Default)]
pub struct Cases {
    each: Vec<(BigUint, Case)>,
    total: BigUint,
}

impl Cases {
    pub fn push(&mut self, case: Case, run: &Run) -> Attempt<()> {
        let first_rank = self.total.clone();
        self.total += match &case {
            Case::Solutions(all) => all.len().into(),
            Case::Problem(case) => count_case(case, run)?.total(),
        };
        if self.total > first_rank {
            self.each.push((first_rank, case));
        }
        Ok(())
    }
}

impl Sampler for Cases {
    fn total(&self) -> BigUint {
        self.total.clone()
    }

    fn unrank(&mut self, ranks: &[Rank], run: &Run) -> Result<Vec<Vec<bool>>> {
        let case_of =
            |&draw: &usize| self.each.partition_point(|(first, _)| *first <= ranks[draw].number) - 1;
        let mut drawn = vec![Vec::new(); ranks.len()];
        for (case, draws) in (0..ranks.len()).into_group_map_by(case_of).into_iter().sorted() {
            let (first, case) = &self.each[case];
            let own = draws.iter().map(|&draw| Rank { number: &ranks[draw].number - first, element: 0 });
            for (&draw, values) in draws.iter().zip(unrank(case, &own.collect_vec(), run)?) {
                drawn[draw] = values;
            }
        }
        Ok(drawn)
    }
}

fn unrank(case: &Case, ranks: &[Rank], run: &Run) -> Result<Vec<Vec<bool>>> {
    let problem = match case {
        Case::Problem(problem) => problem,
        Case::Solutions(all) => {
            let index = |rank: &Rank| usize::try_from(&rank.number).expect("a rank is below the total");
            return Ok(ranks.iter().map(|rank| all[index(rank)].clone()).collect());
        }
    };
    let draw = |engine: &dyn Algorithm, job: &Profile, budget, side: &Run| {
        Ok(engine.sampler(job, budget, side)?.unrank(ranks, side)?)
    };
    match by_an_engine(problem, Task::Sample, run, draw) {
        Ok(drawn) => Ok(drawn),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::GivenUp | Halt::Unsupported) => unreachable!("a search draws samples of any problem"),
    }
}
