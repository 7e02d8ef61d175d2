//! An outside model counter, whose number is taken only where it is known to be the exact count.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use super::answer;
use super::dialect::{self, Number};
use super::program::{self, Program, Workspace};
use crate::base::{Control, Error, Result, refuse};

/// One clause of ten variables. No estimate by hashing, which is a small number times a power of two, hits
/// its odd count. In the second formula, two more variables are not shown, and would raise the count.
const PLAIN_TRIAL: &str = "p cnf 10 1\nc p show 1 2 3 4 5 6 7 8 9 10 0\n1 2 3 4 5 6 7 8 9 10 0\n";
const PROJECTED_TRIAL: &str =
    "p cnf 12 2\nc p show 1 2 3 4 5 6 7 8 9 10 0\n1 2 3 4 5 6 7 8 9 10 0\n1 11 12 0\n";
const TRIAL_COUNT: u32 = 1023;

const KEEP_THE_COUNT: &str = "choose encodings that keep the count (see `boardsat encodings`)";

/// An outside model counter such as Ganak, for [`Settings::counter`](crate::Settings::counter).
///
/// ```
/// let mut settings = boardsat::Settings::default();
/// settings.engine = boardsat::Engine::Sat;
/// settings.counter = Some(boardsat::Counter::new("ganak", &[]));
/// ```
#[derive(Clone)]
pub struct Counter {
    pub(crate) program: Program,
    /// Set once each trial is passed.
    is_exact: Arc<OnceLock<()>>,
    projects: Arc<OnceLock<()>>,
}

#[derive(Debug, PartialEq, Eq)]
enum Claim {
    Exact(BigUint),
    /// `s mc N`, which exact counters and ApproxMC print alike.
    Unqualified(BigUint),
    Estimate,
}

impl Counter {
    /// A name on `PATH` or a path, and what is passed before the formula's file. It runs in a temporary folder.
    pub fn new(path: impl Into<PathBuf>, arguments: &[String]) -> Counter {
        let program = Program { path: path.into(), arguments: arguments.to_vec() };
        Counter { program, is_exact: Arc::default(), projects: Arc::default() }
    }

    /// Fails unless the counter counts the shown variables alone.
    pub(crate) fn require_projection(&self, control: &Control) -> Result<()> {
        if dialect::of(&self.program.path).number == Number::Unprojected {
            refuse!("sharpSAT ignores projection; {KEEP_THE_COUNT}");
        }
        let fault = format!("it ignores the projection or is not exact; {KEEP_THE_COUNT}");
        self.try_once(&self.projects, PROJECTED_TRIAL, &fault, control)
    }

    pub(crate) fn count(&self, workspace: &Workspace, control: &Control) -> Result<BigUint> {
        let (count, says_exact) = self.run(workspace, control)?;
        if !says_exact {
            self.try_once(&self.is_exact, PLAIN_TRIAL, "its counts may be estimates", control)?;
        }
        Ok(count)
    }

    fn try_once(&self, passed: &OnceLock<()>, formula: &str, fault: &str, control: &Control) -> Result<()> {
        if passed.get().is_none() {
            let workspace = Workspace::new(|file| file.write_all(formula.as_bytes()).map_err(Error::output))?;
            let (count, _) = self.run(&workspace, control)?;
            if count != TRIAL_COUNT.into() {
                let name = self.program.path.display();
                return Err(Error::Solver(format!(
                    "{name} gave {count} for a trial formula with {TRIAL_COUNT} solutions, so {fault}"
                )));
            }
            passed.get_or_init(|| ());
        }
        Ok(())
    }

    /// The count, and whether the counter says that it is exact.
    fn run(&self, workspace: &Workspace, control: &Control) -> Result<(BigUint, bool)> {
        let estimates = || {
            let name = self.program.path.display();
            Error::Solver(format!("{name} gives an estimate, which is no exact count; use an exact counter"))
        };
        if dialect::of(&self.program.path).number == Number::Estimate {
            return Err(estimates());
        }
        let status = self.program.run_within(workspace, control)?;
        match claim(&workspace.read("stdout")).filter(|_| matches!(status.code(), Some(0 | 10 | 20))) {
            Some(Claim::Exact(count)) => Ok((count, true)),
            Some(Claim::Unqualified(count)) => Ok((count, false)),
            Some(Claim::Estimate) => Err(estimates()),
            None if program::is_out_of_memory(Some(status), &workspace.read("stderr")) => {
                Err(program::out_of_memory(&self.program.path, Some(status)))
            }
            None => Err(self.program.failure("it gave no exact count", status, workspace)),
        }
    }
}

/// Reads what the model counting competition, Ganak, d4, sharpSAT and ApproxMC print.
fn claim(text: &str) -> Option<Claim> {
    let (mut exact, mut unqualified, mut is_next) = (None, None, false);
    // Without its line end, a number may have been cut short.
    for line in text.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            // Ganak says this of every count. With no error allowed, it is of an exact one.
            ["c", "s", "pac", "guarantees", "epsilon:", error, ..] if error.parse() == Ok(0.0) => {}
            ["c", "s", "approx", ..] | ["c", "s", "pac", ..] => return Some(Claim::Estimate),
            // A floating-point type is exact only while its numbers are small.
            ["c", "s", "exact", kind, "int", count] if kind == "arb" || count.len() <= 15 => {
                exact = count.parse().ok();
            }
            ["s", "mc" | "pmc", count] => unqualified = count.parse().ok(),
            ["s", count] => exact = count.parse().ok().or(exact),
            [count] if is_next => exact = count.parse().ok(),
            _ => {}
        }
        is_next = words == ["#", "solutions"];
    }
    match (exact, unqualified) {
        (Some(count), _) => Some(Claim::Exact(count)),
        (None, Some(_)) if text.contains("[appmc]") => Some(Claim::Estimate),
        (None, Some(count)) => Some(Claim::Unqualified(count)),
        (None, None) => answer::says_unsatisfiable(text).then_some(Claim::Exact(BigUint::ZERO)),
    }
}
