//! Finding, listing and checking solutions. Every one that leaves here has passed the puzzle's own check.

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;

use super::Question;
use super::term::Term;
use crate::board::Motion;
use crate::engine::{self, Finding};
use crate::error::{Error, Result};
use crate::limits;
use crate::problem::Choice;
use crate::puzzle::dissection::word;
use crate::puzzle::typed::{self, Readings};
use crate::puzzle::{Fault, Puzzle, Solution, Statement};
use crate::run::{Engine, Method, Run, Settings};
use crate::solver::{Solver, proof};

/// The answer of [`Question::solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution.
    Found(Solution),
    /// There is no solution, for this reason.
    Impossible(String),
}

const EXHAUSTED: &str = "a complete search finds none";
const NO_STEP: &str = "every step makes two pieces attack, or breaks another condition";

impl Question {
    /// One solution, or the reason why there is none.
    pub fn solve(&self, settings: &Settings) -> Result<Outcome> {
        let settings = self.settings_to_find(settings)?;
        let run = Run::new(&settings);
        self.settled(&run)?.find(&run)
    }

    /// A model may name `frontier` for its count, and that finds no solutions.
    fn settings_to_find(&self, settings: &Settings) -> Result<Settings> {
        let mut completed = self.model.complete(settings)?;
        if completed.engine == Engine::Frontier {
            completed.engine = settings.engine;
        }
        Ok(completed)
    }

    pub(crate) fn find(&self, run: &Run) -> Result<Outcome> {
        self.check_encodings(run.settings)?;
        let Some(reason) = self.obstacle(&self.imposed, run) else { return self.find_by_engine(run) };
        if self.doubts_reasons(run.settings) && matches!(self.find_by_engine(run)?, Outcome::Found(_)) {
            return Err(Error::Disagreement(format!("there is a solution, although {reason}")));
        }
        Ok(Outcome::Impossible(reason))
    }

    fn find_by_engine(&self, run: &Run) -> Result<Outcome> {
        if let Some(solution) = self.regular_solution(run)? {
            return Ok(Outcome::Found(solution));
        }
        let statement = self.state(run.settings)?;
        if self.is_explicit(run.settings) {
            let (classes, seed) = (self.explicit_classes(&statement, run)?, run.settings.seed);
            let picked = if seed == 0 { classes.first() } else { Rng::with_seed(seed).choice(&classes) };
            return match picked {
                Some(&(choice, _)) => self.checked(&statement, &only(choice, &statement)).map(Outcome::Found),
                None => Ok(Outcome::Impossible(NO_STEP.into())),
            };
        }
        let term = Term::new(&statement, &self.imposed, self.finding_group(run.settings)?.as_ref());
        Ok(match (engine::find(term.job(), run)?, run.settings.solver.program()) {
            (Finding::One(values), _) => {
                Outcome::Found(self.checked(&statement, &term.folded.unfold(&values))?)
            }
            (Finding::None(Method::Sat), Some(program)) if !run.settings.cross_check => {
                Outcome::Impossible(format!(
                    "{} reports the formula unsatisfiable, which was not checked",
                    program.path.display()
                ))
            }
            _ => Outcome::Impossible(EXHAUSTED.into()),
        })
    }

    /// Solves the very formula that `export` writes, and leaves a proof if it has no model.
    pub(crate) fn prove(&self, request: &proof::Request, run: &Run) -> Result<Outcome> {
        let statement = self.exported_statement(run.settings)?;
        let (term, cnf) = self.exported_cnf(&statement, run)?;
        let solver =
            if run.settings.solver == Solver::Auto { &Solver::Varisat } else { &run.settings.solver };
        run.used(format!("sat ({})", solver.describe(&run.control)));
        match proof::solve(&cnf, request, solver, &run.control)? {
            proof::Answer::Model(values) => {
                self.checked(&statement, &term.folded.unfold(&values)).map(Outcome::Found)
            }
            proof::Answer::Refuted(reason) => {
                let settings = Settings { solver: solver.clone(), ..run.settings.clone() };
                let second = run.with(&settings);
                engine::confirm_none(Method::Sat, term.job(), &second)?;
                for method in second.methods() {
                    run.used(method);
                }
                Ok(Outcome::Impossible(reason))
            }
        }
    }

