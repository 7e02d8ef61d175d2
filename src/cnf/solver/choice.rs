//! Naming a solver, and starting it.

use std::path::{Path, PathBuf};

use super::incremental::Incremental;
use super::ipasir::{self, Ipasir};
use super::program::Program;
use crate::base::{Control, Result};

/// A SAT solver to use.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// The built-in solver that suits the task.
    #[default]
    Auto,
    /// varisat, in pure Rust. It cannot be stopped in the middle of a solve.
    Varisat,
    /// BatSat, a MiniSat in pure Rust, which matches varisat on small cubes and can be stopped at any time.
    Batsat,
    /// CaDiCaL, if the crate was built with its `cadical` feature.
    Cadical,
    /// A program that follows the SAT competition's conventions, or MiniSat's.
    Program {
        /// A name on `PATH`, or a path.
        path: PathBuf,
        /// Passed before the formula's file.
        arguments: Vec<String>,
    },
    /// A shared library with the IPASIR interface. [`ipasir`](crate::ipasir) says where it is loaded.
    Library {
        /// A path, or a name for the system's loader.
        path: PathBuf,
    },
}

impl Solver {
    pub(crate) const BUILT_IN: [(&str, Solver); 3] = [
        ("varisat", Solver::Varisat),
        ("builtin-batsat", Solver::Batsat),
        ("builtin-cadical", Solver::Cadical),
    ];

    /// The solver that `--solver` means by this name. One that ends in `.so` or `.dylib`, with any version, is a
    /// library's, and any other but a built-in solver's is a program's.
    ///
    /// ```
    /// assert_eq!(boardsat::Solver::named("varisat", &[]), boardsat::Solver::Varisat);
    /// ```
    pub fn named(name: &str, arguments: &[String]) -> Solver {
        let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        match Solver::BUILT_IN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, built_in)) => built_in,
            None if unversioned.ends_with(".so") || name.ends_with(".dylib") => {
                Solver::Library { path: name.into() }
            }
            None => Solver::Program { path: name.into(), arguments: arguments.to_vec() },
        }
    }

    /// What `--solver` calls it, if it is built in.
    ///
    /// ```
    /// assert_eq!(boardsat::Solver::Auto.suited_to(false).built_in_name(), Some("builtin-batsat"));
    /// ```
    pub fn built_in_name(&self) -> Option<&'static str> {
        Solver::BUILT_IN.into_iter().find(|(_, built_in)| built_in == self).map(|(name, _)| name)
    }

    /// Settles `Auto`: the many small formulas of a count need a light solver, and a single hard one a strong solver.
    pub fn suited_to(&self, is_hard: bool) -> Solver {
        match self {
            Solver::Auto if is_hard && cfg!(feature = "cadical") => Solver::Cadical,
            Solver::Auto => Solver::Batsat,
            chosen => chosen.clone(),
        }
    }

    /// Of the built-in solvers, only varisat writes proofs.
    pub(crate) fn suited_to_prove(&self) -> Solver {
        if *self == Solver::Auto { Solver::Varisat } else { self.clone() }
    }

    pub(crate) fn program(&self) -> Option<Program> {
        let Solver::Program { path, arguments } = self else { return None };
        Some(Program { path: path.clone(), arguments: arguments.clone() })
    }

    /// The program or the library, if the solver is not built in.
    pub(crate) fn outside(&self) -> Option<&Path> {
        match self {
            Solver::Program { path, .. } | Solver::Library { path } => Some(path),
            _ => None,
        }
    }

    /// With no variables yet.
    pub(crate) fn start(&self, control: &Control) -> Result<Box<dyn Incremental>> {
        if let Some(program) = self.program() {
            return Ok(Box::new(super::external::External::new(program, control)));
        }
        Ok(match self {
            Solver::Library { path } => Box::new(Ipasir::new(path, control)?),
            Solver::Varisat => Box::new(super::varisat::Varisat::new(control)),
            #[cfg(feature = "cadical")]
            Solver::Cadical => Box::new(super::cadical::Cadical::new(control)),
            #[cfg(not(feature = "cadical"))]
            Solver::Cadical => crate::base::refuse!("this build has no CaDiCaL; use --solver varisat"),
            _ => Box::new(super::batsat::Batsat::new(control)),
        })
    }

    /// The same, set up to [`enumerate`](Incremental::enumerate), if it can.
    pub(crate) fn start_enumerating(&self, control: &Control) -> Option<Box<dyn Incremental>> {
        (*self == Solver::Batsat).then(|| Box::new(super::batsat::Batsat::enumerating(control)) as _)
    }

    /// A light one that always tries this value first, and is undecided once it has had so many conflicts in all.
    pub(crate) fn start_leaning(value: bool, most_conflicts: u64, control: &Control) -> Box<dyn Incremental> {
        Box::new(super::batsat::Batsat::leaning(value, most_conflicts, control))
    }

    /// A light one that branches on only the first so many variables. Its "no" holds, but its "yes" says only that
    /// propagation does not refute some values of those.
    pub(crate) fn start_refuting(deciding: u32, control: &Control) -> Box<dyn Incremental> {
        Box::new(super::batsat::Batsat::refuting(deciding, control))
    }

    /// The name and, where it can be told, the version.
    pub(crate) fn describe(&self, control: &Control) -> String {
        match self {
            Solver::Library { path } => ipasir::describe(path, control),
            Solver::Varisat => "varisat 0.2".into(),
            #[cfg(feature = "cadical")]
            Solver::Cadical => super::cadical::signature(),
            _ => self.program().map_or("batsat 0.6".into(), |program| program.describe(control)),
        }
    }
}
