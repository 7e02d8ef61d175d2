//! Asking a formula about the solutions themselves, which our own engines list or draw at random.
//!
//! The solutions are split into cubes that cover every assignment. A cube leaves little of the formula, so its solver
//! is quick. That solver finds a model for each solution, or no model but those.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use fastrand::Rng;
use itertools::Itertools;
use num_traits::ToPrimitive;
use parking_lot::Mutex;

use crate::base::{Error, Lists, Result, pool};
use crate::cnf::{Cnf, Incremental, Solver};
use crate::engine::{Job, Metered, Run, plan};
use crate::problem::{Choice, Lit, Problem, made};

/// So many random solutions miss a loss of a quarter of a percent once in a hundred times.
const SAMPLE: usize = 2_000;
/// All the solutions are listed if they are so few, and make so few choices together.
const MOST_SOLUTIONS: usize = 5_000_000;
const MOST_MADE: usize = 50_000_000;
/// To find models, loading a solver costs as much as some dozens of them, and a smaller cube fixes more.
const SOLUTIONS_TO_FIND: usize = 256;
/// To refute all others, each solver must learn the same lemmas again, until the blocking clauses cost more than that.
const SOLUTIONS_TO_BLOCK: usize = 4096;
/// A solver that leans the wrong way is given up after so many.
const CONFLICTS_OF_A_LEANING: u64 = 200;

/// What is asked of a cube.
#[derive(Clone, Copy)]
pub enum Doubt {
    /// Is one of its solutions no model?
    Loses,
    /// Has it a model that is none of its solutions? The values of so many variables are wanted.
    Admits { named: u32 },
}

struct Cube {
    lits: Vec<Lit>,
    solutions: Vec<u32>,
    is_cleared: AtomicBool,
}

pub struct Census {
    shown: u32,
    /// The defining choices that each makes, in order.
    solutions: Lists<Choice>,
    to_find: Vec<Cube>,
    to_block: Vec<Cube>,
}

impl Census {
    /// Some solutions at random, unless they are hardly more than that, and whether they are few enough to list.
    pub fn sample(problem: &Problem, run: &Run) -> Result<(Option<Census>, bool)> {
        let mut sampler = plan::sampler(Job::plain(problem), run)?;
        let total = sampler.total().to_usize().unwrap_or(usize::MAX);
        if total <= 2 * SAMPLE {
            return Ok((None, true));
        }
        let mut rng = Rng::with_seed(run.settings.seed);
        let ranks = (0..SAMPLE).map(|_| sampler.random_rank(&mut rng)).collect_vec();
        let drawn = sampler.unrank(&ranks, run)?;
        let mut solutions = Lists::default();
        for solution in drawn.iter().map(|values| made_in(values, problem).collect_vec()).unique() {
            solutions.push(solution);
        }
        let made_by_each = solutions.iter().map(<[_]>::len).sum::<usize>().div_ceil(solutions.len());
        let are_few = total <= MOST_SOLUTIONS && total * made_by_each <= MOST_MADE;
        Ok((Some(Census::new(solutions, problem)), are_few))
    }

