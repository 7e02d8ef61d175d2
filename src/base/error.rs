//! Everything that can go wrong, sorted by what the user should do about it.

use std::io;
use std::path::Path;

/// A result whose failure is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a question got no answer. "There is no solution" is an answer, never an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input or the options are wrong. The message names the cause.
    #[error("{0}")]
    Input(String),
    /// The problem is past a stated limit of size.
    #[error("{0}")]
    TooLarge(String),
    /// A file could not be read or written.
    #[error("{action}: {source}")]
    Io {
        /// What was being done, such as "cannot read board.txt".
        action: String,
        /// The system's own error.
        source: io::Error,
    },
    /// The work was stopped before it had an answer.
    #[error("{0}")]
    Stopped(Stop),
    /// An outside solver gave up.
    #[error("{0}")]
    Undecided(String),
    /// A solver failed, or gave an answer that is false.
    #[error("{0}")]
    Solver(String),
    /// Two methods, or a count and its expected value, disagree.
    #[error("{0}")]
    Disagreement(String),
}

/// What stopped the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit passed.
    #[error("stopped at the time limit (--timeout)")]
    Timeout,
    /// The memory limit was reached.
    #[error("stopped at the memory limit (--max-memory)")]
    Memory,
    /// Ctrl-C, or a caller's request.
    #[error("interrupted")]
    Interrupted,
    /// The system asked the process to end.
    #[error("terminated")]
    Terminated,
    /// A shard of a sweep has done all that it can until the others have run. It is then to be run again.
    #[error("waiting for the other shards")]
    Waiting,
}

impl Error {
    /// Turns the system's error into a failure to read this file.
    ///
    /// ```
    /// let path = std::path::Path::new("no such file");
    /// let error = std::fs::read(path).map_err(boardsat::Error::reading(path)).unwrap_err();
    /// assert!(error.to_string().starts_with("cannot read no such file: "));
    /// ```
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        move |source| Error::Io { action: format!("cannot read {}", path.display()), source }
    }

    /// The same for a failure to write it.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
        move |source| Error::Io { action: format!("cannot write {}", path.display()), source }
    }

    /// The same for a failure to write to a stream.
    pub fn output(source: io::Error) -> Error {
        Error::Io { action: "cannot write the output".into(), source }
    }

    pub(crate) fn is_about_a_missing_file(&self) -> bool {
        matches!(self, Error::Io { source, .. } if source.kind() == io::ErrorKind::NotFound)
    }

    /// Says where a piece of bad input came from.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Error {
        match self {
            Error::Input(cause) => Error::Input(format!("{place}: {cause}")),
            other => other,
        }
    }
}

/// An [`Error::Input`] with a formatted message.
macro_rules! input {
    ($($message:tt)*) => { $crate::base::error::Error::Input(format!($($message)*)) };
}

/// Returns an [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::base::error::Error::Input(format!($($message)*))) };
}

pub(crate) use {input, refuse};
