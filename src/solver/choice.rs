//! Naming a solver, and starting it.

use std::path::PathBuf;

use super::incremental::Incremental;
use super::program::Program;
use crate::control::Control;
use crate::error::Result;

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
}

impl Solver {
    pub(crate) const BUILT_IN: [(&str, Solver); 3] = [
        ("varisat", Solver::Varisat),
        ("builtin-batsat", Solver::Batsat),
        ("builtin-cadical", Solver::Cadical),
    ];

    /// The solver that `--solver` means by this name. Any but a built-in solver's is a program's.
    ///
    /// ```
    /// assert_eq!(boardsat::Solver::named("varisat", &[]), boardsat::Solver::Varisat);
    /// ```
    pub fn named(name: &str, arguments: &[String]) -> Solver {
        let built_in = Solver::BUILT_IN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        built_in
            .map_or_else(|| Solver::Program { path: name.into(), arguments: arguments.to_vec() }, |(_, s)| s)
    }

    /// Settles `Auto`: many small formulas need a light solver, and a single hard one a strong solver.
    pub(crate) fn suited_to(&self, is_hard: bool) -> Solver {
        match self {
            Solver::Auto if is_hard && cfg!(feature = "cadical") => Solver::Cadical,
            Solver::Auto => Solver::Batsat,
            chosen => chosen.clone(),
        }
    }

    pub(crate) fn program(&self) -> Option<Program> {
        let Solver::Program { path, arguments } = self else { return None };
        Some(Program { path: path.clone(), arguments: arguments.clone() })
    }

    pub(crate) fn start(&self, variables: u32, control: &Control) -> Result<Box<dyn Incremental>> {
        if let Some(program) = self.program() {
            return Ok(Box::new(super::external::External::new(program, variables, control)));
        }
        Ok(match self {
            Solver::Varisat => Box::new(super::varisat::Varisat::new(variables, control)),
            #[cfg(feature = "cadical")]
            Solver::Cadical => Box::new(super::cadical::Cadical::new(variables, control)),
            #[cfg(not(feature = "cadical"))]
            Solver::Cadical => crate::error::refuse!("this build has no CaDiCaL; use --solver varisat"),
            _ => Box::new(super::batsat::Batsat::new(variables, control)),
        })
    }

    /// The name and, where it can be told, the version.
    pub(crate) fn describe(&self, control: &Control) -> String {
        match self {
            Solver::Varisat => "varisat 0.2".into(),
            #[cfg(feature = "cadical")]
            Solver::Cadical => super::cadical::signature(),
            _ => self.program().map_or("batsat 0.6".into(), |program| program.describe(control)),
        }
    }
}
