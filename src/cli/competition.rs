//! `--competition`: the lines that the SAT and the model counting competitions ask for.

use boardsat::{Assignment, BigUint, Error, Result};
use clap::Args;
use itertools::Itertools;
use num_traits::{ToPrimitive, Zero};

use super::options::Switch;
use super::output::Output;
use super::session::Session;
use super::status::{Status, refuse};

/// The rules allow 4,096 characters in a line.
const LITERALS_PER_LINE: usize = 300;

#[derive(Args)]
pub struct Competing {
    /// Answer in the lines of the SAT and model counting competitions; solve then exits 10 or 20
    #[arg(long, switch(), help_heading = "Output")]
    pub competition: bool,
}

impl Competing {
    /// Work that ends without an answer has a line too.
    pub fn begin(&self, session: &Session) -> Result<()> {
        if !self.competition {
            return Ok(());
        }
        if session.wants_json || session.wants_picture() {
            refuse!("--competition has its own lines, so it cannot go with --json or a picture");
        }
        let is_to_stdout = session.output_path().is_none();
        session.console.on_failure(move |error| {
            if is_to_stdout && matches!(error, Error::Stopped(_) | Error::Undecided(_)) {
                drop(Output::open(None).and_then(|mut out| out.line("s UNKNOWN")));
            }
            None
        });
        Ok(())
    }
}

pub fn solved(mut out: Output, model: Option<Assignment>) -> Result<Status> {
    out.line(verdict(model.is_some()))?;
    for line in &model.iter().flat_map(|model| model.literals().chain([0])).chunks(LITERALS_PER_LINE) {
        out.write(format_args!("v {}\n", line.format(" ")))?;
    }
    out.finish()?;
    Ok(if model.is_some() { Status::Satisfiable } else { Status::Unsatisfiable })
}

pub fn counted(out: &mut Output, count: &BigUint, is_projected: bool) -> Result<()> {
    out.line(verdict(!count.is_zero()))?;
    out.line(format!("c s type {}", if is_projected { "pmc" } else { "mc" }))?;
    out.line(format!("c s log10-estimate {:.6}", log10(count)))?;
    out.line(format!("c s exact arb int {count}"))
}

fn verdict(has_model: bool) -> &'static str {
    if has_model { "s SATISFIABLE" } else { "s UNSATISFIABLE" }
}

/// A count may be far beyond the largest float.
fn log10(count: &BigUint) -> f64 {
    let dropped = count.bits().saturating_sub(64);
    (count >> dropped).to_f64().unwrap_or_default().log10() + dropped as f64 * std::f64::consts::LOG10_2
}
