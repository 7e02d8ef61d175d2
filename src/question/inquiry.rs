//! Everything that can be asked of a question, each with a [`Report`].

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use num_traits::Zero;

use super::assessment::Assessment;
use super::count::Count;
use super::definition::Question;
use super::heat::Heat;
use super::report::{Reason, Report};
use super::solve::Verdict;
use super::survey::{self, Holes, Only};
use super::symmetries::Symmetries;
use crate::base::{Result, refuse};
use crate::cnf::proof::Proof;
use crate::cnf::{CnfFile, Format};
use crate::engine::plan::Estimate;
use crate::engine::{Engine, Run, Settings};
use crate::puzzle::dissection::{Dissection, word};
use crate::puzzle::{Puzzle, Solution};
use crate::store::Journal;

/// A question with the settings to answer it under. Each method settles `min` or `max` first, and gives a
/// [`Report`]. Where only the answer matters, [`Question::count`] and its like are shorter.
///
/// ```
/// let (question, settings) = (boardsat::Model::new("place", "6").question()?, Default::default());
/// let inquiry = question.ask(&settings);
/// assert_eq!(inquiry.count()?.answer.total(), 4u32.into());
/// assert_eq!(inquiry.only_existence(true).count()?.answer.total(), 1u32.into());
/// assert!(inquiry.solve()?.answer.is_ok());
/// assert_eq!(inquiry.list(3, |_, _| Ok(()))?.answer, 3);
/// assert_eq!(inquiry.formula_size()?.answer.0, 36);
/// assert!(inquiry.estimate(std::time::Duration::from_secs(1))?.answer.most.is_none());
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    question: &'a Question,
    settings: &'a Settings,
    journal: Option<&'a Journal>,
    only_existence: bool,
    only: Only,
    spelling: Option<&'a Dissection>,
    formula: Option<&'a CnfFile>,
}

impl Question {
    /// Starts an inquiry. Nothing is computed yet.
    pub fn ask<'a>(&'a self, settings: &'a Settings) -> Inquiry<'a> {
        Inquiry {
            question: self,
            settings,
            journal: None,
            only_existence: false,
            only: Only::default(),
            spelling: None,
            formula: None,
        }
    }
}

impl<'a> Inquiry<'a> {
    /// Keeps finished work in the [`Journal`] of the question's own spec, and resumes from it.
    pub fn keeping(self, journal: &'a Journal) -> Result<Self> {
        self.question.spec.require_own(journal)?;
        if let Some(shard) = journal.shard() {
            refuse!("the journal is of shard {shard}, which is no whole count");
        }
        Ok(Inquiry { journal: Some(journal), ..self })
    }

    /// Makes each count 1 or 0. That is often far quicker to learn than the number.
    pub fn only_existence(self, only_existence: bool) -> Self {
        Inquiry { only_existence, ..self }
    }

    /// Makes a [`survey`](Self::survey) keep only some boards. [`Only`] has an example.
    pub fn only(self, only: Only) -> Self {
        Inquiry { only, ..self }
    }

    /// Gives each listed or sampled quartering of a square its [word](Solution::word).
    pub fn spelling(self) -> Result<Self> {
        let Puzzle::Dissection(rules) = &self.question.puzzle else {
            refuse!("--format path belongs to quarter")
        };
        rules.require_single_path("--format path")?;
        Ok(Inquiry { spelling: Some(rules), ..self })
    }

    /// Makes [`solve`](Self::solve) and [`count`](Self::count) give this formula to one solver in place of our own,
    /// to time it. A model that is no solution is an error, but a solution that it loses goes unnoticed.
    pub fn through(self, formula: &'a CnfFile) -> Result<Self> {
        if self.question.by().is_some() {
            refuse!("--cnf gives one number, so it cannot go with --by");
        }
        Ok(Inquiry { formula: Some(formula), ..self })
    }

    /// Only turns `min` or `max` into a number.
    pub fn settle(&self) -> Result<Report<()>> {
        self.answer(&self.completed()?, |_, _| Ok(()))
    }

    /// The exact number of solutions, or of their classes. [`Spec::check`](crate::Spec::check) compares it with
    /// the key `expect`.
    pub fn count(&self) -> Result<Report<Count>> {
        self.answer(&self.completed()?, |question, run| self.count_settled(question, run))
    }

    /// What [`count`](Self::count) would take, after sampling it for about `patience`.
    pub fn estimate(&self, patience: Duration) -> Result<Report<Estimate>> {
        let report = self.answer(&self.completed()?, |question, run| question.estimate(patience, run))?;
        Ok(Report { methods: Vec::new(), ..report })
    }

