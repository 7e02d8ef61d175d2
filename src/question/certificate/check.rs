//! Checking a certificate. The folder says what is claimed, and nothing in it is believed.

use std::cell::Cell;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashSet;

use super::claims;
use super::ground::{Certified, Ground};
use super::manifest::{Certificate, FORMAT, MANIFEST, Manifest, NO_BETTER, NO_OTHER, Refutation, SOLUTIONS};
use crate::base::{Error, Result, input, refuse, text};
use crate::cnf::checker::{self, Verdict};
use crate::cnf::{self, Blocker, Cnf, CnfFile, Encodings, lex};
use crate::engine::{Note, Run, Settings};
use crate::input::{Model, names};
use crate::problem::{Lit, Symmetry, normal};
use crate::puzzle::{Number, Rules};
use crate::question::definition::Question;
use crate::question::export::Stated;
use crate::question::report::Report;
use crate::verb::{Audit, Document};

impl Certificate {
    /// Rebuilds the formulas, checks each solution and each blocking clause, and has a DRAT `checker` verify the
    /// proofs. The inner error says what is wrong with the certificate. The outer one is a failure to check it.
    pub fn check(
        &self,
        checker: &Path,
        settings: &Settings,
    ) -> Result<std::result::Result<Report<Certified>, String>> {
        std::fs::read_dir(&self.folder).map_err(Error::reading(&self.folder))?;
        let manifest = text::read_file(&self.folder.join(MANIFEST)).and_then(|text| {
            serde_json::from_str::<serde_json::Value>(&text)
                .map_err(|cause| input!("{MANIFEST} is damaged: {cause}"))
        });
        if manifest
            .as_ref()
            .is_ok_and(|json| json["format"].as_u64().is_some_and(|format| format > FORMAT.into()))
        {
            refuse!("{} has a newer format; upgrade boardsat", self.folder.display());
        }
        // Here the folder is the only input, so all that is bad input is a fault of the certificate.
        match manifest.and_then(|json| self.check_claims(json, checker, settings)) {
            Ok(report) => Ok(Ok(report)),
            Err(Error::Input(fault)) => Ok(Err(fault)),
            Err(Error::Io { action, source })
                if source.kind() == std::io::ErrorKind::NotFound && action.starts_with("cannot read") =>
            {
                Ok(Err(format!("{action}: {source}")))
            }
            Err(error) => Err(error),
        }
    }

    fn check_claims(
        &self,
        json: serde_json::Value,
        checker: &Path,
        settings: &Settings,
    ) -> Result<Report<Certified>> {
        let manifest: Manifest =
            serde_json::from_value(json).map_err(|cause| input!("{MANIFEST} is damaged: {cause}"))?;
        let asked = Question::of_stored(&Model::from_json(&manifest.model.to_string())?)?;
        let question = settled(&asked, &manifest)?;
        let (settings, is_known) = with_encodings(&manifest, settings);
        let run = Run::new(&settings);
        let is_literal = manifest.revision != cnf::REVISION_BY_COUNTING;
        let is_rebuilt = is_known && (manifest.revision == cnf::REVISION || !is_literal);
        let breaks_symmetry = Cell::new(false);
        let checking =
            Checking { folder: &self.folder, checker, is_rebuilt, is_literal, breaks_symmetry, run: &run };

        let mut count_by = None;
        if manifest.complete {
            let check = |stated: Stated| checking.check_count(&question, &stated, manifest.solutions);
            count_by = Some(question.with_export_as(is_literal, &run, check)?);
        } else {
            checking.check_solution(&question, manifest.solutions)?;
        }
        let bound_by = match manifest.best {
            Some(best) => checking.check_bound(&asked, best, manifest.cover.as_deref())?,
            None => Vec::new(),
        };
        let best_for = |number| manifest.best.filter(|_| asked.puzzle.number() == number);
        let certified = Certified {
            count: manifest.complete.then(|| question.count_of(manifest.solutions)),
            maximum: best_for(Number::Max),
            minimum: best_for(Number::Min),
            count_by,
            bound_by,
            breaks_symmetry: checking.breaks_symmetry.get(),
        };
        Ok(Report::new(question, certified, &run))
    }
}

