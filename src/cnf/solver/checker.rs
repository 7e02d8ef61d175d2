//! Having a proof checked by an outside program.

use std::path::Path;

use super::dialect;
use super::program::{Program, Workspace};
use crate::base::{Control, Error, Result};
use crate::cnf::encode::Cnf;
use crate::cnf::export::dimacs;

pub enum Verdict {
    Verified,
    /// The checker says that the proof is wrong.
    Rejected(Error),
    /// It ended without saying either, as when it runs out of time or memory.
    None(Error),
}

/// Checkers differ over their exit status, and drat-trim puts a carriage return before its verdict.
pub fn judge(checker: &Path, cnf: &Cnf, proof: &Path, is_drat: bool, control: &Control) -> Result<Verdict> {
    let is_unsuited = is_drat && dialect::of(checker).reads_lrat;
    let checker = Program { path: checker.into(), arguments: Vec::new() };
    let workspace = Workspace::new(|file| dimacs::write_bare(cnf, file))?;
    let status = checker.run_on(&workspace, &[proof], control)?;
    let printed = workspace.read("stdout");
    // lrat-check gives its verdict as a comment.
    let is_verdict = |line: &&str| line.starts_with("s ") || ["c VERIFIED", "c NOT VERIFIED"].contains(line);
    let verdicts: Vec<&str> =
        printed.split(['\n', '\r']).map(str::trim).filter(is_verdict).map(|line| &line[2..]).collect();
    let failure = |cause| checker.failure(cause, status, &workspace);
    let is_killed = status.code().is_none();
    Ok(match verdicts[..] {
        ["VERIFIED" | "VERIFIED UNSAT"] if !is_killed => Verdict::Verified,
        _ if is_unsuited => Verdict::None(failure("it reads LRAT, and this is DRAT; use rate or drat-trim")),
        _ if is_killed => Verdict::None(failure("it did not verify the proof, since it was killed")),
        ["NOT VERIFIED"] => Verdict::Rejected(failure("it did not verify the proof")),
        _ => Verdict::None(failure("it did not verify the proof, nor reject it")),
    })
}