    /// One solution, or the reason why there is none.
    pub fn solve(&self) -> Result<Report<std::result::Result<Solution, Reason>>> {
        self.answer(&self.completed_to_find()?, |question, run| match self.formula {
            Some(formula) => question.find_in(formula, run),
            None => question.find(run),
        })
    }

    /// Whether the models of a formula, on the defining choices, are exactly the solutions. With classes it is to have
    /// one solution of each, or at least one if [`Settings::break_symmetry`] asks for that. [`Assessment`] has an example.
    pub fn check(&self, formula: &CnfFile) -> Result<Report<Assessment>> {
        self.answer(&self.completed_for_formula()?, |question, run| question.assess(formula, run))
    }

    /// Counts, and writes a [`Certificate`](crate::Certificate) of the count, and of any `min` or `max`, into a folder that exists.
    pub fn certify_count(&self, folder: &Path) -> Result<Report<Count>> {
        self.certify(|question, asked, run| question.certify_count(asked, folder, run))
    }

    /// Solves, and writes a [`Certificate`](crate::Certificate) of the solution and of any `min` or `max`, or that there is none.
    pub fn certify_solution(&self, folder: &Path) -> Result<Report<std::result::Result<Solution, Reason>>> {
        self.certify(|question, asked, run| question.certify_solution(asked, folder, run))
    }

    /// The solver is only for the proofs. Whatever else is needed is found in the quickest way.
    fn certify<T>(&self, work: impl FnOnce(&Question, &Question, &Run) -> Result<T>) -> Result<Report<T>> {
        if self.question.by().is_some() {
            refuse!("a certificate is of one number, so it cannot go with --by");
        }
        let settings = self.completed()?;
        let (run, finding) = (self.start(&settings), settings.for_finding());
        let question = self.question.settled_strictly(&run.aside(&finding))?;
        let answer = work(&question, self.question, &run)?;
        Ok(Report::new(question, answer, &run))
    }

    /// Solves the very formula that [`export`](Self::export) writes, and leaves a [`Proof`] if it has no model.
    pub fn prove(&self, proof: &Proof) -> Result<Report<std::result::Result<Solution, Reason>>> {
        let mut settings = self.completed_to_find()?;
        // Nothing that a proof leaves out may rest on symmetry unasked, not even `--number max`.
        settings.break_symmetry.get_or_insert(false);
        self.answer(&settings, |question, run| question.prove(proof, run))
    }

