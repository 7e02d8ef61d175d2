//! An answer with how it came about. Only whoever shows it turns it into words.

use std::path::Path;
use std::time::Duration;

use super::definition::Question;
use crate::engine::{Engine, Method, Note, Run, Statistics};
use crate::puzzle::Colouring;
use crate::verb;

/// What an [`Inquiry`](crate::Inquiry) comes to.
///
/// ```
/// use boardsat::{Engine, Model, Settings};
///
/// let mut settings = Settings::default();
/// settings.engine = Engine::Search;
/// let report = Model::new("place", "8").with("number", "max")?.question()?.ask(&settings).count()?;
/// assert_eq!((report.answer.total(), report.question.number()), (92u32.into(), Some(8)));
/// assert_eq!(report.engine(), Some(Engine::Search));
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Report<T, Q = Question> {
    /// The question as it was answered: `min` or `max` has become a number.
    pub question: Q,
    /// The count, the solution or the reason for none, or whatever else was asked for.
    pub answer: T,
    /// What took part, in the order of first use.
    pub methods: Vec<Method>,
    /// What else is worth knowing.
    pub notes: Vec<Note>,
    /// The time that it took.
    pub elapsed: Duration,
    /// Those that the SAT solver met, if there was one and it tells them.
    pub conflicts: Option<u64>,
    /// Those and the rest of the solvers' work.
    pub statistics: Statistics,
}

impl<T, Q> Report<T, Q> {
    pub(super) fn new(question: Q, answer: T, run: &Run) -> Self {
        Report {
            question,
            answer,
            methods: run.methods(),
            notes: run.notes(),
            elapsed: run.started.elapsed(),
            conflicts: run.statistics().conflicts,
            statistics: run.statistics(),
        }
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Report<U, Q> {
        let Report { question, answer, methods, notes, elapsed, conflicts, statistics } = self;
        Report { question, answer: change(answer), methods, notes, elapsed, conflicts, statistics }
    }

    /// The outside solver or counter on whose word a zero, a `min` or a `max` in the answer rests.
    pub fn unchecked(&self) -> Option<&Path> {
        self.notes.iter().find_map(|note| match note {
            Note::Unchecked { solver } => Some(solver.as_path()),
            _ => None,
        })
    }

    /// The engine of the longest term, which comes last. `None` if no engine was needed.
    pub fn engine(&self) -> Option<Engine> {
        self.methods.iter().rev().find_map(Method::engine)
    }
}

/// Why there is no solution. `Display` gives it in a sentence.
///
/// ```
/// let report = boardsat::Model::new("place", "3").question()?.ask(&Default::default()).solve()?;
/// assert_eq!(report.answer, Err(boardsat::Reason::Exhausted));
/// # Ok::<(), boardsat::Error>(())
/// ```
pub type Reason = verb::Reason<Colouring>;
