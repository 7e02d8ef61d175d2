//! A second opinion, by the most different method that can be afforded. It is never the first method again.

use itertools::Itertools;

use super::budget::{self, Budget};
use super::choice::Plan;
use super::cost::{self, A_SECOND, AN_HOUR};
use crate::base::{Error, Result};
use crate::cnf::Solver;
use crate::engine::frontier::Sweep;
use crate::engine::run::{Engine, Method, Run, Settings};
use crate::engine::split::Tree;
use crate::engine::{Job, sat, search};
use crate::problem::Tally;
use crate::store::{Algorithm, Check, Total};

/// Checks a total that has no check yet, if the settings ask for one. Returns whether it did.
pub fn complete(total: &mut Total, job: Job, run: &Run) -> Result<bool> {
    if !run.settings.cross_check || total.check.is_some() {
        return Ok(false);
    }
    let settings = on_its_own(run.settings);
    let second = run.aside(&settings);
    let tally = match total.method {
        Some(method) => count_otherwise(method, job, &second)?,
        // Of two different methods, at least one is not the one that made the total.
        None => match Plan::new(settings.engine, job, &second)?.run(&second)? {
            (tally, method) if tally == total.tally => count_otherwise(method, job, &second)?,
            (tally, _) => tally,
        },
    };
    total.check = Some(Check { by: in_words(&second), tally });
    total.word_of = None;
    Ok(true)
}

/// The count, unless a check disputes it, be it one of an earlier run.
pub fn accept(Total { tally, method, check, .. }: Total, run: &Run) -> Result<Tally> {
    match check {
        Some(check) if check.tally != tally => {
            let (first, counts) = (method.map_or("the journal", Algorithm::name), tally.total());
            let advice =
                if run.journal.is_some() { "; the journal keeps both, so start a new one" } else { "" };
            let message =
                format!("{first} counts {counts}, but {} counts {}{advice}", check.by, check.tally.total());
            return Err(Error::Disagreement(message));
        }
        Some(check) if run.settings.cross_check => run.used(Method::Confirmed { by: check.by }),
        _ => {}
    }
    Ok(tally)
}

/// Confirms that there is no solution, as `first` says, if the settings ask for that.
pub fn confirm_none(first: Algorithm, job: Job, run: &Run) -> Result<()> {
    if !run.settings.cross_check {
        return Ok(());
    }
    let settings = on_its_own(run.settings);
    let second = run.aside(&settings);
    let exists = match first {
        Algorithm::Sat => exists_without_that_solver(job, &second)?,
        _ => !count_otherwise(first, job, &second)?.is_empty(),
    };
    let by = in_words(&second);
    if exists {
        return Err(Error::Disagreement(format!("{} finds no solution, but {by} finds one", first.name())));
    }
    run.used(Method::Confirmed { by });
    Ok(())
}

fn in_words(run: &Run) -> String {
    run.methods().iter().join(" and ")
}

/// Nothing that a counter says may reach the second method, just as no journal does.
fn on_its_own(settings: &Settings) -> Settings {
    Settings { counter: None, ..settings.clone() }
}

fn count_otherwise(first: Algorithm, job: Job, run: &Run) -> Result<Tally> {
    if job.problem.hidden.is_some() {
        return with_another_solver(run, |other| sat::count(Job { symmetry: None, ..job }, other));
    }
    let tree = Tree::new(job);
    let cost = cost::of_search(&tree);
    match first {
        Algorithm::Sat => Ok(Plan::new(Engine::Auto, job, run)?.run(run)?.0),
        Algorithm::Frontier if cost < 10.0 * A_SECOND => search::count(&tree, run),
        Algorithm::Frontier => Sweep::second_best(job, run)?.ok_or_else(budget::too_wide)?.count(run),
        Algorithm::Search | Algorithm::SearchWithoutSymmetry => {
            if let Some(tally) = Budget::new(4.0 * cost + A_SECOND, run).try_count(job, run)? {
                return Ok(tally);
            }
            match first {
                Algorithm::Search if cost >= A_SECOND / 10.0 => {
                    run.used(Method::NoSymmetry);
                    search::count(&Tree::new(Job { symmetry: None, ..job }), run)
                }
                _ => sat::count(job, run),
            }
        }
    }
}

/// Where no other engine could finish, another solver gets the formula, with no symmetry broken.
fn exists_without_that_solver(job: Job, run: &Run) -> Result<bool> {
    if job.problem.hidden.is_none()
        && let Some(exists) = exists_without_sat(job, run)?
    {
        return Ok(exists);
    }
    Ok(with_another_solver(run, |other| sat::find(Job { symmetry: None, ..job }, other))?.is_some())
}

/// `None` if neither other engine would finish.
fn exists_without_sat(job: Job, run: &Run) -> Result<Option<bool>> {
    let tree = Tree::new(job);
    let cost = cost::of_search(&tree);
    if cost > A_SECOND
        && let Some(tally) = Budget::new(cost.min(10.0 * A_SECOND), run).try_count(job, run)?
    {
        return Ok(Some(!tally.is_empty()));
    }
    if cost < if job.problem.has_graph() { 10.0 * A_SECOND } else { AN_HOUR } {
        return Ok(Some(search::find(&tree, run)?.is_some()));
    }
    Ok(None)
}

/// With the default encodings, too.
fn with_another_solver<T>(run: &Run, work: impl FnOnce(&Run) -> Result<T>) -> Result<T> {
    let strongest = Solver::Auto.suited_to(true);
    let solver = if run.settings.solver.suited_to(true) == strongest { Solver::Varisat } else { strongest };
    let mut settings = Settings { solver, plain: false, ..run.settings.clone() };
    settings.encodings.forget_choices();
    let other = run.aside(&settings);
    let answer = work(&other)?;
    run.credit(&other);
    Ok(answer)
}
