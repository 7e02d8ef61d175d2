//! The engines, which count, find and list the solutions of a [`Problem`] and know no puzzle.

mod auto;
pub mod estimate;
mod frontier;
mod sat;
mod search;
mod split;

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::error::{Error, Result, refuse};
use crate::problem::{Action, Problem};
use crate::run::{Engine, Run, Settings, Tally};
use split::Tree;
pub use split::covering_cubes;

/// A problem, and symmetries of it that an engine may use to save work.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub problem: &'a Problem,
    pub symmetry: Option<&'a dyn Action>,
}

/// Receives each solution as the values of the choices.
pub type Visitor<'a> = &'a mut dyn FnMut(&[bool]) -> Result<ControlFlow<()>>;

pub fn count(job: Job, run: &Run) -> Result<Tally> {
    let journal = run.journal().map(|journal| (journal, job.problem.fingerprint()));
    let (tally, engine) = match journal.and_then(|(journal, problem)| journal.total(problem)) {
        Some(tally) => {
            run.used("the journal");
            (tally, Engine::Auto)
        }
        None => {
            let (tally, engine) = count_by(run.settings.engine, job, run)?;
            journal.map(|(journal, problem)| journal.save_total(problem, &tally)).transpose()?;
            (tally, engine)
        }
    };
    if let Some((journal, problem)) = journal {
        journal.take_up(problem);
        // Also after a stored total: a kill may have come between saving that and removing the layer.
        journal.discard_layer(problem)?;
    }
    if run.settings.cross_check {
        let settings = Settings { journal: None, counter: None, ..run.settings.clone() };
        let second_run = run.with(&settings);
        let second = auto::count_otherwise(engine, job, &second_run)?;
        let method = second_run.methods().join(" and ");
        if second != tally {
            let (first, second) = (tally.total(), second.total());
            return Err(Error::Disagreement(format!(
                "{} counts {first}, but {method} counts {second}",
                engine.name()
            )));
        }
        run.used(format!("confirmed by {method}"));
    }
    Ok(tally)
}

/// The count, and the engine that made it.
fn count_by(engine: Engine, job: Job, run: &Run) -> Result<(Tally, Engine)> {
    let tally = match engine {
        Engine::Auto => return auto::count(job, run),
        Engine::Sat => sat::count(job, run)?,
        Engine::Search => search::count(&Tree::new(job), run)?,
        Engine::Frontier => frontier::Sweep::best(job.problem)?.count(run)?,
    };
    Ok((tally, engine))
}

pub fn exists(job: Job, run: &Run) -> Result<bool> {
    match run.settings.engine {
        Engine::Auto => auto::exists(job, run),
        Engine::Frontier => Ok(!count_by(Engine::Frontier, job, run)?.0.is_empty()),
        _ => Ok(find(job, run)?.is_some()),
    }
}

pub fn find(job: Job, run: &Run) -> Result<Option<Vec<bool>>> {
    match run.settings.engine {
        Engine::Auto => auto::find(job, run),
        Engine::Sat => sat::find(job, run),
        Engine::Search => search::find(&Tree::new(job), run),
        Engine::Frontier => refuse!("the frontier engine only counts; use --engine search or sat"),
    }
}

/// Visits the solutions in an order that depends on the problem and the engine alone.
pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    match run.settings.engine {
        Engine::Auto if auto::lists_by_search(problem) => search::list(problem, run, visit),
        Engine::Search => search::list(problem, run, visit),
        Engine::Auto | Engine::Sat => sat::list(problem, run, visit),
        Engine::Frontier => refuse!("the frontier engine only counts; use --engine search or sat"),
    }
}

impl Problem {
    /// The exact number of solutions.
    pub fn count(&self, settings: &Settings) -> Result<BigUint> {
        Ok(count(Job { problem: &self.prepared()?, symmetry: None }, &Run::new(settings))?.total())
    }

    /// One solution, as whether each choice is made.
    pub fn solve(&self, settings: &Settings) -> Result<Option<Vec<bool>>> {
        find(Job { problem: &self.prepared()?, symmetry: None }, &Run::new(settings))
    }

    /// Passes each solution to `visit`, until that breaks.
    pub fn list(&self, settings: &Settings, mut visit: impl FnMut(&[bool]) -> ControlFlow<()>) -> Result<()> {
        list(&self.prepared()?, &Run::new(settings), &mut |values| Ok(visit(values)))
    }

    fn prepared(&self) -> Result<Problem> {
        self.validate()?;
        let mut problem = self.clone();
        problem.tighten();
        Ok(problem)
    }
}
