//! A problem whose components are to be alike. It is split into [cases](shapes), of which each is listed at once or goes
//! to `frontier` or `search`. So it serves where one of those is named too, but `sat` gets the problem as it stands.

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;

use super::frontier::Frontier;
use super::search::Search;
use crate::base::Result;
use crate::engine::interface::{Algorithm, Attempt, Bid, Budget, Halt, Hunch, Profile, Rank, Sampler, Task};
use crate::engine::job::{Job, Visitor};
use crate::engine::run::{Engine, Method, Run, Settings};
use crate::engine::sat;
use crate::engine::shapes::{self, Case};
use crate::problem::{Likeness, Marginals, Problem, Tally};

pub struct Alike;

/// With the first of the engines that does not give up.
fn by_an_engine<'a, T>(
    case: &'a Problem,
    task: Task,
    run: &Run,
    mut attempt: impl FnMut(&dyn Algorithm, &Profile<'a>, Budget, &Run) -> Attempt<T>,
) -> Attempt<T> {
    // A journal and a scratch folder are for the whole problem.
    let settings = Settings { scratch: None, ..run.settings.clone() };
    let side = run.aside(&settings);
    let job = Profile::new(Job::plain(case));
    let sweep = match settings.engine {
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

fn count_case(case: &Problem, run: &Run) -> Attempt<Tally> {
    let reduced = case.reduced(1);
    let problem = reduced.as_ref().map_or(case, |reduced| &reduced.problem);
    by_an_engine(problem, Task::Count, run, |engine, job, budget, side| engine.count(job, budget, side))
}

fn each_case(
    job: &Profile,
    run: &Run,
    mut visit: impl FnMut(Case) -> Attempt<ControlFlow<()>>,
) -> Attempt<()> {
    let rules = job.problem.like_components().expect("it claims no other problem");
    if let Likeness::Shape(_) = rules.likeness {
        run.used(Method::Shapes);
    }
    let mut halt = None;
    shapes::each_case(job.problem, rules, &run.control, &mut |case| {
        Ok(visit(case).unwrap_or_else(|cause| {
            halt = Some(cause);
            ControlFlow::Break(())
        }))
    })?;
    halt.map_or(Ok(()), Err)
}

impl Algorithm for Alike {
    /// It cannot be asked for by name.
    fn engine(&self) -> Engine {
        Engine::Auto
    }

    fn claims(&self, problem: &Problem, asked: Engine) -> bool {
        matches!(asked, Engine::Auto | Engine::Search | Engine::Frontier)
            && problem.like_components().is_some()
    }

    fn bid(&self, job: &Profile, _: Task, _: &Run) -> Option<Bid> {
        job.problem.like_components().map(|_| Bid::firm(0.0))
    }

    fn count(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        let mut tally = Tally::default();
        each_case(job, run, |case| {
            match case {
                Case::Solutions(all) => {
                    all.iter().for_each(|values| tally.add(job.problem.grade_of(values), 1u8))
                }
                Case::Problem(case) => tally.add_times(&count_case(&case, run)?, 1),
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(tally)
    }

    fn bid_again(&self, _: &Profile, _: Task) -> Option<Bid> {
        Some(Bid::firm(0.0))
    }

    /// Only a solver shares nothing with the search for shapes. Mere sizes have a second sweep.
    fn count_again(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        if job.problem.like_components().is_some_and(|rules| rules.likeness != Likeness::Size) {
            return Ok(sat::count(job.job, run)?);
        }
        let mut tally = Tally::default();
        each_case(job, run, |case| {
            let Case::Problem(case) = case else { unreachable!("only shapes are listed at once") };
            let job = Profile::new(Job::plain(&case));
            let again = match Frontier.count_again(&job, Budget::UNLIMITED, run) {
                Err(Halt::GivenUp) => sat::count(job.job, run)?,
                again => again?,
            };
            tally.add_times(&again, 1);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(tally)
    }

    fn find(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Option<Vec<bool>>> {
        let mut found = None;
        each_case(job, run, |case| {
            found = match case {
                Case::Solutions(all) => Rng::with_seed(run.settings.seed).choice(all),
                Case::Problem(case) => {
                    let task = Task::Find(Hunch::None);
                    by_an_engine(&case, task, run, |engine, job, budget, side| {
                        engine.find(job, budget, side)
                    })?
                }
            };
            Ok(if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(found.map(|values| values[..job.problem.len()].to_vec()))
    }

    fn list(&self, job: &Profile, _: Budget, run: &Run, visit: Visitor) -> Attempt<()> {
        let choices = job.problem.len();
        let mut flow = ControlFlow::Continue(());
        each_case(job, run, |case| {
            let mut visit = |values: &[bool]| {
                if flow.is_continue() {
                    flow = visit(&values[..choices])?;
                }
                Ok(flow)
            };
            match case {
                Case::Solutions(all) => all.iter().try_for_each(|values| visit(values).map(drop))?,
                Case::Problem(case) => by_an_engine(&case, Task::List, run, |engine, job, budget, side| {
                    engine.list(job, budget, side, &mut visit)
                })?,
            }
            Ok(flow)
        })
    }

    fn sampler<'a>(&self, job: &Profile<'a>, _: Budget, run: &Run) -> Attempt<Box<dyn Sampler + 'a>> {
        let mut cases = Cases { each: Vec::new(), total: BigUint::ZERO };
        each_case(job, run, |case| {
            let first_rank = cases.total.clone();
            cases.total += match &case {
                Case::Solutions(all) => all.len().into(),
                Case::Problem(case) => count_case(case, run)?.total(),
            };
            if cases.total > first_rank {
                cases.each.push((first_rank, case));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Box::new(cases))
    }

    fn marginals(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Marginals> {
        let mut sum = Marginals::none(job.problem.defining().len());
        each_case(job, run, |case| {
            match case {
                Case::Solutions(all) => all.iter().for_each(|values| sum.add_solution(values)),
                Case::Problem(case) => {
                    sum.add(by_an_engine(&case, Task::Marginals, run, |engine, job, budget, side| {
                        engine.marginals(job, budget, side)
                    })?)
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(sum)
    }
}

/// Those that have a solution, each with the rank of its first.
struct Cases {
    each: Vec<(BigUint, Case)>,
    total: BigUint,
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
