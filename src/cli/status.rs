//! How the command ends.

use std::io::{self, ErrorKind};

use boardsat::{Error, Stop};
use serde::{Deserialize, Serialize};

/// How a verb ended, when nothing went wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Answered,
    NoSolution,
    /// The same two, as the SAT competition has them.
    Satisfiable,
    Unsatisfiable,
    /// A shard is to be run again once the others have been.
    Waiting,
}

pub fn exit_code(error: &Error) -> u8 {
    match error {
        Error::Stopped(Stop::Interrupted) => 130,
        Error::Stopped(Stop::Terminated) => 143,
        Error::Stopped(_) | Error::Undecided(_) => 3,
        Error::Solver(_) | Error::Disagreement(_) => 4,
        _ => 2,
    }
}

pub fn is_lack_of_room(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge)
}

/// What a run of `compare` writes to standard error in place of a message, if this variable is set.
#[derive(Serialize, Deserialize)]
pub struct Failure {
    pub is_timeout: bool,
    pub cause: String,
}

impl Failure {
    pub const VARIABLE: &str = "BOARDSAT_TRIAL";
}

/// Returns an [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err(boardsat::Error::Input(format!($($message)*))) };
}

pub(crate) use refuse;
