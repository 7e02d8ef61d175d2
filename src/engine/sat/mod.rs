//! The SAT engine: find a model, block it, and go on.
//!
//! Blocking clauses slow a solver down, so the tuned path gives each cube a fresh solver, and cuts a
//! cube again once it has yielded a few dozen models. Its parts inherit the clauses so far, so no
//! model is found twice.

mod merge;

use std::ops::ControlFlow;

use super::split::Tree;
use super::{Job, Visitor};
use crate::encode::{Cnf, Encoder, lazy};
use crate::error::{Error, Result, refuse};
use crate::export::dimacs;
use crate::problem::partial::Partial;
use crate::problem::{Choice, Constraint, Lit, Problem};
use crate::run::{Run, Tally};
use crate::solver::{Program, Solver, Workspace};

pub const NODES_PER_CUBE: f64 = 3_000.0;
const MODELS_PER_SOLVER: usize = 64;
/// Each level holds a copy of the formula.
const MOST_LEVELS: usize = 64;

pub fn count(job: Job, run: &Run) -> Result<Tally> {
    if let Some(program) = &run.settings.counter {
        return count_by_program(program, job.problem, run);
    }
    let counter = CubeCounter::new(job.problem, run)?;
    if run.settings.plain {
        let mut tally = Tally::default();
        _ = counter.enumerate_whole(&mut |values| {
            tally.add(job.problem.grade_of(values), 1u8);
            Ok(ControlFlow::Continue(()))
        })?;
        return Ok(tally);
    }
    Tree::new(job).count(NODES_PER_CUBE, run, |partial| counter.count(partial))
}

pub fn list(problem: &Problem, run: &Run, visit: Visitor) -> Result<()> {
    let counter = CubeCounter::with_solver(problem, run.settings.solver.suited_to(true), run)?;
    if run.settings.plain {
        return counter.enumerate_whole(visit).map(drop);
    }
    Partial::new(problem).map(|mut root| counter.enumerate(&counter.cnf, &mut root, 0, visit)).transpose()?;
    Ok(())
}

pub fn find(problem: &Problem, run: &Run) -> Result<Option<Vec<bool>>> {
    let solver = run.settings.solver.suited_to(true);
    run.used(format!("sat ({})", solver.describe(&run.control)));
    let encoder = Encoder::new(problem, &run.settings.encodings, false);
    let mut cnf = encoder.cnf()?;
    if run.settings.seed != 0 {
        cnf = cnf.shuffled(run.settings.seed);
    }
    let mut solver = solver.start(cnf.variables, &run.control)?;
    cnf.clauses.iter().for_each(|clause| solver.add_clause(clause));
    drop(cnf);
    while solver.solve()? {
        let mut values: Vec<bool> = problem.choices().map(|choice| solver.value(choice)).collect();
        if encoder.is_lazy() && !run.settings.plain {
            merge::join_loops(problem, &mut values);
        }
        let cuts = if encoder.is_lazy() { lazy::cuts(problem, &values) } else { Vec::new() };
        if cuts.is_empty() {
            return check(problem, &values).map(|()| Some(values));
        }
        cuts.iter().for_each(|cut| solver.add_clause(cut));
    }
    Ok(None)
}

fn check(problem: &Problem, values: &[bool]) -> Result<()> {
    let cause = || Error::Solver("the solver's model breaks the puzzle's constraints".into());
    problem.is_solved_by(values).then_some(()).ok_or_else(cause)
}

fn count_by_program(program: &Program, problem: &Problem, run: &Run) -> Result<Tally> {
    if !problem.grades.is_empty() {
        refuse!("--counter gives one number, so it cannot serve --by number or --by length");
    }
    run.used(format!("sat ({})", program.describe(&run.control)));
    let encoder = Encoder::new(problem, &run.settings.encodings, true);
    encoder.require_complete()?;
    if program.is_called("sharpsat") && !encoder.keeps_count() {
        refuse!(
            "sharpSAT ignores projection; choose encodings that keep the count (see `boardsat encodings`)"
        );
    }
    let workspace = Workspace::new(|file| {
        dimacs::write(problem.len(), &[], &|formula| encoder.encode(formula), &run.control, file)
    })?;
    let mut tally = Tally::default();
    tally.add(0, program.count(&workspace, &run.control)?);
    Ok(tally)
}

pub struct CubeCounter<'a> {
    problem: &'a Problem,
    run: &'a Run<'a>,
    solver: Solver,
    cnf: Cnf,
    is_lazy: bool,
    /// Whether a choice that a solution does not make is ruled out by those that it makes. Only then
    /// may a blocking clause leave it out; otherwise it would block the solution's supersets too.
    is_shut_out: Vec<bool>,
}

impl<'a> CubeCounter<'a> {
    pub fn new(problem: &'a Problem, run: &'a Run) -> Result<Self> {
        CubeCounter::with_solver(problem, run.settings.solver.suited_to(run.settings.plain), run)
    }