/// The question that the solutions are of, unless the claims would prove nothing of it.
fn settled(asked: &Question, manifest: &Manifest) -> Result<Question> {
    let is_none = manifest.solutions == 0;
    if asked.by().is_some()
        || (manifest.complete && manifest.break_symmetry && !is_none)
        || (!manifest.complete && is_none)
    {
        refuse!("{MANIFEST} makes a claim that no certificate can prove");
    }
    Ok(match (asked.is_extreme(), manifest.best) {
        (false, None) => asked.clone(),
        (true, None) if is_none => asked.with_number(Number::Any),
        (true, Some(best)) if !is_none => asked.with_number(Number::Exactly(best.into())),
        _ => refuse!("in {MANIFEST}, the best number does not fit the question and its solutions"),
    })
}

/// Also returns whether this version has all those encodings.
fn with_encodings(manifest: &Manifest, settings: &Settings) -> (Settings, bool) {
    let mut settings = Settings { break_symmetry: Some(manifest.break_symmetry), ..settings.clone() };
    settings.encodings.forget_choices();
    let mut is_known = true;
    for pair in &manifest.encodings {
        is_known &= Encodings::split_pair(pair)
            .and_then(|(key, value)| settings.encodings.choose(key, value))
            .is_ok();
    }
    (settings, is_known)
}

struct Checking<'a> {
    folder: &'a Path,
    checker: &'a Path,
    /// Whether the formulas must be those that this version writes.
    is_rebuilt: bool,
    /// Whether they state a number that counting refutes.
    is_literal: bool,
    /// Whether any so far has clauses that break symmetry.
    breaks_symmetry: Cell<bool>,
    run: &'a Run<'a>,
}

