//! A problem whose components are to be alike. It is split into [cases](shapes), of which each is listed at once or goes
//! to `frontier` or `search`. So it serves where one of those is named too, but `sat` gets the problem as it stands.

use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;

use super::cases::{Cases, by_an_engine, count_case};
use super::frontier::Frontier;
use crate::base::{Error, Stop, input};
use crate::engine::interface::{
    Algorithm, Attempt, Bid, Budget, Estimate, Halt, Hunch, Profile, Sampler, Task,
};
use crate::engine::job::{Job, Visitor};
use crate::engine::run::{Engine, Method, Run, Settings};
use crate::engine::sat;
use crate::engine::shapes::{self, Case};
use crate::problem::{Likeness, Marginals, Problem, Tally};

/// Each term of a count searches for the shapes again, however short it is otherwise.
const LEAST_PATIENCE: Duration = Duration::from_secs(2);

pub struct Alike;

fn each_case(
    job: &Profile,
    run: &Run,
    mut visit: impl FnMut(Case) -> Attempt<ControlFlow<()>>,
) -> Attempt<()> {
    let rules = job.problem.like_components().expect("it claims no other problem");
    if asks_for_shapes(job) {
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

/// The same where the components need only have one size.
fn each_size(job: &Profile, run: &Run, mut visit: impl FnMut(&Problem) -> Attempt<()>) -> Attempt<()> {
    each_case(job, run, |case| match case {
        Case::Problem(case) => visit(&case).map(ControlFlow::Continue),
        Case::Solutions(_) => unreachable!("only shapes are listed at once"),
    })
}

fn asks_for_shapes(job: &Profile) -> bool {
    job.problem.like_components().is_some_and(|rules| matches!(rules.likeness, Likeness::Shape(_)))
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
                    for values in &all {
                        tally.add(job.problem.grade_of(values), 1u8);
                    }
                }
                Case::Problem(case) => tally.add_times(&count_case(&case, run)?, 1),
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(tally)
    }

    /// Nothing predicts the search for shapes, so it is timed if it is short.
    fn estimate(&self, job: &Profile, budget: Budget, patience: Duration, run: &Run) -> Attempt<Estimate> {
        if asks_for_shapes(job) {
            let trial = Settings { timeout: Some(patience.max(LEAST_PATIENCE)), ..run.settings.clone() };
            let trial = Run::new(&trial);
            return match self.count(job, budget, &trial) {
                Err(Halt::Failed(Error::Stopped(Stop::Timeout))) => Err(input!(
                    "--estimate cannot predict --congruent, and the count takes over {:.0} s",
                    trial.started.elapsed().as_secs_f64().floor()
                )
                .into()),
                counted => {
                    counted.map(|_| Estimate::of_time(Engine::Search, trial.started.elapsed().as_secs_f64()))
                }
            };
        }
        let mut estimates = Vec::new();
        each_size(job, run, |case| {
            estimates.push(by_an_engine(case, Task::Count, run, |engine, job, budget, side| {
                engine.estimate(job, budget, patience / 4, side)
            })?);
            Ok(())
        })?;
        Ok(Estimate::total(&estimates))
    }

    fn bid_again(&self, _: &Profile, _: Task) -> Option<Bid> {
        Some(Bid::firm(0.0))
    }

    /// Only a solver shares nothing with the search for shapes. Mere sizes have a second sweep.
    fn count_again(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Tally> {
        if asks_for_shapes(job) {
            return Ok(sat::count(job.job, run)?);
        }
        let mut tally = Tally::default();
        each_size(job, run, |case| {
            let job = Profile::new(Job::plain(case));
            let again = match Frontier.count_again(&job, Budget::UNLIMITED, run) {
                Err(Halt::GivenUp) => sat::count(job.job, run)?,
                again => again?,
            };
            tally.add_times(&again, 1);
            Ok(())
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
        let mut cases = Cases::default();
        each_case(job, run, |case| cases.push(case, run).map(ControlFlow::Continue))?;
        Ok(Box::new(cases))
    }

    fn marginals(&self, job: &Profile, _: Budget, run: &Run) -> Attempt<Marginals> {
        let mut sum = Marginals::none(job.problem.defining().len());
        each_case(job, run, |case| {
            match case {
                Case::Solutions(all) => {
                    for values in &all {
                        sum.add_solution(values);
                    }
                }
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
