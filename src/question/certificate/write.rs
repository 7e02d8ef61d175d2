//! Writing a certificate.

use std::fs::{self, File};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use itertools::Itertools;

use super::claims;
use super::manifest::{FORMAT, MANIFEST, Manifest, NO_BETTER, NO_OTHER, Refutation, SOLUTIONS};
use crate::base::{Error, Lists, Result, limits, text};
use crate::board::Cell;
use crate::cnf::proof::{self, Answer, Proof, ProofFormat};
use crate::cnf::{self, Blocker, lex, write_file};
use crate::engine::{Method, Run, Settings, plan};
use crate::problem::{Lit, Symmetry};
use crate::question::count::Count;
use crate::question::definition::Question;
use crate::question::export::Stated;
use crate::question::report::Reason;
use crate::question::solve::Found;
use crate::verb::Document;

/// Each is for the settled question, and `asked` is the same before that.
impl Question {
    pub(in crate::question) fn certify_count(
        &self,
        asked: &Question,
        folder: &Path,
        run: &Run,
    ) -> Result<Count> {
        // Broken symmetry does not keep the count.
        let settings = Settings { break_symmetry: None, ..run.settings.clone() };
        let (finding, proving) = (settings.for_finding(), run.aside(&settings));
        let finding = run.aside(&finding);
        // To count first refuses a hopeless size at once, and checks the listing.
        let count = self.sums(&finding)?.divided()?;
        limits::CERTIFIED.check(count.total())?;
        let listed = self.with_export(&proving, |stated| {
            let blocking = self.write_solutions(&stated, &folder.join(SOLUTIONS), &finding)?;
            if count.total() != blocking.len().into() {
                return Err(Error::Disagreement(format!(
                    "the count is {}, but {} are listed",
                    count.total(),
                    blocking.len()
                )));
            }
            self.refute(&stated, self.about(stated.statement), &blocking, NO_OTHER, folder, &proving)?;
            Ok(blocking.len())
        })?;
        self.conclude(asked, listed, true, folder, &proving)?;
        run.credit(&finding);
        run.credit(&proving);
        Ok(count)
    }

    pub(in crate::question) fn certify_solution(
        &self,
        asked: &Question,
        folder: &Path,
        run: &Run,
    ) -> Result<Found> {
        let finding = run.settings.for_finding();
        let finding = run.aside(&finding);
        let (mut found, path) = (self.find(&finding)?, folder.join(SOLUTIONS));
        run.credit(&finding);
        let lines = found.iter().map(|solution| format!("{}\n", self.json(solution))).join("");
        fs::write(&path, lines).map_err(Error::writing(&path))?;
        if found.is_err() {
            let solver = self.with_export(run, |stated| {
                self.refute(&stated, self.about(stated.statement), &Lists::default(), NO_OTHER, folder, run)
            })?;
            found = Err(Reason::Proof { solver, format: Some(ProofFormat::Drat), checker: None });
        }
        self.conclude(asked, found.iter().count(), found.is_err(), folder, run)?;
        Ok(found)
    }

    /// Writes each solution that the export has, and returns the clauses that block them.
    fn write_solutions(&self, stated: &Stated, path: &Path, run: &Run) -> Result<Lists<Lit>> {
        let (problem, classes) = (stated.job.problem, stated.job.symmetry.and_then(Symmetry::checked));
        let (blocker, mut blocking) = (Blocker::new(problem), Lists::default());
        write_file(path, |out| {
            plan::list(problem, run, &mut |values| {
                if classes.is_none_or(|group| lex::is_leader(problem, group, values)) {
                    let solution = self.checked(stated.statement, &stated.folded.unfold(values))?;
                    writeln!(out, "{}", self.json(&solution)).map_err(Error::writing(path))?;
                    blocking.push(blocker.clause(problem.defining(), values));
                }
                run.control.check().map(ControlFlow::Continue)
            })
        })?;
        Ok(blocking)
    }

    /// Writes a formula and the proof that it has no model, and returns the solver's name.
    fn refute(
        &self,
        stated: &Stated,
        about: Vec<String>,
        blocking: &Lists<Lit>,
        files: Refutation,
        folder: &Path,
        run: &Run,
    ) -> Result<String> {
        let document = Document::new(stated.job, run)?;
        write_file(&folder.join(files.formula), |out| document.write_blocked(about, blocking, out))?;
        let mut cnf = document.cnf()?;
        for clause in blocking.iter() {
            cnf.push(clause.iter().copied());
        }
        let (solver, file) = (run.settings.solver.suited_to_prove(), &folder.join(files.proof));
        run.used(Method::Sat { solver: solver.describe(&run.control) });
        match proof::solve(
            &cnf,
            &Proof { file, format: Some(ProofFormat::Drat), checker: None },
            &solver,
            &run.control,
        )? {
            Answer::Refuted { solver, .. } => end_proof(file).map(|()| solver),
            Answer::Model(_) => {
                Err(Error::Disagreement(format!("{} has a model, though it should have none", files.formula)))
            }
        }
    }

    /// Refutes the better numbers that a cover leaves, and returns that cover.
    fn write_bound(
        &self,
        asked: &Question,
        best: u32,
        folder: &Path,
        run: &Run,
    ) -> Result<Option<Vec<String>>> {
        let (mut most, mut cover) = (None, None);
        if let Some(placement) = asked.coverable() {
            let lines = placement.cover()?;
            let names =
                |line: &Vec<Cell>| line.iter().map(|&cell| placement.board.frame.name(cell)).join(",");
            most = Some(placement.most_under(&lines)?);
            cover = Some(lines.iter().map(names).collect());
        }
        let better = asked.better_than(best, most)?;
        if !better.is_empty() {
            let about =
                format!("about any number better than that of the {}", text::one_line(&self.describe()));
            asked.with_better(better, true, run, |stated| {
                self.refute(&stated, vec![about], &Lists::default(), NO_BETTER, folder, run)
            })?;
        }
        Ok(cover)
    }

    /// Adds the bound, and then the manifest.
    fn conclude(
        &self,
        asked: &Question,
        solutions: usize,
        complete: bool,
        folder: &Path,
        run: &Run,
    ) -> Result<()> {
        let best = self.puzzle.number().fixed().filter(|_| asked.is_extreme()).map(|best| best as u32);
        let cover = match best {
            Some(best) => self.write_bound(asked, best, folder, run)?,
            None => None,
        };
        let encodings = run.settings.encodings.chosen_pairs().map(|(key, value)| format!("{key}={value}"));
        let manifest = Manifest {
            format: FORMAT,
            revision: cnf::REVISION,
            model: serde_json::from_str(&asked.stored.json()).expect("it is JSON"),
            best,
            solutions: solutions as u64,
            complete,
            encodings: encodings.collect(),
            break_symmetry: run.settings.asks_to_break_symmetry(),
            cover,
        };
        let path = folder.join(MANIFEST);
        fs::write(&path, format!("{:#}\n", serde_json::json!(manifest))).map_err(Error::writing(&path))
    }
}

/// A solver may go on to delete clauses after the empty one, or stop at the conflict that implies it.
fn end_proof(path: &Path) -> Result<()> {
    if claims::is_whole(path).map_err(Error::reading(path))? {
        return Ok(());
    }
    let mut file = File::options().append(true).open(path).map_err(Error::writing(path))?;
    file.write_all(b"0\n").map_err(Error::writing(path))
}
