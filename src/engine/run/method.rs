//! What took part in an answer.

use std::fmt;

use super::settings::Engine;

/// One thing that took part in an answer. `Display` gives it in a few words.
///
/// ```
/// use boardsat::{Method, Model};
///
/// let report = Model::new("tour", "5").question()?.ask(&Default::default()).count()?;
/// assert_eq!(report.methods, [Method::Argument]);
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The `sat` engine.
    Sat {
        /// The solver or counter, with its version if that can be told.
        solver: String,
    },
    /// The `search` engine.
    Search,
    /// The `frontier` engine.
    Frontier {
        /// Under a cross-check, the direction of the sweep.
        sweep: Option<&'static str>,
    },
    /// Any other engine.
    Engine(Engine),
    /// A local search, which counts as a part of the `search` engine.
    Local,
    /// A count that a journal held.
    Journal,
    /// A short argument that there is no solution, such as a colouring.
    Argument,
    /// Counting or unit propagation, which left the `sat` engine nothing to ask its solver.
    Propagation,
    /// Reading regular placements off their steps.
    Steps,
    /// Finding the shapes that congruent parts may have.
    Shapes,
    /// Turning off an engine's use of symmetry, for a second opinion.
    NoSymmetry,
    /// Clauses that leave a solver only some solutions of each class.
    BrokenSymmetry,
    /// In the check of a formula, finding that it shares its clauses with an export.
    Export,
    /// In the check of a formula, trying models one at a time.
    Tries,
    /// In the check of a formula, asking it about solutions that an engine has found.
    Solutions {
        /// Whether they were listed, and not drawn at random.
        are_all: bool,
    },
    /// In the check of a formula, reading the bounds on a sum off a part that counts.
    Counters,
    /// A cross-check that passed.
    Confirmed {
        /// Its methods, in the words that a journal keeps.
        by: String,
    },
}

impl Method {
    pub(crate) fn engine(&self) -> Option<Engine> {
        match self {
            Method::Sat { .. } | Method::Propagation => Some(Engine::Sat),
            Method::Search | Method::Local => Some(Engine::Search),
            Method::Frontier { .. } => Some(Engine::Frontier),
            Method::Engine(engine) => Some(*engine),
            _ => None,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Method::Sat { solver } => write!(f, "sat ({solver})"),
            Method::Search => write!(f, "search"),
            Method::Frontier { sweep: Some(sweep) } => write!(f, "frontier ({sweep})"),
            Method::Frontier { sweep: None } => write!(f, "frontier"),
            Method::Engine(engine) => f.write_str(engine.name()),
            Method::Local => write!(f, "local search"),
            Method::Journal => write!(f, "the journal"),
            Method::Argument => write!(f, "a short argument"),
            Method::Propagation => write!(f, "propagation"),
            Method::Steps => write!(f, "the steps"),
            Method::Shapes => write!(f, "a search for shapes"),
            Method::NoSymmetry => write!(f, "no symmetry"),
            Method::BrokenSymmetry => write!(f, "with symmetry broken"),
            Method::Export => write!(f, "the clauses that it shares with our export"),
            Method::Tries => write!(f, "trying models in turn"),
            Method::Solutions { are_all: true } => write!(f, "trying every solution"),
            Method::Solutions { are_all: false } => write!(f, "trying random solutions"),
            Method::Counters => write!(f, "a sweep of its counters"),
            Method::Confirmed { by } => write!(f, "confirmed by {by}"),
        }
    }
}
