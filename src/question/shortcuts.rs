//! The common inquiries, with only their answers.

use std::io::Write;
use std::ops::ControlFlow;

use num_traits::Zero;

use super::count::Count;
use super::definition::Question;
use super::report::Reason;
use crate::base::Result;
use crate::cnf::Format;
use crate::engine::{Run, Settings};
use crate::problem::FiniteGroup;
use crate::puzzle::{Fault, Solution};

/// The answer of [`Question::solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution.
    Found(Solution),
    /// There is no solution, for this reason.
    Impossible(String),
}

impl Question {
    /// The exact number of solutions, or of their classes. If the model's key `expect` says otherwise, that
    /// is an [`Error::Disagreement`](crate::Error::Disagreement).
    pub fn count(&self, settings: &Settings) -> Result<Count> {
        let count = self.ask(settings).count()?.answer;
        self.spec.check_board(self.size, &count)?;
        Ok(count)
    }

    /// Whether there is any solution. That is often far quicker to learn than their number.
    pub fn exists(&self, settings: &Settings) -> Result<bool> {
        Ok(!self.ask(settings).only_existence(true).count()?.answer.total().is_zero())
    }

    /// The argument that a person would try, if it shows that there is no solution.
    ///
    /// ```
    /// let question = boardsat::Model::new("tour", "5").question()?;
    /// assert!(question.short_reason().unwrap().to_string().starts_with("every move changes colour"));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn short_reason(&self) -> Option<Reason> {
        self.puzzle.obstacle(&self.imposed.generators()).map(Reason::of)
    }

    /// One solution, or the reason why there is none.
    pub fn solve(&self, settings: &Settings) -> Result<Outcome> {
        Ok(match self.ask(settings).solve()?.answer {
            Ok(solution) => Outcome::Found(solution),
            Err(reason) => Outcome::Impossible(reason.to_string()),
        })
    }

    /// Passes each solution, or one of each class, to `visit`, until that breaks.
    pub fn list(
        &self,
        settings: &Settings,
        mut visit: impl FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        let inquiry = self.ask(settings);
        let visit_all =
            |question: &Question, run: &Run| question.visit_all(run, &mut |solution| Ok(visit(solution)));
        inquiry.answer(&inquiry.completed_to_find()?, visit_all).map(drop)
    }

    /// Checks a solution that [`Solution`] displayed or that a person typed.
    ///
    /// Text that cannot be read as a figure on this board is an error, and so is text that is a solution in
    /// one reading and not in another. A figure that is no solution is a [`Fault`].
    pub fn verify(&self, text: &str, settings: &Settings) -> Result<std::result::Result<Solution, Fault>> {
        let verdict = self.ask(settings).answer(settings, |question, run| question.judge(text, run))?.answer;
        Ok(verdict.fault.map_or(Ok(verdict.figure), Err))
    }

    /// Writes a complete formula, the same bytes each time. With classes, it has one solution from each,
    /// or at least one if [`Settings::break_symmetry`] asks for that.
    pub fn export(&self, format: Format, settings: &Settings, out: &mut dyn Write) -> Result<()> {
        self.ask(settings).export(format, Some(out), None).map(drop)
    }

    /// Says what the variables of [`export`](Self::export) mean under the same arguments: a line of JSON
    /// for each choice, and then one for each run of auxiliary variables.
    pub fn export_map(&self, format: Format, settings: &Settings, out: &mut dyn Write) -> Result<()> {
        self.ask(settings).export(format, None, Some(out)).map(drop)
    }
}
