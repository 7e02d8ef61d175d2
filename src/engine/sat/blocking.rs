//! Visiting every solution with blocking clauses.
//!
//! Blocking clauses slow a solver down, so the tuned path gives each cube a fresh solver, and cuts a
//! cube again once it has yielded its quota of models. Its parts inherit the clauses so far, so no
//! model is found twice.
//!
//! A cube contracts a spanning graph, and most encodings of one grow with the square of its size. So
//! those clauses are not inherited, but made anew for each solver.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;

use super::judge::{Judge, Rest, renumbered};
use crate::base::Result;
use crate::cnf::{Blocker, Cnf, Encoder, Incremental, Scrambled, Solver};
use crate::engine::job::Visitor;
use crate::engine::run::{Metered, Run, Statistics};
use crate::engine::split::CubeSolver;
use crate::problem::{Choice, Constraint, Problem, Propagator, Tally};

/// Some dozens of models, which is what one solver finds before its blocking clauses slow it down.
pub const NODES_PER_CUBE: f64 = 3_000.0;
/// Starting a solver costs about as much as this many models lose to their blocking clauses.
const MODELS_PER_SOLVER: usize = 64;
/// The same within one search, where the clauses are short and few of them are looked at.
const MODELS_PER_SEARCH: usize = 512;
/// Each level holds a copy of the formula.
const MOST_LEVELS: usize = 64;

pub struct CubeCounter<'a> {
    problem: &'a Problem,
    run: &'a Run<'a>,
    solver: Solver,
    name: String,
    /// Whether propagation has left the solver anything to do.
    has_started: AtomicBool,
    encoder: Encoder<'a>,
    /// All but the spanning graphs.
    cnf: Cnf,
    is_lazy: bool,
    blocker: Blocker,
}

impl<'a> CubeCounter<'a> {
    pub fn new(problem: &'a Problem, run: &'a Run) -> Result<Self> {
        CubeCounter::with_solver(problem, run.settings.solver.suited_to(run.settings.plain), run)
    }

    pub(super) fn with_solver(problem: &'a Problem, solver: Solver, run: &'a Run) -> Result<Self> {
        let name = solver.describe(&run.control);
        let encoder = Encoder::new(problem, &run.settings.encodings, false);
        let blocker = Blocker::new(problem);
        let is_inherited = |constraint: &Constraint| !matches!(constraint, Constraint::Spanning(_));
        let cnf = Cnf::collect(problem.len() as u32, |formula| encoder.encode_only(is_inherited, formula))?;
        let cnf = cnf.shuffled(run.settings.seed);
        let (has_started, is_lazy) = (AtomicBool::default(), encoder.is_lazy());
        Ok(CubeCounter { problem, run, solver, name, has_started, is_lazy, encoder, cnf, blocker })
    }

    pub(super) fn has_started(&self) -> bool {
        self.has_started.load(Ordering::Relaxed)
    }

