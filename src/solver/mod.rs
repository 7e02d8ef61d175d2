//! SAT solvers, built in or run as programs, behind one trait.

pub mod answer;
mod batsat;
#[cfg(feature = "cadical")]
mod cadical;
mod counter;
mod external;
mod program;
pub mod proof;
mod scrambled;
mod varisat;

use std::path::PathBuf;

pub use counter::Counter;
pub use program::{Program, Workspace};
pub use scrambled::Scrambled;

use crate::control::Control;
use crate::error::Result;
use crate::problem::Lit;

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

/// An incremental solver over a fixed number of variables.
pub trait Incremental {
    fn add_clause(&mut self, clause: &[Lit]);

    /// Whether there is a model.
    fn solve(&mut self) -> Result<bool>;

    /// The value of a variable in the last model.
    fn value(&self, variable: u32) -> bool;
}

impl Solver {
    pub(crate) const BUILT_IN: [(&str, Solver); 3] = [
        ("varisat", Solver::Varisat),
        ("builtin-batsat", Solver::Batsat),
        ("builtin-cadical", Solver::Cadical),
    ];

    /// Any name but a built-in solver's is a program.
    pub(crate) fn named(name: &str, arguments: &[String]) -> Solver {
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
            return Ok(Box::new(external::External::new(program, variables, control)));
        }
        Ok(match self {
            Solver::Varisat => Box::new(varisat::Varisat::new(variables, control)),
            #[cfg(feature = "cadical")]
            Solver::Cadical => Box::new(cadical::Cadical::new(variables, control)),
            #[cfg(not(feature = "cadical"))]
            Solver::Cadical => crate::error::refuse!("this build has no CaDiCaL; use --solver varisat"),
            _ => Box::new(batsat::Batsat::new(variables, control)),
        })
    }

    /// The name and, where it can be told, the version.
    pub(crate) fn describe(&self, control: &Control) -> String {
        match self {
            Solver::Varisat => "varisat 0.2".into(),
            #[cfg(feature = "cadical")]
            Solver::Cadical => cadical::signature(),
            _ => self.program().map_or("batsat 0.6".into(), |program| program.describe(control)),
        }
    }
}