    pub fn all(problem: &Problem, run: &Run) -> Result<Census> {
        let mut solutions = Lists::default();
        plan::list(problem, run, &mut |values| {
            solutions.push(made_in(values, problem));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Census::new(solutions, problem))
    }

    fn new(solutions: Lists<Choice>, problem: &Problem) -> Census {
        let census =
            Census { shown: problem.defining().end, solutions, to_find: Vec::new(), to_block: Vec::new() };
        Census {
            to_find: census.cubes(SOLUTIONS_TO_FIND),
            to_block: census.cubes(SOLUTIONS_TO_BLOCK),
            ..census
        }
    }

    fn cubes(&self, most_solutions: usize) -> Vec<Cube> {
        let mut unsplit = vec![(Vec::new(), (0..self.solutions.len() as u32).collect_vec())];
        let mut cubes = Vec::new();
        while let Some((lits, solutions)) = unsplit.pop() {
            if solutions.len() <= most_solutions {
                cubes.push(Cube { lits, solutions, is_cleared: AtomicBool::new(false) });
                continue;
            }
            let choice = self.evenest_choice(&solutions);
            let makes = |&solution: &u32| self.solutions[solution as usize].binary_search(&choice).is_ok();
            let (with, without) = solutions.into_iter().partition(makes);
            unsplit.push(([&lits[..], &[!made(choice)]].concat(), without));
            unsplit.push(([&lits[..], &[made(choice)]].concat(), with));
        }
        cubes
    }

    /// The choice that comes nearest to halving these solutions.
    fn evenest_choice(&self, solutions: &[u32]) -> Choice {
        let unevenness = |times: &usize| (2 * times).abs_diff(solutions.len());
        let times = self.times_made(solutions);
        let choice =
            times.iter().map(unevenness).position_min().expect("two solutions differ in some choice");
        assert!(unevenness(&times[choice]) < solutions.len(), "no solution comes twice");
        choice as Choice
    }

    fn times_made(&self, solutions: &[u32]) -> Vec<usize> {
        let mut times = vec![0; self.shown as usize];
        for &choice in solutions.iter().flat_map(|&solution| &self.solutions[solution as usize]) {
            times[choice as usize] += 1;
        }
        times
    }

    /// Values that confirm the doubt, from the first cube that has any. A cube that is cleared of it stays so.
    pub fn settle(&self, doubt: Doubt, formula: &Cnf, run: &Run) -> Result<Option<Vec<bool>>> {
        let (cubes, sought) = match doubt {
            Doubt::Loses => (&self.to_find, "a lost solution"),
            Doubt::Admits { .. } => (&self.to_block, "a non-solution"),
        };
        let all = cubes.len();
        let report = |done: usize| {
            run.report(done as f64 / all as f64, || format!("{done} of {all} cubes searched for {sought}"))
        };
        let open = cubes.iter().filter(|cube| !cube.is_cleared.load(Ordering::Relaxed)).collect_vec();
        let cleared = AtomicUsize::new(all - open.len());
        report(all - open.len());
        let found = Mutex::new(Vec::new());
        let work = |_: &mut (), (place, cube): (usize, &Cube)| {
            if found.lock().iter().any(|&(earlier, _)| earlier < place) {
                return Ok(());
            }
            run.control.check()?;
            let values = match doubt {
                Doubt::Loses => self.lost(cube, formula, run)?,
                Doubt::Admits { named } => self.admitted(cube, formula, named, run)?,
            };
            cube.is_cleared.store(values.is_none(), Ordering::Relaxed);
            found.lock().extend(values.map(|values| (place, values)));
            report(cleared.fetch_add(1, Ordering::Relaxed) + 1);
            Ok(())
        };
        pool::share(run.settings.threads, open.into_iter().enumerate().collect(), || (), work, drop)?;
        Ok(found.into_inner().into_iter().min().map(|(_, values)| values))
    }

    fn lost(&self, cube: &Cube, formula: &Cnf, run: &Run) -> Result<Option<Vec<bool>>> {
        // What all the solutions agree on is fixed too, though the cube does not say it.
        let times = self.times_made(&cube.solutions);
        let agreed = |&times: &usize| (times == 0 || times == cube.solutions.len()).then_some(times > 0);
        let fixed = times.iter().map(agreed).collect_vec();
        let mut left = cube.solutions.iter().map(|&solution| self.values(solution)).peekable();
        let mut first_lost = |solver| {
            let mut solver = load(solver, formula, &fixed, self.shown, run);
            while let Some(values) = left.peek()
                && solver.solve_under(&open_lits(values, &fixed).collect_vec())?
            {
                left.next();
            }
            Ok(left.next())
        };
        // Given the choices, an encoding is often Horn, or is with its signs turned. One first value then never fails.
        for value in [true, false] {
            match first_lost(Solver::start_leaning(value, CONFLICTS_OF_A_LEANING, &run.control)) {
                Err(Error::Undecided(_)) => {}
                outcome => return outcome,
            }
        }
        first_lost(run.settings.solver.suited_to(false).start(&run.control)?)
    }

    fn admitted(&self, cube: &Cube, formula: &Cnf, named: u32, run: &Run) -> Result<Option<Vec<bool>>> {
        let mut fixed = vec![None; self.shown as usize];
        for lit in &cube.lits {
            fixed[lit.vidx()] = Some(lit.is_pos());
        }
        let blocked = |solver| {
            let mut solver = load(solver, formula, &fixed, named, run);
            for &solution in &cube.solutions {
                solver.add_clause(&open_lits(&self.values(solution), &fixed).map(|lit| !lit).collect_vec());
            }
            solver
        };
        // Propagation mostly refutes each non-solution, and to branch on the formula's own variables is then a waste.
        if !blocked(Solver::start_refuting(named, &run.control)).solve()? {
            return Ok(None);
        }
        let mut solver = blocked(run.settings.solver.suited_to(false).start(&run.control)?);
        Ok(solver.solve()?.then(|| solver.values(named)))
    }

    fn values(&self, solution: u32) -> Vec<bool> {
        let mut values = vec![false; self.shown as usize];
        for &choice in &self.solutions[solution as usize] {
            values[choice as usize] = true;
        }
        values
    }
}

fn made_in(values: &[bool], problem: &Problem) -> impl Iterator<Item = Choice> {
    problem.defining().filter(|&choice| values[choice as usize])
}

fn open_lits(values: &[bool], fixed: &[Option<bool>]) -> impl Iterator<Item = Lit> {
    let open = (0..).zip(values).filter(|&(choice, _)| fixed[choice as usize].is_none());
    open.map(|(choice, &value)| Lit::new(choice, !value))
}

/// The solver with the formula under some values, and at least so many variables.
fn load<'r>(
    solver: Box<dyn Incremental>,
    formula: &Cnf,
    fixed: &[Option<bool>],
    variables: u32,
    run: &'r Run,
) -> Metered<'r> {
    let mut solver = Metered::new(solver, run);
    solver.grow(formula.variables.max(variables));
    for (choice, value) in (0..).zip(fixed) {
        if let Some(value) = value {
            solver.add_clause(&[Lit::new(choice, !value)]);
        }
    }
    solver.add(formula);
    solver
}