    /// The solutions of a cube, or with none those of the whole problem, by one solver.
    pub(super) fn tally(&self, cube: Option<&mut Propagator>) -> Result<Tally> {
        let mut tally = Tally::default();
        self.visit(cube, &mut |values| {
            tally.add(self.problem.grade_of(values), 1u8);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(tally)
    }

    pub(super) fn visit(&self, cube: Option<&mut Propagator>, visit: Visitor) -> Result<()> {
        match cube {
            Some(propagator) => self.enumerate(&self.cnf, propagator, 0, visit).map(drop),
            None => self
                .block_models(&mut self.cnf.clone(), &vec![None; self.problem.len()], usize::MAX, visit)
                .map(drop),
        }
    }

    fn enumerate(
        &self,
        cnf: &Cnf,
        propagator: &mut Propagator,
        level: usize,
        visit: Visitor,
    ) -> Result<ControlFlow<()>> {
        // A padded problem has further choices, which are not the formula's variables.
        let fixed = propagator.fixed()[..self.problem.len()].to_vec();
        let mut cnf = cnf.under(&fixed);
        let usual = if self.solver == Solver::Batsat { MODELS_PER_SEARCH } else { MODELS_PER_SOLVER };
        // A large formula takes longer to load, so its solver is kept for more models.
        let quota = if level < MOST_LEVELS { usual.max(cnf.clauses.len() / 16) } else { usize::MAX };
        match self.block_models(&mut cnf, &fixed, quota, visit)? {
            ControlFlow::Continue(Rest::Unknown) => {}
            ended => return Ok(ended.map_continue(drop)),
        }
        let mark = propagator.mark();
        for lit in propagator.branches() {
            let mut flow = ControlFlow::Continue(());
            if propagator.assume(&[lit]) {
                flow = self.enumerate(&cnf, propagator, level + 1, visit)?;
            }
            propagator.rollback(&mark);
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Visits up to `quota` solutions, and adds the clauses that rule them out to `cnf`.
    fn block_models(
        &self,
        cnf: &mut Cnf,
        fixed: &[Option<bool>],
        quota: usize,
        visit: Visitor,
    ) -> Result<ControlFlow<(), Rest>> {
        let open = self.problem.choices().filter(|&choice| fixed[choice as usize].is_none()).collect_vec();
        let spanning = self.spanning_clauses(cnf.variables, fixed)?;
        let mut judge = Judge {
            problem: self.problem,
            blocker: &self.blocker,
            is_lazy: self.is_lazy,
            fixed,
            open: &open,
            values: fixed.iter().map(|&value| value == Some(true)).collect(),
            cnf,
            quota: quota as u64,
            visit,
            outcome: ControlFlow::Continue(Rest::None),
            statistics: Statistics::default(),
        };
        if !self.in_one_search(&mut judge, &spanning)? {
            self.call_by_call(&mut judge, &spanning)?;
        }
        self.run.add_statistics(judge.statistics);
        Ok(judge.outcome)
    }

    /// Returns whether that came to an end. A plain run treats all solvers alike, and so does not try.
    fn in_one_search(&self, judge: &mut Judge, spanning: &Cnf) -> Result<bool> {
        if self.run.settings.plain {
            return Ok(false);
        }
        let Some(solver) = self.solver.start_enumerating(&self.run.control) else { return Ok(false) };
        let (mut solver, local) = self.load(solver, judge.open, [judge.cnf, spanning]);
        solver.enumerate(&mut |model, decisions, clause| {
            let Some(new) = judge.take(model, Some(decisions))? else { return Ok(ControlFlow::Break(())) };
            clause.extend(renumbered(&judge.cnf.clauses[new.start], &local));
            Ok(ControlFlow::Continue(()))
        })
    }

    fn call_by_call(&self, judge: &mut Judge, spanning: &Cnf) -> Result<()> {
        let solver = self.solver.start(&self.run.control)?;
        let (mut solver, local) = self.load(solver, judge.open, [judge.cnf, spanning]);
        while solver.solve()?
            && let Some(new) = judge.take(&solver.values(judge.open.len() as u32), None)?
        {
            for index in new {
                solver.add_clause(&renumbered(&judge.cnf.clauses[index], &local).collect_vec());
            }
        }
        Ok(())
    }

    /// The spanning graphs as the cube leaves them, with their own variables after the first `variables`.
    fn spanning_clauses(&self, variables: u32, fixed: &[Option<bool>]) -> Result<Cnf> {
        let cnf = Cnf::collect(variables, |formula| {
            for constraint in self.problem.constraints.iter().filter(|_| !self.is_lazy) {
                if let Constraint::Spanning(graph) = constraint {
                    let contracted = graph.under(|choice| fixed[choice as usize]);
                    self.encoder.constraint(&Constraint::Spanning(contracted), formula)?;
                }
            }
            Ok(())
        })?;
        Ok(cnf.shuffled(self.run.settings.seed))
    }

    /// The solver with these clauses, and its number for each variable. It sees only those still in use, since
    /// each costs time in every model, and the open choices are its first.
    fn load(
        &self,
        solver: Box<dyn Incremental>,
        open: &[Choice],
        parts: [&Cnf; 2],
    ) -> (Metered<'a>, Vec<u32>) {
        if !self.has_started() {
            self.run.asked(self.name.clone());
            self.has_started.store(true, Ordering::Relaxed);
        }
        let clauses = parts.iter().flat_map(|part| part.clauses.iter());
        let mut local = vec![u32::MAX; parts[1].variables as usize];
        let mut variables = 0;
        for variable in open.iter().copied().chain(clauses.clone().flatten().map(|lit| lit.vidx32())) {
            if local[variable as usize] == u32::MAX {
                (local[variable as usize], variables) = (variables, variables + 1);
            }
        }
        let seed = if self.run.settings.scramble { self.run.settings.seed } else { 0 };
        let mut solver = Scrambled::wrap(solver, seed, true);
        solver.grow(variables);
        let mut buffer = Vec::new();
        for clause in clauses {
            buffer.clear();
            buffer.extend(renumbered(clause, &local));
            solver.add_clause(&buffer);
        }
        (Metered::new(solver, self.run), local)
    }
}

/// A plain run has one cube, the whole problem, which it gives to one solver as it stands.
impl CubeSolver for CubeCounter<'_> {
    fn count(&self, cube: &mut Propagator) -> Result<Tally> {
        self.tally((!self.run.settings.plain).then_some(cube))
    }

    fn list(&self, cube: &mut Propagator, visit: Visitor) -> Result<()> {
        self.visit((!self.run.settings.plain).then_some(cube), visit)
    }

    fn nodes_per_cube(&self) -> f64 {
        if self.run.settings.plain { f64::INFINITY } else { NODES_PER_CUBE }
    }

    fn counts_in_bulk(&self) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::run::Settings;

    #[test]
    fn a_cube_that_outlasts_its_solver_yields_no_model_twice() {
        let mut problem = Problem::new();
        for _ in 0..12 {
            problem.choice([]);
        }
        const { assert!(1 << 12 > 4 * MODELS_PER_SEARCH) };
        let settings = Settings::default();
        let run = Run::new(&settings);
        let tally = CubeCounter::new(&problem, &run).unwrap().tally(Propagator::new(&problem).as_mut());
        assert_eq!(tally.unwrap().total(), 4096u32.into());
    }
}
