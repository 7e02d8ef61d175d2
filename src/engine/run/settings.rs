//! How to compute an answer. No count depends on anything here.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::note::NoteCallback;
use super::progress::ProgressCallback;
use crate::base::{Cancel, Result, refuse};
use crate::cnf::{Counter, Encodings, Solver};

/// A method of counting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Engine(pub(crate) &'static str);

impl Default for Engine {
    fn default() -> Self {
        Engine::Auto
    }
}

#[expect(non_upper_case_globals, reason = "they are used and matched as the variants of an enum are")]
impl Engine {
    /// Whichever engine bids best, after a brief probe.
    pub const Auto: Engine = Engine("auto");
    /// A SAT solver with blocking clauses.
    pub const Sat: Engine = Engine("sat");
    /// Backtracking, over bitsets where the problem is a packing or a cover.
    pub const Search: Engine = Engine("search");
    /// Dynamic programming that sweeps the board and merges equal states.
    pub const Frontier: Engine = Engine("frontier");
    /// Kasteleyn's or Kirchhoff's determinant, for perfect matchings of a planar graph and for spanning trees.
    pub const Determinant: Engine = Engine("determinant");
    /// Adding up what happens near each place, for a few pieces or a short tour on a large board.
    pub const Clusters: Engine = Engine("clusters");

    /// As `--engine` takes it.
    ///
    /// ```
    /// assert_eq!(boardsat::Engine::Frontier.name(), "frontier");
    /// ```
    pub fn name(self) -> &'static str {
        self.0
    }

    /// Refuses an option that only the `sat` engine has, if this is another.
    ///
    /// ```
    /// assert!(boardsat::Engine::Auto.require_sat("plain").is_ok() && boardsat::Engine::Search.require_sat("plain").is_err());
    /// ```
    pub fn require_sat(self, option: &str) -> Result<()> {
        if self != Engine::Auto && self != Engine::Sat {
            refuse!("--{option} belongs to the sat engine, not to --engine {}", self.name());
        }
        Ok(())
    }
}

/// How to compute an answer. Start from the default and change the fields that matter.
#[derive(Clone)]
#[non_exhaustive]
pub struct Settings {
    /// The method of counting. [`Engine::Auto`] leaves it to the model's key `engine`, if it has one.
    pub engine: Engine,
    /// The solver behind [`Engine::Sat`].
    pub solver: Solver,
    /// The encodings behind [`Engine::Sat`] and exports. A model's key `encoding` fills in those not chosen.
    pub encodings: Encodings,
    /// Makes [`Engine::Sat`] use one solver and blocking clauses, with no cubes, symmetry or short reasons.
    pub plain: bool,
    /// Makes [`Engine::Sat`] run its solver even where a short reason or propagation would answer, to time it.
    pub always_solve: bool,
    /// Whether a formula gets a few clauses that leave at least one solution of each class. By default an
    /// export does not, and the search for one placement or tiling does, unless `plain` is set.
    pub break_symmetry: Option<bool>,
    /// Counts again by a second method, or confirms that there is no solution, and fails if the two differ.
    pub cross_check: bool,
    /// The number of threads. The default is the number of cores.
    pub threads: usize,
    /// The longest that one call may take.
    pub timeout: Option<Duration>,
    /// The most bytes that the process may hold. The default is most of what the machine allows.
    pub max_memory: u64,
    /// A folder in which a count by [`Engine::Frontier`] keeps what does not fit in `max_memory`, and through
    /// which shards work together.
    pub scratch: Option<PathBuf>,
    /// Varies which solution is found.
    pub seed: u64,
    /// Makes any seed but 0 renumber the variables that a SAT solver sees, so that no encoding is lucky in its order.
    pub scramble: bool,
    /// About how many cubes an export as [`Format::Icnf`](crate::Format::Icnf) has. The default suits the search tree.
    pub cubes: Option<usize>,
    /// Lets another thread stop the work.
    pub cancel: Cancel,
    /// Receives reports on long counts.
    pub progress: Option<ProgressCallback>,
    /// Receives each note as it arises. A [`Report`](crate::Report) has them too, but only at the end.
    pub notes: Option<NoteCallback>,
    /// Turns off the engines' use of symmetry, to measure what it gains.
    pub every_branch: bool,
    /// An outside model counter, which replaces the blocking clauses of [`Engine::Sat`].
    pub counter: Option<Counter>,
}

impl Settings {
    /// No more threads than this are ever started.
    pub const MOST_THREADS: u32 = crate::base::limits::THREADS;

    pub(crate) fn uses_symmetry(&self) -> bool {
        !self.plain && !self.every_branch
    }

    /// Whether no argument of ours may answer in the solver's place.
    pub(crate) fn needs_solver(&self) -> bool {
        self.plain || self.always_solve
    }

    /// The outside counter or solver, whose "unsatisfiable" is only its word.
    pub(crate) fn outsider(&self) -> Option<&Path> {
        self.counter.as_ref().map(|counter| counter.program.path.as_path()).or(self.solver.outside())
    }

    /// For a side task of work on a formula: what was chosen for the solver does not bind it.
    pub(crate) fn for_finding(&self) -> Settings {
        let engine = if self.engine == Engine::Sat { Engine::Auto } else { self.engine };
        Settings { engine, solver: Solver::Auto, counter: None, break_symmetry: None, ..self.clone() }
    }

    pub(crate) fn asks_to_break_symmetry(&self) -> bool {
        self.break_symmetry == Some(true)
    }
}
