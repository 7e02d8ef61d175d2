//! An answer with how it came about. Only whoever shows it turns it into words.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::definition::Question;
use crate::base::text;
use crate::cnf::proof::ProofFormat;
use crate::engine::{Engine, Method, Note, Run};
use crate::puzzle::{Colouring, Obstacle};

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
pub struct Report<T> {
    /// The question as it was answered: `min` or `max` has become a number.
    pub question: Question,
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
}

impl<T> Report<T> {
    pub(super) fn new(question: Question, answer: T, run: &Run) -> Report<T> {
        Report {
            question,
            answer,
            methods: run.methods(),
            notes: run.notes(),
            elapsed: run.started.elapsed(),
            conflicts: run.conflicts(),
        }
    }

    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Report<U> {
        let Report { question, answer, methods, notes, elapsed, conflicts } = self;
        Report { question, answer: change(answer), methods, notes, elapsed, conflicts }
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
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// A short argument, such as one by area.
    Argument(String),
    /// A short argument that can be drawn.
    Colouring(Colouring),
    /// A complete search found none.
    Exhausted,
    /// No step makes a regular placement.
    NoStep,
    /// An outside solver says so.
    Unchecked {
        /// The program.
        solver: PathBuf,
    },
    /// A solver wrote a proof.
    Proof {
        /// Its name.
        solver: String,
        /// The proof's format, if that is known.
        format: Option<ProofFormat>,
        /// The program that verified the proof, if one was asked to.
        checker: Option<PathBuf>,
    },
    /// The answer that was decoded says so.
    Answer {
        /// The clauses that the formula has beyond those that were exported.
        added_clauses: u64,
    },
    /// The answer says so of the cubes of an iCNF file, which are not known to be all that were exported.
    Cubes {
        /// Those in the file.
        cubes: u64,
        /// Those that it had, if it tells.
        exported: Option<u64>,
    },
}

impl Reason {
    /// That of an engine which has found no solution.
    pub(super) fn of_search(run: &Run) -> Reason {
        match run.trusted() {
            Some(solver) if !run.settings.cross_check => Reason::Unchecked { solver: solver.into() },
            _ => Reason::Exhausted,
        }
    }

    pub(super) fn of(obstacle: Obstacle) -> Reason {
        match obstacle {
            Obstacle::Words(argument) => Reason::Argument(argument),
            Obstacle::Colouring(colouring) => Reason::Colouring(colouring),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Reason::Argument(argument) => f.write_str(argument),
            Reason::Colouring(colouring) => colouring.fmt(f),
            Reason::Exhausted => f.write_str("a complete search finds none"),
            Reason::NoStep => f.write_str("every step makes two pieces attack, or breaks another condition"),
            Reason::Unchecked { solver } => {
                write!(f, "{} reports the formula unsatisfiable, which was not checked", solver.display())
            }
            Reason::Proof { solver, format, checker } => {
                let proof = format.map_or("proof".to_owned(), |format| format!("{} proof", format.name()));
                match checker {
                    Some(checker) => {
                        write!(f, "the formula is unsatisfiable: {} verified the {proof}", checker.display())
                    }
                    None => write!(
                        f,
                        "{solver} reports the formula unsatisfiable; its {proof} was not checked (see --checker)"
                    ),
                }
            }
            Reason::Cubes { cubes, exported } => {
                let were = exported.map_or(String::new(), |exported| format!(" ({exported} were exported)"));
                let cubes = text::plural(*cubes as usize, "cube");
                write!(
                    f,
                    "the solver finds no model in the file's {cubes}{were}, which says nothing of any other cube"
                )
            }
            Reason::Answer { added_clauses: 0 } => {
                f.write_str("the solver reports the formula unsatisfiable")
            }
            Reason::Answer { added_clauses } => write!(
                f,
                "the solver reports the formula unsatisfiable with its {}, which says nothing of the puzzle alone",
                text::plural(*added_clauses as usize, "added clause")
            ),
        }
    }
}
