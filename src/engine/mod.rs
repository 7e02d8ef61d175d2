//! The engines, which count, find and list the solutions of a [`Problem`] and know no puzzle.

mod auto;
mod cross_check;
pub mod estimate;
mod frontier;
mod sat;
mod search;
mod split;

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::error::{Result, refuse};
use crate::problem::{Action, Problem};
use crate::run::{Engine, Method, Run, Settings, Tally, Total};
pub use cross_check::confirm_none;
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

/// What a look for one solution came to.
pub enum Finding {
    /// This method found that there is none.
    None(Method),
    /// There are solutions, but none is at hand.
    Some,
    One(Vec<bool>),
}

impl Finding {
    fn by(method: Method, values: Option<Vec<bool>>) -> Finding {
        values.map_or(Finding::None(method), Finding::One)
    }

    pub fn into_values(self) -> Option<Vec<bool>> {
        if let Finding::One(values) = self { Some(values) } else { None }
    }
}

pub fn count(job: Job, run: &Run) -> Result<Tally> {
    let Some(journal) = run.journal() else {
        let (tally, method) = count_by(run.settings.engine, job, run)?;
        let mut total = Total { tally, method: Some(method), check: None };
        cross_check::complete(&mut total, job, run)?;
        return cross_check::accept(total, run);
    };
    let problem = job.problem.fingerprint();
    let mut total = match journal.total(problem) {
        Some(total) => {
            run.used("the journal");
            total
        }
        None => {
            let (tally, method) = count_by(run.settings.engine, job, run)?;
            let method = Some(method).filter(|&method| journal.has_only_cubes_by(problem, method));
            let total = Total { tally, method, check: None };
            journal.save_total(problem, &total)?;
            total
        }
    };
    journal.take_up(problem);
    // Also after a stored total: a kill may have come between saving that and removing the layer.
    journal.discard_layer(problem)?;
    if cross_check::complete(&mut total, job, run)? {
        journal.save_total(problem, &total)?;
    }
    cross_check::accept(total, run)
}

fn count_by(engine: Engine, job: Job, run: &Run) -> Result<(Tally, Method)> {
    Ok(match engine {
        Engine::Auto => auto::count(job, run)?,
        Engine::Sat => (sat::count(job, run)?, Method::Sat),
        Engine::Search => (search::count(&Tree::new(job), run)?, search::method(job)),
        Engine::Frontier => (frontier::Sweep::best(job.problem)?.count(run)?, Method::Frontier),
    })
}

pub fn exists(job: Job, run: &Run) -> Result<bool> {
    if run.settings.engine == Engine::Frontier {
        return Ok(!count(job, run)?.is_empty());
    }
    Ok(!matches!(look(job, false, run)?, Finding::None(_)))
}

/// Never `Finding::Some`.
pub fn find(job: Job, run: &Run) -> Result<Finding> {
    look(job, true, run)
}

fn look(job: Job, needs_solution: bool, run: &Run) -> Result<Finding> {
    let finding = match run.settings.engine {
        Engine::Auto => auto::look(job, needs_solution, run)?,
        Engine::Sat => Finding::by(Method::Sat, sat::find(job, run)?),
        Engine::Search => Finding::by(search::method(job), search::find(&Tree::new(job), run)?),
        Engine::Frontier => refuse!("the frontier engine only counts; use --engine search or sat"),
    };
    if let Some(journal) = run.journal() {
        journal.discard_layer(job.problem.fingerprint())?;
    }
    if let Finding::None(method) = finding {
        confirm_none(method, job, run)?;
    }
    Ok(finding)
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
        Ok(find(Job { problem: &self.prepared()?, symmetry: None }, &Run::new(settings))?.into_values())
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
