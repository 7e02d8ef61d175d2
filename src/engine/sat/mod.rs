//! The SAT engine: find a model, block it, and go on.

mod blocking;
mod judge;

pub use blocking::{CubeCounter, NODES_PER_CUBE};

use super::job::{Job, Visitor};
use super::local::join_loops;
use super::run::{Engine, Metered, Method, Run};
use super::split::Tree;
use crate::base::{Lists, Result, refuse};
use crate::cnf::{
    Blocker, Cnf, Counter, Encoder, Incremental, Scrambled, Workspace, break_symmetry, dimacs, lazy,
};
use crate::problem::{Action, Lit, Problem, Propagator, Symmetry, Tally};

pub fn count(job: Job, run: &Run) -> Result<Tally> {
    if let Some(counter) = &run.settings.counter {
        return count_by_program(counter, job.problem, run);
    }
    let counter = CubeCounter::new(job.problem, run)?;
    if run.settings.plain {
        return counter.tally(None);
    }
    let tally = Tree::new(job).count(Engine::Sat.name(), &counter, run)?;
    if !counter.has_started() && run.settings.always_solve {
        return counter.tally(None);
    }
    if !counter.has_started() {
        run.used(if tally.is_empty() && run.trusted().is_none() {
            Method::Propagation
        } else {
            Method::Journal
        });
    }
    Ok(tally)
}

pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    let counter = CubeCounter::with_solver(problem, run.settings.solver.suited_to(true), run)?;
    if run.settings.needs_solver() {
        return counter.visit(None, visit);
    }
    match Propagator::new(problem) {
        Some(mut root) => counter.visit(Some(&mut root), visit),
        None => {
            run.used(Method::Propagation);
            Ok(())
        }
    }
}

pub fn find(Job { problem, symmetry }: Job, run: &Run) -> Result<Option<Vec<bool>>> {
    // Breaking pays in refutations. Graph problems mostly have solutions, and `join_loops` finds them best
    // where no other clause binds the edges.
    let symmetry = symmetry
        .filter(|_| run.settings.break_symmetry.unwrap_or(!problem.has_graph()))
        .and_then(Symmetry::checked);
    let encoder = Encoder::new(problem, &run.settings.encodings, false);
    let cnf = Cnf::collect(problem.len() as u32, |formula| {
        encoder.encode(formula)?;
        symmetry.map_or(Ok(()), |symmetry| break_symmetry(problem, symmetry, formula))
    })?;
    let mut solver = load(cnf, run)?;
    if symmetry.is_some() {
        run.used(Method::BrokenSymmetry);
    }
    let mut found = None;
    while found.is_none() && solver.solve()? {
        let mut values = solver.values(problem.len() as u32);
        let cuts = if encoder.is_lazy() { mend(problem, &mut values, run) } else { Vec::new() };
        if cuts.is_empty() {
            judge::check(problem, &values)?;
            found = Some(match symmetry {
                Some(symmetry) => seeded_image(problem, values, symmetry, run.settings.seed),
                None => values,
            });
        }
        for cut in &cuts {
            solver.add_clause(cut);
        }
        solver.statistics.lazy_cuts += cuts.len() as u64;
    }
    Ok(found)
}

/// Visits the models of a formula that stands for the problem, on its defining choices, with one solver.
pub fn visit_models(problem: &Problem, mut cnf: Cnf, run: &Run, visit: Visitor) -> Result<()> {
    cnf.variables = cnf.variables.max(problem.defining().end);
    let (mut solver, blocker) = (load(cnf, run)?, Blocker::new(problem));
    while solver.solve()? {
        let values = solver.values(problem.defining().end);
        if visit(&values)?.is_break() {
            break;
        }
        solver.add_clause(&blocker.clause(problem.defining(), &values));
        solver.statistics.blocking_clauses += 1;
    }
    Ok(())
}

/// A strong solver that holds the formula, as the seed has shuffled it.
fn load<'a>(cnf: Cnf, run: &'a Run) -> Result<Metered<'a>> {
    let (solver, seed) = (run.settings.solver.suited_to(true), run.settings.seed);
    run.asked(solver.describe(&run.control));
    let mut solver = Scrambled::wrap(solver.start(&run.control)?, seed, run.settings.scramble);
    solver.add(&cnf.shuffled(seed));
    Ok(Metered::new(solver, run))
}

/// Joins what loops it can. Returns the cuts that rule the model out, or none if it has become a solution.
fn mend(problem: &Problem, values: &mut [bool], run: &Run) -> Vec<Vec<Lit>> {
    // A swap might break a hidden clause, which only the solver can tell.
    if run.settings.plain || problem.hidden.is_some() {
        return lazy::cuts(problem, values);
    }
    let model = values.to_vec();
    join_loops(problem, values);
    let mut cuts = lazy::cuts(problem, values);
    // A cut may rest on an edge that was swapped in, and would then leave the solver its model.
    let is_met = |cut: &Vec<Lit>| cut.iter().any(|lit| model[lit.vidx()] == lit.is_pos());
    if !cuts.is_empty() && cuts.iter().all(is_met) {
        cuts.extend(lazy::cuts(problem, &model));
    }
    cuts
}

/// Breaking pins the same choices under every seed, so a seed also picks an image of the solution.
fn seeded_image(problem: &Problem, values: Vec<bool>, symmetry: &dyn Action, seed: u64) -> Vec<bool> {
    if seed == 0 || problem.defining() != problem.choices() {
        return values;
    }
    let element = fastrand::Rng::with_seed(seed).usize(..symmetry.order());
    problem.choices().map(|choice| values[symmetry.image(element, choice) as usize]).collect()
}

/// Not every counter heeds the projection, so the formula keeps the count unless the user chose otherwise.
fn count_by_program(counter: &Counter, problem: &Problem, run: &Run) -> Result<Tally> {
    if !problem.grades.is_empty() {
        refuse!("--counter gives one number, so it cannot serve --by number or --by length");
    }
    let encodings = run.settings.encodings.keeping_count_by_default();
    let encoder = Encoder::new(problem, &encodings, true);
    encoder.require_complete()?;
    // sharpSAT ignores an empty clause and miscounts opposing units, and others only assert that there are none.
    if encoder.cnf()?.is_plainly_false() {
        run.used(Method::Propagation);
        return Ok(Tally::default());
    }
    run.asked(counter.program.describe(&run.control));
    if !encoder.keeps_count() {
        counter.require_projection(&run.control)?;
    }
    let workspace = Workspace::new(|file| {
        dimacs::write(
            problem.len(),
            &[],
            &|formula| encoder.encode(formula),
            &Lists::default(),
            &run.control,
            file,
        )
    })?;
    Ok(Tally::of(counter.count(&workspace, &run.control)?))
}
