//! Writing a certificate.

use std::fs::{self, File};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use itertools::Itertools;

use super::claims;
use super::manifest::{FORMAT, MANIFEST, Manifest, NO_BETTER, NO_OTHER, Refutation, SOLUTIONS};
use crate::base::{Error, Lists, Result, limits, text};
use crate::cnf::proof::{self, Answer, Proof};
use crate::cnf::{Blocker, ProofFormat, REVISION, lex, write_file};
use crate::engine::{Method, Run, Settings, plan};
use crate::problem::{Lit, Number, Symmetry};
use crate::verb::counts::Count;
use crate::verb::document::Document;
use crate::verb::export::{self, Stated};
use crate::verb::instance::{Found, Instance, Purpose};
use crate::verb::reason::Reason;
use crate::verb::{count, solve};

pub struct Certifier<'a, I> {
    /// With any `min` or `max`, and the same once that is settled.
    pub asked: &'a I,
    pub settled: &'a I,
    pub folder: &'a Path,
}

impl<I: Instance> Certifier<'_, I> {
    pub fn count(&self, run: &Run) -> Result<Count> {
        // Broken symmetry does not keep the count.
        let settings = Settings { break_symmetry: None, ..run.settings.clone() };
        let proving = run.aside(&settings);
        let for_finding = settings.for_finding();
        let finding = run.aside(&for_finding);
        // To count first refuses a hopeless size at once, and checks the listing.
        let count = count::sums(self.settled, &finding)?.divided()?;
        let total = count.total();
        limits::CERTIFIED.check(&total)?;
        let listed = export::with_export(self.settled, Purpose::EXPORT, &proving, |stated| {
            let blocking = self.write_solutions(stated, &finding)?;
            if total != blocking.len().into() {
                return Err(Error::Disagreement(format!(
                    "the count is {total}, but {} are listed",
                    blocking.len()
                )));
            }
            self.refute(stated, self.settled.comments(stated.statement), &blocking, NO_OTHER, &proving)?;
            Ok(blocking.len())
        })?;
        self.conclude(listed, true, &proving)?;
        run.credit(&finding);
        run.credit(&proving);
        Ok(count)
    }

    pub fn solution(&self, run: &Run) -> Result<Found<I>> {
        let for_finding = run.settings.for_finding();
        let finding = run.aside(&for_finding);
        let mut found = solve::solve(self.settled, &finding)?;
        run.credit(&finding);
        let path = self.folder.join(SOLUTIONS);
        let lines = found.iter().map(|solution| format!("{}\n", self.settled.json(solution))).join("");
        fs::write(&path, lines).map_err(Error::writing(&path))?;
        if found.is_err() {
            let solver = export::with_export(self.settled, Purpose::EXPORT, run, |stated| {
                self.refute(stated, self.settled.comments(stated.statement), &Lists::default(), NO_OTHER, run)
            })?;
            found = Err(Reason::Proof { solver, format: Some(ProofFormat::Drat), checker: None });
        }
        self.conclude(found.iter().count(), found.is_err(), run)?;
        Ok(found)
    }

    /// Writes each solution that the export has, and returns the clauses that block them.
    fn write_solutions(&self, stated: &Stated<I>, run: &Run) -> Result<Lists<Lit>> {
        let path = &self.folder.join(SOLUTIONS);
        let problem = stated.job.problem;
        let classes = stated.job.symmetry.and_then(Symmetry::checked);
        let blocker = Blocker::new(problem);
        let mut blocking = Lists::default();
        write_file(path, |out| {
            plan::list(problem, run, &mut |values| {
                if classes.is_none_or(|group| lex::is_leader(problem, group, values)) {
                    writeln!(out, "{}", self.settled.json(&stated.solution(values)?))
                        .map_err(Error::writing(path))?;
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
        stated: &Stated<I>,
        about: Vec<String>,
        blocking: &Lists<Lit>,
        files: Refutation,
        run: &Run,
    ) -> Result<String> {
        let document = Document::new(stated.job, run)?;
        write_file(&self.folder.join(files.formula), |out| document.write_blocked(about, blocking, out))?;
        let mut cnf = document.cnf()?;
        for clause in blocking.iter() {
            cnf.push(clause.iter().copied());
        }
        let solver = run.settings.solver.suited_to_prove();
        run.used(Method::Sat { solver: solver.describe(&run.control) });
        let file = &self.folder.join(files.proof);
        let request = Proof { file, format: Some(ProofFormat::Drat), checker: None };
        match proof::solve(&cnf, &request, &solver, &run.control)? {
            Answer::Refuted { solver, .. } => end_proof(file).map(|()| solver),
            Answer::Model(_) => {
                Err(Error::Disagreement(format!("{} has a model, though it should have none", files.formula)))
            }
        }
    }

    /// Refutes the better numbers that a cover leaves, and returns that cover.
    fn write_bound(&self, best: u32, run: &Run) -> Result<Option<Vec<String>>> {
        let cover = self.asked.cover()?;
        let most = cover.as_ref().map(|cover| self.asked.most_under(cover)).transpose()?;
        let better = claims::better_than(self.asked, best, most, run)?;
        if !better.is_empty() {
            let about = format!(
                "about any number better than that of the {}",
                text::one_line(&self.settled.describe())
            );
            claims::with_better(self.asked, better, true, run, |stated| {
                self.refute(stated, vec![about], &Lists::default(), NO_BETTER, run)
            })?;
        }
        Ok(cover)
    }

    /// Adds the bound, and then the manifest.
    fn conclude(&self, solutions: usize, complete: bool, run: &Run) -> Result<()> {
        let best = match self.settled.number() {
            Number::Exactly(best) if self.asked.number().is_extreme() => Some(best as u32),
            _ => None,
        };
        let encodings = run.settings.encodings.chosen_pairs().map(|(key, value)| format!("{key}={value}"));
        let manifest = Manifest {
            format: FORMAT,
            revision: REVISION,
            model: serde_json::from_str(&self.asked.words()).expect("it is JSON"),
            best,
            solutions: solutions as u64,
            complete,
            encodings: encodings.collect(),
            break_symmetry: run.settings.asks_to_break_symmetry(),
            cover: best.map_or(Ok(None), |best| self.write_bound(best, run))?,
        };
        let path = self.folder.join(MANIFEST);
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