    /// Passes up to `limit` solutions, or one of each class, to `visit`, with the question as it was settled.
    /// The answer is how many.
    pub fn list(
        &self,
        limit: u64,
        mut visit: impl FnMut(&Question, Solution) -> Result<()>,
    ) -> Result<Report<u64>> {
        self.answer(&self.completed_to_find()?, |question, run| {
            let mut listed = 0;
            let mut take = |solution| {
                visit(question, self.spelt(solution))?;
                listed += 1;
                Ok(if listed < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
            };
            if limit > 0 {
                question.visit_all(run, &mut take)?;
            }
            if listed == 0 {
                run.note_zero();
            }
            Ok(listed)
        })
    }

    /// Passes so many random solutions, or classes, to `visit`, unless there is none. Each is exactly uniform and
    /// independent of the others, and [`Settings::seed`] fixes them. A class always comes as the same member.
    ///
    /// ```
    /// let (question, mut drawn) = (boardsat::Model::new("place", "8").question()?, Vec::new());
    /// let report = question.ask(&Default::default()).sample(3, |_, solution| Ok(drawn.push(solution)))?;
    /// assert!(report.answer.is_ok() && drawn.len() == 3);
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn sample(
        &self,
        number: u64,
        mut visit: impl FnMut(&Question, Solution) -> Result<()>,
    ) -> Result<Report<std::result::Result<(), Reason>>> {
        self.answer(&self.completed()?, |question, run| {
            question.sample(number, run, &mut |solution| visit(question, self.spelt(solution)))
        })
    }

    /// How many solutions use each cell, laying, move or cut seam. [`Heat`] has an example.
    pub fn heat(&self) -> Result<Report<Heat>> {
        self.question.refuse_heat_of_classes()?;
        self.answer(&self.completed()?, |question, run| {
            let heat = question.heat(run)?;
            if heat.total().is_zero() {
                run.note_zero();
            }
            Ok(heat)
        })
    }

    /// The maps that leave a solution of this question unchanged: among those of the key `up-to`, or else among all
    /// that the key `distinct` would use. [`Symmetries`] has an example.
    pub fn symmetries(&self, solution: &Solution) -> Result<Report<Symmetries>> {
        self.answer(self.settings, |question, run| question.symmetries(solution, run))
    }

    /// Judges a solution that was displayed or typed. `source` names the text in an error.
    pub fn verify(&self, source: &str, text: &str) -> Result<Report<Verdict>> {
        self.answer(self.settings, |question, run| {
            question.judge(text, run).map_err(|error| error.within(source))
        })
    }

    /// Writes what [`Question::export`] does, and to `map` what [`Question::export_map`] does.
    pub fn export(
        &self,
        format: Format,
        formula: Option<&mut dyn Write>,
        map: Option<&mut dyn Write>,
    ) -> Result<Report<()>> {
        let settings = self.completed_for_formula()?;
        if format != Format::Wcnf {
            return self.answer(&settings, |question, run| question.write(format, formula, map, run));
        }
        // The best number is left to the MaxSAT solver.
        let run = self.start(&settings);
        if !self.question.is_extreme() {
            refuse!("wcnf is for optimising, so it needs --number max or min, or --length max or min");
        }
        self.question.write(format, formula, map, &run)?;
        Ok(Report::new(self.question.clone(), (), &run))
    }

    /// The variables and the clauses that the `sat` engine would start with.
    pub fn formula_size(&self) -> Result<Report<(u32, u64)>> {
        self.answer(&self.completed()?, Question::formula_size)
    }

    /// Counts for each class of ways to remove so many more cells, keeping the imposed symmetry and the marked
    /// cells. The answer is the number of classes that were visited. [`Holes`] has an example.
    pub fn survey(
        &self,
        holes: usize,
        mut visit: impl FnMut(&Holes, Report<Count>) -> Result<()>,
    ) -> Result<Report<usize>> {
        let settings = self.completed()?;
        let (whole, mut visited) = (self.start(&settings), 0);
        let classes = self.question.hole_classes(holes, self.only, &whole)?;
        for (done, class) in classes.iter().enumerate() {
            let settings =
                Settings { progress: survey::progress(&settings, done, classes.len()), ..settings.clone() };
            let run = whole.aside(&settings);
            run.report(0.0, || "starting".into());
            run.control.check()?;
            let question = self.question.without(class)?.settled(&run)?;
            let count = self.count_settled(&question, &run)?;
            whole.credit(&run);
            if !self.only.solvable || !count.total().is_zero() {
                visit(class, Report::new(question, count, &run))?;
                visited += 1;
            }
        }
        Ok(Report::new(self.question.clone(), visited, &whole))
    }

    fn spelt(&self, solution: Solution) -> Solution {
        Solution { word: self.spelling.map(|rules| word::spell(rules, &solution)), ..solution }
    }

    fn count_settled(&self, question: &Question, run: &Run) -> Result<Count> {
        let count = self.count_somehow(question, run)?;
        if count.total().is_zero() {
            run.note_zero();
        }
        Ok(count)
    }

    fn count_somehow(&self, question: &Question, run: &Run) -> Result<Count> {
        if let Some(formula) = self.formula {
            let mut models = 0;
            question.visit_models(formula, run, &mut |_| {
                models += 1;
                if self.only_existence { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            return Ok(question.count_of(models));
        }
        if self.only_existence { question.existence(run) } else { question.sums(run)?.divided() }
    }

    /// A model's encodings say how to write the formula, not how to settle `--number max`.
    fn completed_for_formula(&self) -> Result<Settings> {
        Ok(Settings { engine: self.settings.engine, ..self.completed()? })
    }

    fn completed(&self) -> Result<Settings> {
        self.question.spec.complete(self.settings)
    }

    /// A model may name `frontier` for its count, though it is seldom the quickest way to a solution.
    pub(super) fn completed_to_find(&self) -> Result<Settings> {
        let mut completed = self.completed()?;
        if completed.engine == Engine::Frontier {
            completed.engine = self.settings.engine;
        }
        Ok(completed)
    }

    fn start<'b>(&'b self, settings: &'b Settings) -> Run<'b> {
        self.question.start(settings).keeping(self.journal)
    }

    pub(super) fn answer<T>(
        &self,
        settings: &Settings,
        work: impl FnOnce(&Question, &Run) -> Result<T>,
    ) -> Result<Report<T>> {
        let run = self.start(settings);
        let question = self.question.settled(&run)?;
        let answer = work(&question, &run)?;
        Ok(Report::new(question, answer, &run))
    }
}
