//! Why there is no solution.

use std::fmt;
use std::path::PathBuf;

use crate::base::text;
use crate::cnf::ProofFormat;
use crate::engine::{Method, Run};

/// `C` is the instance's own kind of argument that can be drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason<C> {
    /// A short argument, such as one by area.
    Argument(String),
    /// A short argument that can be drawn.
    Colouring(C),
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

impl<C> Reason<C> {
    /// That of an engine which has found no solution.
    pub(crate) fn of_search(run: &Run) -> Self {
        match run.trusted() {
            Some(solver) if !run.settings.cross_check => Reason::Unchecked { solver: solver.into() },
            _ if run.methods().last() == Some(&Method::Steps) => Reason::NoStep,
            _ => Reason::Exhausted,
        }
    }
}

impl<C: fmt::Display> fmt::Display for Reason<C> {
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
