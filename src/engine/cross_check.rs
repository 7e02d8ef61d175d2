//! A second opinion, by the most different method that can be afforded. It is never the first method again.

use super::auto::{self, A_SECOND, AN_HOUR, budget, by_frontier_within};
use super::frontier::Sweep;
use super::split::Tree;
use super::{Job, count_by, sat, search};
use crate::error::{Error, Result};
use crate::run::{Check, Method, Run, Settings, Tally, Total};
use crate::solver::Solver;

/// Checks a total that has no check yet, if the settings ask for one. Returns whether it did.
pub fn complete(total: &mut Total, job: Job, run: &Run) -> Result<bool> {
    if !run.settings.cross_check || total.check.is_some() {
        return Ok(false);
    }
    let settings = on_its_own(run.settings);
    let second = run.with(&settings);
    let tally = match total.method {
        Some(method) => count_otherwise(method, job, &second)?,
        // Of two different methods, at least one is not the one that made the total.
        None => match count_by(settings.engine, job, &second)? {
            (tally, method) if tally == total.tally => count_otherwise(method, job, &second)?,
            (tally, _) => tally,
        },
    };
    total.check = Some(Check { by: second.methods().join(" and "), tally });
    Ok(true)
}

/// The count, unless a check disputes it, be it one of an earlier run.
pub fn accept(Total { tally, method, check }: Total, run: &Run) -> Result<Tally> {
    match check {
        Some(check) if check.tally != tally => {
            let (first, counts) = (method.map_or("the journal", Method::name), tally.total());
            let advice =
                if run.journal().is_some() { "; the journal keeps both, so start a new one" } else { "" };
            let message =
                format!("{first} counts {counts}, but {} counts {}{advice}", check.by, check.tally.total());
            return Err(Error::Disagreement(message));
        }
        Some(check) if run.settings.cross_check => run.used(format!("confirmed by {}", check.by)),
        _ => {}
    }
    Ok(tally)
}

/// Confirms that there is no solution, as `first` says, if the settings ask for that.
pub fn confirm_none(first: Method, job: Job, run: &Run) -> Result<()> {
    if !run.settings.cross_check {
        return Ok(());
    }
    let settings = on_its_own(run.settings);
    let second = run.with(&settings);
    let exists = match first {
        Method::Sat => exists_without_that_solver(job, &second)?,
        _ => !count_otherwise(first, job, &second)?.is_empty(),
    };
    let by = second.methods().join(" and ");
    if exists {
        return Err(Error::Disagreement(format!("{} finds no solution, but {by} finds one", first.name())));
    }
    run.used(format!("confirmed by {by}"));
    Ok(())
}

/// Nothing that the first method stored, or that a counter says, may reach the second.
fn on_its_own(settings: &Settings) -> Settings {
    Settings { journal: None, counter: None, ..settings.clone() }
}

fn count_otherwise(first: Method, job: Job, run: &Run) -> Result<Tally> {
    let tree = Tree::new(job);
    let cost = search::cost(&tree);
    match first {
        Method::Sat => Ok(auto::count(job, run)?.0),
        Method::Frontier if cost < 10.0 * A_SECOND => search::count(&tree, run),
        Method::Frontier => Sweep::second_best(job.problem)?.count(run),
        Method::Search | Method::SearchWithoutSymmetry => {
            if let Some(tally) = by_frontier_within(budget(4.0 * cost + A_SECOND, run), job.problem, run)? {
                return Ok(tally);
            }
            match first {
                Method::Search if cost >= A_SECOND / 10.0 => {
                    run.used("no symmetry");
                    search::count(&Tree::new(Job { symmetry: None, ..job }), run)
                }
                _ => sat::count(job, run),
            }
        }
    }
}

/// Where no other engine could finish, another solver gets the formula, with no symmetry broken.
fn exists_without_that_solver(job: Job, run: &Run) -> Result<bool> {
    let tree = Tree::new(job);
    let cost = search::cost(&tree);
    if cost > A_SECOND
        && let Some(tally) = by_frontier_within(budget(cost.min(10.0 * A_SECOND), run), job.problem, run)?
    {
        return Ok(!tally.is_empty());
    }
    if cost < if job.problem.has_graph() { 10.0 * A_SECOND } else { AN_HOUR } {
        return Ok(search::find(&tree, run)?.is_some());
    }
    let strongest = Solver::Auto.suited_to(true);
    let solver = if run.settings.solver.suited_to(true) == strongest { Solver::Varisat } else { strongest };
    let settings = Settings { solver, encodings: Default::default(), plain: false, ..run.settings.clone() };
    let other = run.with(&settings);
    let found = sat::find(Job { symmetry: None, ..job }, &other)?;
    run.used(other.methods().join(" and "));
    Ok(found.is_some())
}