    pub(super) fn checked(&self, statement: &Statement, values: &[bool]) -> Result<Solution> {
        let solution = statement.meaning.read(values);
        self.check(&solution)
            .map_err(|fault| Error::Solver(format!("the answer is not a solution: {fault}")))?;
        Ok(solution)
    }

    fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        self.puzzle.check(solution)?;
        for &turn in &self.imposed_turns {
            if let Some(cells) =
                self.imposed.frame.motion(turn).and_then(|motion| solution.changed_by(&motion))
            {
                let message = format!(
                    "{} does not carry {} onto its like",
                    turn.name(),
                    self.imposed.frame.names(&cells)
                );
                return Err(Fault::new(cells, message));
            }
        }
        Ok(())
    }

    /// Passes each solution, or one of each class, to `visit`, until that breaks.
    pub fn list(
        &self,
        settings: &Settings,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        let settings = self.settings_to_find(settings)?;
        let run = Run::new(&settings);
        self.settled(&run)?.visit_all(&run, &mut |solution| Ok(visit(solution)))
    }

    pub(crate) fn visit_all(
        &self,
        run: &Run,
        visit: &mut dyn FnMut(Solution) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.check_encodings(run.settings)?;
        if self.obstacle(&self.imposed, run).is_some() {
            return Ok(());
        }
        let statement = self.state(run.settings)?;
        if self.is_explicit(run.settings) {
            for (choice, _) in self.explicit_classes(&statement, run)? {
                run.control.check()?;
                if visit(self.checked(&statement, &only(choice, &statement))?)?.is_break() {
                    break;
                }
            }
            return Ok(());
        }
        let classes = self.class_group()?;
        limits::GROUP.check(classes.order())?;
        let (motions, imposed) = (classes.elements().skip(1).collect_vec(), self.imposed.generators());
        let term = Term::new(&statement, &self.imposed, None);
        engine::list(&term.folded.problem, run, &mut |values| {
            let values = term.folded.unfold(values);
            let made = statement.problem.defining().filter(|&choice| values[choice as usize]).collect_vec();
            let image = |motion: &Motion, made: &[Choice]| {
                made.iter().map(|&c| statement.meaning.image(motion, c)).sorted().collect_vec()
            };
            // A class is shown by the first of its members that have the imposed symmetry.
            let comes_first = |other: Vec<Choice>| {
                other < made && imposed.iter().all(|motion| image(motion, &other) == other)
            };
            if motions.iter().any(|motion| comes_first(image(motion, &made))) {
                return run.control.check().map(ControlFlow::Continue);
            }
            visit(self.checked(&statement, &values)?)
        })
    }

    /// Checks a solution that [`Solution`] displayed or that a person typed.
    ///
    /// Text that cannot be read as a figure on this board is an error, and so is text that is a solution in
    /// one reading and not in another. A figure that is no solution is a [`Fault`].
    pub fn verify(&self, text: &str, settings: &Settings) -> Result<std::result::Result<Solution, Fault>> {
        let (solution, fault) = self.settled(&Run::new(settings))?.judge(text, &mut Vec::new())?;
        Ok(fault.map_or(Ok(solution), Err))
    }

    /// What the text shows, as far as it can be drawn, and what is wrong with it.
    pub(crate) fn judge(&self, text: &str, notes: &mut Vec<String>) -> Result<(Solution, Option<Fault>)> {
        let (board, figure) = (self.puzzle.board(), self.puzzle.figure());
        let mut readings = match (&self.puzzle, word::find(text)) {
            (Puzzle::Dissection(rules), Some(word)) if board.frame.rows > 1 => {
                rules.require_single_path("a word in L, R, U and D")?;
                Readings::one(word::read(rules, &word))
            }
            _ => typed::read(text, board, figure)?,
        };
        notes.append(&mut readings.notes);
        let (solution, fault) = readings.judge(|solution| self.check(solution))?;
        Ok((solution.unwrap_or_else(|| Solution::blank(board, figure)), fault))
    }
}

fn only(choice: Choice, statement: &Statement) -> Vec<bool> {
    statement.problem.choices().map(|other| other == choice).collect()
}