impl Checking<'_> {
    /// Each blocking clause is read as a solution, which must be the one on its line, and no other's.
    fn check_count(&self, question: &Question, stated: &Stated, claimed: u64) -> Result<Ground> {
        let solutions = self.solutions()?.count();
        if solutions as u64 != claimed {
            refuse!(
                "{SOLUTIONS} has {}, but {MANIFEST} claims {claimed}",
                text::plural(solutions, "solution")
            );
        }
        let formula = self.read_formula(NO_OTHER, stated, solutions)?;
        let (problem, classes) = (stated.job.problem, stated.job.symmetry.and_then(Symmetry::checked));
        let (blocker, mut seen) = (Blocker::new(problem), FxHashSet::default());
        let blocking = formula.cnf.clauses.iter().zip(&formula.lines).skip(formula.lines.len() - solutions);
        for ((clause, line), entry) in blocking.zip(self.solutions()?) {
            self.run.control.check()?;
            let (number, text) = entry?;
            let wrong = |fault: &str| {
                input!(
                    "line {number} of {SOLUTIONS}, which line {line} of {} blocks, {fault}",
                    NO_OTHER.formula
                )
            };
            let mut values = vec![false; problem.defining().len()];
            for lit in clause.iter().filter(|lit| lit.is_neg()) {
                *values
                    .get_mut(lit.vidx())
                    .ok_or_else(|| wrong("is blocked by a variable that is no choice"))? = true;
            }
            let own = blocker.clause(problem.defining(), &values);
            if normal(clause.iter().copied()) != normal(own.iter().copied()) {
                return Err(wrong("is not blocked by its own clause"));
            }
            let solution = question.solution_of(&values, stated, self.run)?;
            let solution = solution.map_err(|fault| wrong(&format!("is no solution: {fault}")))?;
            if serde_json::from_str(&text).ok() != Some(question.json(&solution)) {
                return Err(wrong("is not the solution of that clause"));
            }
            if classes.is_some_and(|group| !lex::is_leader(problem, group, &values)) {
                return Err(wrong("is not the leader of its class"));
            }
            if !seen.insert(own) {
                return Err(wrong("repeats an earlier solution"));
            }
        }
        self.check_proof(NO_OTHER, &formula.cnf)
    }

    /// A cover says how far up the better numbers go, and a proof refutes those that are left.
    fn check_bound(&self, asked: &Question, best: u32, cover: Option<&[String]>) -> Result<Vec<Ground>> {
        let (mut grounds, mut most) = (Vec::new(), None);
        if let Some(placement) = asked.coverable() {
            let frame = placement.board.frame;
            let cells =
                |line: &String| line.split(',').map(|name| names::cell(&frame, name.trim())).try_collect();
            let lines = match cover {
                Some(lines) => lines.iter().map(cells).try_collect(),
                // Format 1 left the cover to be found again.
                None => placement.cover(),
            };
            let within = |error: Error| error.within(format!("the cover in {MANIFEST}"));
            let lines: Vec<_> = lines.map_err(within)?;
            let allowed = placement.most_under(&lines).map_err(within)?;
            // The formula of format 1 goes up to what counting gave, which the cover has now confirmed.
            most = Some(if cover.is_some() { allowed } else { allowed.max(*placement.numbers()?.end()) });
            if !lines.is_empty() {
                grounds.push(Ground::Cover { lines: lines.len() });
            }
        }
        let better = asked.better_than(best, most)?;
        if !better.is_empty() {
            grounds.push(asked.with_better(better, self.is_literal, self.run, |stated| {
                self.check_proof(NO_BETTER, &self.read_formula(NO_BETTER, &stated, 0)?.cnf)
            })?);
        }
        Ok(if grounds.is_empty() { vec![Ground::Size] } else { grounds })
    }

    fn check_solution(&self, question: &Question, claimed: u64) -> Result<()> {
        let (Ok(entry), 1) = (self.solutions()?.exactly_one(), claimed) else {
            refuse!("{SOLUTIONS} should have one solution")
        };
        match question.judge(&entry?.1, self.run).map_err(|error| error.within(SOLUTIONS))?.fault {
            Some(fault) => refuse!("{SOLUTIONS} has no solution: {fault}"),
            None => Ok(()),
        }
    }

    /// The lines that are not blank, with their numbers.
    fn solutions(&self) -> Result<impl Iterator<Item = Result<(usize, String)>>> {
        let path = self.folder.join(SOLUTIONS);
        let lines = BufReader::new(File::open(&path).map_err(Error::reading(&path))?).split(b'\n');
        let lines = (1..).zip(lines).map(move |(number, line)| {
            let line = line.map_err(Error::reading(&path))?;
            Ok((number, String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()))
        });
        Ok(lines.filter_ok(|(_, line)| !line.is_empty()).take_while_inclusive(Result::is_ok))
    }

    /// The formula, if all but its last `blocking` clauses are what is stated.
    fn read_formula(&self, files: Refutation, stated: &Stated, blocking: usize) -> Result<CnfFile> {
        let (name, file) = (files.formula, CnfFile::open(&self.folder.join(files.formula))?);
        self.breaks_symmetry.set(self.breaks_symmetry.get() || stated.job.symmetry.is_some());
        let mut export = file.cnf.clone();
        let Some(clauses) = file.lines.len().checked_sub(blocking) else {
            refuse!("{name} has too few clauses")
        };
        export.clauses.truncate(clauses);
        if !self.is_rebuilt {
            self.run.note(Note::NotRebuilt { formula: file.path.clone() });
            if Audit::new(stated.job, &export, self.run)?.difference()?.is_some() {
                refuse!("{name} is not the puzzle: its models are not exactly the solutions");
            }
            return Ok(file);
        }
        let rebuilt = Document::new(stated.job, self.run)?.cnf()?;
        let differs = |pair: EitherOrBoth<&[Lit]>| pair.both().is_none_or(|(own, rebuilt)| own != rebuilt);
        match export.clauses.iter().zip_longest(rebuilt.clauses.iter()).position(differs) {
            None => Ok(file),
            Some(_) if clauses != rebuilt.clauses.len() => refuse!(
                "{name} has {} clauses, but should have the puzzle's {} and {blocking} that block solutions",
                file.lines.len(),
                rebuilt.clauses.len()
            ),
            Some(index) => refuse!("the clause on line {} of {name} is not the puzzle's", file.lines[index]),
        }
    }

    /// The checker gets the clauses as they were read here, so that it cannot take the file for another formula.
    fn check_proof(&self, files: Refutation, formula: &Cnf) -> Result<Ground> {
        let path = self.folder.join(files.proof);
        let path = std::path::absolute(&path).map_err(Error::reading(&path))?;
        if !claims::is_whole(&path).map_err(Error::reading(&self.folder.join(files.proof)))? {
            refuse!("{} is cut short: it does not end in the empty clause", files.proof);
        }
        match checker::judge(self.checker, formula, &path, true, &self.run.control)? {
            _ if !self.is_literal && formula.has_empty_clause() => Ok(Ground::Counting),
            Verdict::Verified => Ok(Ground::Proof { checker: self.checker.to_owned() }),
            // rate 0.3 crashes on some formulas that are refuted as it reads them.
            _ if formula.is_plainly_false() => Ok(Ground::Propagation),
            Verdict::Rejected(objection) => refuse!("{} is not verified: {objection}", files.proof),
            Verdict::None(failure) => {
                match claims::first_malformed_line(&path).map_err(Error::reading(&path))? {
                    Some(line) => refuse!("{} is not verified: line {line} is not DRAT", files.proof),
                    None => Err(failure),
                }
            }
        }
    }
}
