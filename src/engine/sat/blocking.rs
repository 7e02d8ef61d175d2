//! Visiting every solution with blocking clauses.
//!
//! Blocking clauses slow a solver down, so the tuned path gives each cube a fresh solver, and cuts a
//! cube again once it has yielded a few dozen models. Its parts inherit the clauses so far, so no
//! model is found twice.
//!
//! A cube contracts a spanning graph, and most encodings of one grow with the square of its size. So
//! those clauses are not inherited, but made anew for each solver.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::model;
use crate::base::Result;
use crate::cnf::{Blocker, Cnf, Encoder, Incremental, Scrambled, Solver, lazy};
use crate::engine::job::Visitor;
use crate::engine::run::Run;
use crate::engine::split::CubeSolver;
use crate::problem::{Choice, Constraint, Lit, Problem, Propagator, Tally};

/// Some dozens of models, which is what one solver finds before its blocking clauses slow it down.
pub const NODES_PER_CUBE: f64 = 3_000.0;
/// Starting a solver costs about as much as this many models lose to their blocking clauses.
const MODELS_PER_SOLVER: usize = 64;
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

/// Whether a cube has solutions that are not yet blocked.
enum Rest {
    None,
    Unknown,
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
        // A large formula takes longer to load, so its solver is kept for more models.
        let quota =
            if level < MOST_LEVELS { MODELS_PER_SOLVER.max(cnf.clauses.len() / 16) } else { usize::MAX };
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

    /// Visits up to `quota` solutions with one solver, and adds the clauses that it learns of to `cnf`.
    fn block_models(
        &self,
        cnf: &mut Cnf,
        fixed: &[Option<bool>],
        quota: usize,
        visit: Visitor,
    ) -> Result<ControlFlow<(), Rest>> {
        let open: Vec<Choice> =
            self.problem.choices().filter(|&choice| fixed[choice as usize].is_none()).collect();
        let mut solver = self.start(&open, [cnf, &self.spanning_clauses(cnf.variables, fixed)?])?;
        let mut values: Vec<bool> = fixed.iter().map(|&value| value == Some(true)).collect();
        let mut found = 0;
        while solver.inner.solve()? {
            for (variable, &choice) in (0..).zip(&open) {
                values[choice as usize] = solver.inner.value(variable);
            }
            let mut clauses = if self.is_lazy { lazy::cuts(self.problem, &values) } else { Vec::new() };
            if clauses.is_empty() {
                if !self.is_lazy {
                    model::check(self.problem, &values)?;
                }
                if visit(&values)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                found += 1;
                clauses.push(self.blocker.clause(open.iter().copied(), &values));
            }
            for mut clause in clauses {
                // The model breaks the clause, so its fixed literals are all false.
                clause.retain(|lit| fixed[lit.vidx()].is_none());
                solver.add_clause(&clause);
                cnf.clauses.push(clause);
            }
            if found == quota {
                return Ok(ControlFlow::Continue(Rest::Unknown));
            }
        }
        Ok(ControlFlow::Continue(Rest::None))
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

    /// A solver that holds these clauses, with the open choices as its first variables.
    fn start(&self, open: &[Choice], parts: [&Cnf; 2]) -> Result<Renumbered<'a>> {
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
        let mut inner = Scrambled::wrap(self.solver.start(&self.run.control)?, seed, true);
        inner.grow(variables);
        let mut solver = Renumbered { inner, local, buffer: Vec::new(), run: self.run };
        for clause in clauses {
            solver.add_clause(clause);
        }
        Ok(solver)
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

/// A solver that sees only the variables still in use, since each of them costs time in every model.
struct Renumbered<'a> {
    inner: Box<dyn Incremental>,
    local: Vec<u32>,
    buffer: Vec<Lit>,
    run: &'a Run<'a>,
}

impl Drop for Renumbered<'_> {
    fn drop(&mut self) {
        self.run.add_conflicts(self.inner.conflicts());
    }
}

impl Renumbered<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(clause.iter().map(|lit| Lit::new(self.local[lit.vidx()], lit.is_neg())));
        self.inner.add_clause(&self.buffer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::run::Settings;

    #[test]
    fn a_cube_that_outlasts_its_solver_yields_no_model_twice() {
        let mut problem = Problem::new();
        for _ in 0..9 {
            problem.choice([]);
        }
        const { assert!(1 << 9 > 4 * MODELS_PER_SOLVER) };
        let settings = Settings::default();
        let run = Run::new(&settings);
        let tally = CubeCounter::new(&problem, &run).unwrap().tally(Propagator::new(&problem).as_mut());
        assert_eq!(tally.unwrap().total(), 512u32.into());
    }
}
