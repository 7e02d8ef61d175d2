//! Judging a figure that was displayed or typed.

use itertools::Itertools;

use super::definition::Question;
use crate::base::{Result, input};
use crate::cnf::Assignment;
use crate::engine::{Engine, Hunch, Job, Note, Run, Settings, plan};
use crate::input::figure::{self, Readings};
use crate::problem::{Fault, FiniteGroup, Lit};
use crate::puzzle::{Solution, Statement};
use crate::verb::{Purpose, Stage};

/// What [`Inquiry::verify`](crate::Inquiry::verify) makes of a text.
///
/// ```
/// let question = boardsat::Model::new("place", "2").question()?;
/// let verdict = question.ask(&Default::default()).verify("typed", "Q.\n.Q")?.answer;
/// assert_eq!(verdict.fault.unwrap().to_string(), "a2 and b1 attack each other");
/// assert_eq!(verdict.cells, ["a2", "b1"]);
/// # Ok::<(), boardsat::Error>(())
/// ```
#[non_exhaustive]
pub struct Verdict {
    /// What the text shows, as far as it can be drawn.
    pub figure: Solution,
    /// Why that is no solution, if it is none.
    pub fault: Option<Fault>,
    /// The names of the cells at fault.
    pub cells: Vec<String>,
}

impl Verdict {
    pub(super) fn new(figure: Solution, fault: Option<Fault>) -> Verdict {
        let cells = fault.iter().flat_map(|fault| &fault.cells).map(|&cell| figure.board.frame.name(cell));
        Verdict { cells: cells.collect(), figure, fault }
    }
}

impl Question {
    pub(super) fn judge(&self, text: &str, run: &Run) -> Result<Verdict> {
        let blank = self.puzzle.blank();
        let mut readings = if blank.board.frame.rows > 1
            && let Some((word, notes)) = figure::walk(text)
            && let Some(walks) = self.puzzle.walks("a word in L, R, U and D")?
        {
            Readings::one(walks.read(&word)).noting(notes)
        } else {
            figure::solution(text, &blank)?
        };
        let notes = std::mem::take(&mut readings.notes);
        let (solution, mut fault) = readings.judge(|solution| self.check_figure(solution).err())?;
        if let (Ok(solution), None) = (&solution, &fault) {
            fault = self.fault_in_added_clauses(solution, run)?;
        }
        for note in notes {
            run.note(Note::Reading(note));
        }
        let mut figure = solution.unwrap_or(blank);
        if fault.is_none() && self.puzzle.is_catalogue() {
            figure.lattice = self.puzzle.lattice(&figure);
        }
        Ok(Verdict::new(figure, fault))
    }

    pub(super) fn check_figure(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        self.puzzle.check(solution)?;
        for &turn in &self.spec.0.imposed {
            if let Some(cells) =
                self.puzzle.board().motion(turn).and_then(|motion| solution.changed_by(&motion))
            {
                let message = format!(
                    "{} does not carry {} onto its like",
                    turn.name,
                    self.imposed.frame.names(&cells)
                );
                return Err(Fault::new(cells, message));
            }
        }
        Ok(())
    }

    /// The puzzle's own check knows nothing of these, so the statement is solved with the figure's choices fixed.
    pub(super) fn fault_in_added_clauses(&self, solution: &Solution, run: &Run) -> Result<Option<Fault>> {
        if self.added.is_none() {
            return Ok(None);
        }
        let statement = self.pinned(solution, run.settings)?;
        let settings = Settings { engine: Engine::Sat, ..run.settings.clone() };
        let is_met = plan::exists(Job::plain(&statement.problem), Hunch::Some, &run.aside(&settings))?;
        Ok((!is_met).then(|| Fault::new([], "it does not meet the clauses of --with".into())))
    }

    /// The values that a solution gives to the choices of the export.
    pub(super) fn assignment(&self, solution: &Solution, run: &Run) -> Result<Assignment> {
        let statement = self.pinned(solution, run.settings)?;
        let stage = Stage::new(&statement, None);
        let term = stage.term(&self.imposed.generators());
        let settings = Settings { engine: Engine::Auto, ..run.settings.for_finding() };
        let values = plan::find(term.job(), &run.aside(&settings))?;
        Ok(Assignment::of(&values.ok_or_else(|| input!("that is no solution of this question"))?))
    }

    /// The statement of an export, with the choices that a figure makes.
    fn pinned(&self, solution: &Solution, settings: &Settings) -> Result<Statement> {
        let mut statement = self.statement(Purpose::EXPORT, settings)?;
        let Statement { problem, meaning, .. } = &mut statement;
        let mut untold = Vec::new();
        for (choice, value) in (0..).zip(meaning.values(solution)) {
            match value {
                Some(value) => problem.clause([Lit::new(choice, !value)]),
                None => untold.push(choice),
            }
        }
        // Of the choices that a figure cannot tell apart, it makes one.
        for alike in untold.into_iter().into_group_map_by(|&choice| meaning.label(choice).cells).into_values()
        {
            problem.any_of(alike, []);
        }
        Ok(statement)
    }
}

impl Solution {
    /// Whether a text is nothing but such a [word](Self::word).
    pub fn is_word(text: &str) -> bool {
        figure::walk(text).is_some()
    }
}