    fn with_solver(problem: &'a Problem, solver: Solver, run: &'a Run) -> Result<Self> {
        run.used(format!("sat ({})", solver.describe(&run.control)));
        let encoder = Encoder::new(problem, &run.settings.encodings, false);
        let mut is_shut_out = vec![false; problem.len()];
        for constraint in &problem.constraints {
            if matches!(constraint, Constraint::ExactlyOne(_) | Constraint::Sum(_) | Constraint::Cycle(_)) {
                constraint.choices().into_iter().for_each(|choice| is_shut_out[choice as usize] = true);
            }
        }
        let cnf =
            if run.settings.seed == 0 { encoder.cnf()? } else { encoder.cnf()?.shuffled(run.settings.seed) };
        Ok(CubeCounter { problem, run, solver, cnf, is_lazy: encoder.is_lazy(), is_shut_out })
    }

    pub fn count(&self, partial: &mut Partial) -> Result<Tally> {
        let mut tally = Tally::default();
        _ = self.enumerate(&self.cnf, partial, 0, &mut |values| {
            tally.add(self.problem.grade_of(values), 1u8);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(tally)
    }

    fn enumerate_whole(&self, visit: Visitor) -> Result<ControlFlow<()>> {
        let outcome = self.block_models(&mut self.cnf.clone(), &|_| None, usize::MAX, visit)?;
        Ok(outcome.map_continue(drop))
    }

    fn enumerate(
        &self,
        cnf: &Cnf,
        partial: &mut Partial,
        level: usize,
        visit: Visitor,
    ) -> Result<ControlFlow<()>> {
        let fixed =
            |variable: u32| self.problem.choices().contains(&variable).then(|| partial.value(variable))?;
        let mut cnf = cnf.under(fixed);
        let quota =
            if level < MOST_LEVELS { MODELS_PER_SOLVER.max(cnf.clauses.len() / 16) } else { usize::MAX };
        match self.block_models(&mut cnf, &fixed, quota, visit)? {
            ControlFlow::Continue(Rest::Unknown) => {}
            ended => return Ok(ended.map_continue(drop)),
        }
        let mark = partial.mark();
        for lit in partial.branches() {
            let is_broken =
                partial.assume(&[lit]) && self.enumerate(&cnf, partial, level + 1, visit)?.is_break();
            partial.rollback(&mark);
            if is_broken {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Visits up to `quota` solutions with one solver, and adds the clauses that it learns of to `cnf`.
    fn block_models(
        &self,
        cnf: &mut Cnf,
        fixed: &dyn Fn(u32) -> Option<bool>,
        quota: usize,
        visit: Visitor,
    ) -> Result<ControlFlow<(), Rest>> {
        // The solver sees only the open choices and the variables still in use, renumbered.
        let open: Vec<Choice> = self.problem.choices().filter(|&choice| fixed(choice).is_none()).collect();
        let mut local = vec![u32::MAX; cnf.variables as usize];
        let mut variables = 0;
        for variable in open.iter().copied().chain(cnf.clauses.iter().flatten().map(|lit| lit.vidx32())) {
            if local[variable as usize] == u32::MAX {
                (local[variable as usize], variables) = (variables, variables + 1);
            }
        }
        let mut solver = self.solver.start(variables, &self.run.control)?;
        let mut buffer = Vec::new();
        let mut add = |solver: &mut dyn crate::solver::Incremental, clause: &[Lit]| {
            buffer.clear();
            buffer.extend(clause.iter().map(|lit| Lit::new(local[lit.vidx()], lit.is_neg())));
            solver.add_clause(&buffer);
        };
        cnf.clauses.iter().for_each(|clause| add(&mut *solver, clause));

        let mut values: Vec<bool> =
            self.problem.choices().map(|choice| fixed(choice) == Some(true)).collect();
        let mut found = 0;
        while solver.solve()? {
            (0..).zip(&open).for_each(|(variable, &choice)| values[choice as usize] = solver.value(variable));
            let mut clauses = if self.is_lazy { lazy::cuts(self.problem, &values) } else { Vec::new() };
            if clauses.is_empty() {
                if !self.is_lazy {
                    check(self.problem, &values)?;
                }
                if visit(&values)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                found += 1;
                let tells =
                    |&&choice: &&Choice| values[choice as usize] || !self.is_shut_out[choice as usize];
                clauses.push(
                    open.iter()
                        .filter(tells)
                        .map(|&choice| Lit::new(choice, values[choice as usize]))
                        .collect(),
                );
            }
            for mut clause in clauses {
                // The model breaks the clause, so its fixed literals are all false.
                clause.retain(|lit| local[lit.vidx()] != u32::MAX);
                add(&mut *solver, &clause);
                cnf.clauses.push(clause);
            }
            if found == quota {
                return Ok(ControlFlow::Continue(Rest::Unknown));
            }
        }
        Ok(ControlFlow::Continue(Rest::None))
    }
}

/// Whether a cube has solutions that are not yet blocked.
enum Rest {
    None,
    Unknown,
}
