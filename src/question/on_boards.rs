//! What can be asked only of a built-in puzzle, since it speaks of the board.

use num_traits::Zero;

use super::definition::Question;
use super::heat::Heat;
use super::inquiry::Inquiry;
use super::report::Report;
use super::survey::{self, Holes, Only};
use super::symmetries::Symmetries;
use super::verify::Verdict;
use crate::base::{Result, refuse};
use crate::cnf::Assignment;
use crate::engine::Settings;
use crate::puzzle::Solution;
use crate::verb::{self, Count};

impl Inquiry<'_> {
    /// Makes a [`survey`](Self::survey) keep only some boards. [`Only`] has an example.
    pub fn only(self, only: Only) -> Self {
        Inquiry { only, ..self }
    }

    /// Gives each listed or sampled quartering of a square its [word](Solution::word).
    pub fn spelling(self) -> Result<Self> {
        const OPTION: &str = "--format path";
        if self.question.puzzle.walks(OPTION)?.is_none() {
            refuse!("{OPTION} belongs to quarter");
        }
        let finish = |question: &Question, solution: Solution| {
            let walks = question.puzzle.walks(OPTION).ok().flatten();
            Solution { word: walks.map(|walks| walks.spell(&solution)), ..solution }
        };
        Ok(Inquiry { finish, ..self })
    }

    /// How many solutions use each cell, laying, move or cut seam. [`Heat`] has an example.
    pub fn heat(&self) -> Result<Report<Heat>> {
        self.answer(&self.completed()?, |question, run| {
            let (total, by_spot) = verb::marginals(question, run)?;
            Ok(Heat::new(question, total, by_spot))
        })
    }

    /// The maps that leave a solution of this question unchanged: among those of the key `up-to`, or else among all
    /// that the key `distinct` would use. [`Symmetries`] has an example.
    pub fn symmetries(&self, solution: &Solution) -> Result<Report<Symmetries>> {
        self.answer(self.settings, |question, run| question.symmetries(solution, run))
    }

    /// A solution as values of the choices of an [`export`](Self::export).
    ///
    /// ```
    /// let (question, settings) = (boardsat::Model::new("place", "1x2").with("given", "b1")?.question()?, Default::default());
    /// let solution = question.ask(&settings).solve()?.answer.unwrap();
    /// assert_eq!(question.ask(&settings).assignment(&solution)?.to_string(), "v -1 2 0\n");
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn assignment(&self, solution: &Solution) -> Result<Assignment> {
        Ok(self.answer(&self.completed()?, |question, run| question.assignment(solution, run))?.answer)
    }

    /// Judges a solution that was displayed or typed. `source` names the text in an error.
    pub fn verify(&self, source: &str, text: &str) -> Result<Report<Verdict>> {
        self.answer(self.settings, |question, run| {
            question.judge(text, run).map_err(|error| error.within(source))
        })
    }

    /// Counts for each class of ways to remove so many more cells, keeping the imposed symmetry and the marked
    /// cells. The answer is the number of classes that were visited. [`Holes`] has an example.
    pub fn survey(
        &self,
        holes: usize,
        mut visit: impl FnMut(&Holes, Report<Count>) -> Result<()>,
    ) -> Result<Report<usize>> {
        let settings = self.completed()?;
        let whole = self.start(&settings);
        let mut visited = 0;
        let classes = self.question.hole_classes(holes, self.only, &whole)?;
        for (done, class) in classes.iter().enumerate() {
            let settings =
                Settings { progress: survey::progress(&settings, done, classes.len()), ..settings.clone() };
            let run = whole.aside(&settings);
            run.report(0.0, || "starting".into());
            run.control.check()?;
            let question = verb::settle(&self.question.without(class)?, &run)?;
            let count = self.count_settled(&question, &run)?;
            whole.credit(&run);
            if !self.only.solvable || !count.total().is_zero() {
                visit(class, Report::new(question, count, &run))?;
                visited += 1;
            }
        }
        Ok(Report::new(self.question.clone(), visited, &whole))
    }
}
