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
use crate::cnf::{Blocker, Cnf, CnfFile, Encodings, REVISION, REVISION_BY_COUNTING, lex};
use crate::engine::{Job, Note, Run, Settings};
use crate::problem::{Lit, Number, Symmetry, normal};
use crate::verb::audit::Audit;
use crate::verb::counts::Count;
use crate::verb::document::Document;
use crate::verb::export::{self, Stated};
use crate::verb::instance::{Instance, Purpose};

impl Certificate {
    /// `restate` gives the instance that the certificate's words are of. The inner error says what is wrong with the
    /// certificate. The outer one is a failure to check it.
    pub(crate) fn verify<I: Instance>(
        &self,
        restate: impl FnOnce(&serde_json::Value) -> Result<I>,
        checker: &Path,
        run: &Run,
    ) -> Result<std::result::Result<(I, Certified), String>> {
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
        match manifest.and_then(|json| self.check_claims(json, restate, checker, run)) {
            Ok(certified) => Ok(Ok(certified)),
            Err(Error::Input(fault)) => Ok(Err(fault)),
            Err(Error::Io { action, source })
                if source.kind() == std::io::ErrorKind::NotFound && action.starts_with("cannot read") =>
            {
                Ok(Err(format!("{action}: {source}")))
            }
            Err(error) => Err(error),
        }
    }

    fn check_claims<I: Instance>(
        &self,
        json: serde_json::Value,
        restate: impl FnOnce(&serde_json::Value) -> Result<I>,
        checker: &Path,
        whole: &Run,
    ) -> Result<(I, Certified)> {
        let manifest: Manifest =
            serde_json::from_value(json).map_err(|cause| input!("{MANIFEST} is damaged: {cause}"))?;
        let asked = restate(&manifest.model)?;
        let instance = settled(&asked, &manifest)?;
        let (settings, is_known) = with_encodings(&manifest, whole.settings);
        let run = whole.aside(&settings);
        let is_literal = manifest.revision != REVISION_BY_COUNTING;
        let is_rebuilt = is_known && (manifest.revision == REVISION || !is_literal);
        let breaks_symmetry = Cell::new(false);
        let checking =
            Checking { folder: &self.folder, checker, is_rebuilt, is_literal, breaks_symmetry, run: &run };

        let mut count_by = None;
        if manifest.complete {
            let check = |stated: &Stated<I>| checking.check_count(stated, manifest.solutions);
            let purpose = Purpose::Formula { is_literal, is_graded: false };
            count_by = Some(export::with_export(&instance, purpose, &run, check)?);
        } else {
            checking.check_solution(&instance, manifest.solutions)?;
        }
        let bound_by = match manifest.best {
            Some(best) => checking.check_bound(&asked, best, manifest.cover.as_deref())?,
            None => Vec::new(),
        };
        let best_for = |number| if asked.number() == number { manifest.best } else { None };
        let certified = Certified {
            count: manifest.complete.then(|| Count::of(&instance, manifest.solutions)),
            maximum: best_for(Number::Max),
            minimum: best_for(Number::Min),
            count_by,
            bound_by,
            breaks_symmetry: checking.breaks_symmetry.get(),
        };
        whole.credit(&run);
        Ok((instance, certified))
    }
}

/// The instance that the solutions are of, unless the claims would prove nothing of it.
fn settled<I: Instance>(asked: &I, manifest: &Manifest) -> Result<I> {
    let is_none = manifest.solutions == 0;
    if asked.by().is_some()
        || (manifest.complete && manifest.break_symmetry && !is_none)
        || (!manifest.complete && is_none)
    {
        refuse!("{MANIFEST} makes a claim that no certificate can prove");
    }
    Ok(match (asked.number().is_extreme(), manifest.best) {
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
    fn check_count<I: Instance>(&self, stated: &Stated<I>, claimed: u64) -> Result<Ground> {
        let solutions = self.solutions()?.count();
        if solutions as u64 != claimed {
            refuse!(
                "{SOLUTIONS} has {}, but {MANIFEST} claims {claimed}",
                text::plural(solutions, "solution")
            );
        }
        let formula = self.read_formula(NO_OTHER, stated.job, solutions)?;
        let problem = stated.job.problem;
        let classes = stated.job.symmetry.and_then(Symmetry::checked);
        let blocker = Blocker::new(problem);
        let mut seen = FxHashSet::default();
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
            let solution = stated.judge(&values, self.run)?;
            let solution = solution.map_err(|fault| wrong(&format!("is no solution: {fault}")))?;
            if serde_json::from_str(&text).ok() != Some(stated.instance.json(&solution)) {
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
    fn check_bound(
        &self,
        asked: &impl Instance,
        best: u32,
        stored: Option<&[String]>,
    ) -> Result<Vec<Ground>> {
        let mut grounds = Vec::new();
        let mut most = None;
        if let Some(own) = asked.cover()? {
            // Format 1 left the cover to be found again.
            let cover = stored.unwrap_or(&own);
            let mut allowed =
                asked.most_under(cover).map_err(|error| error.within(format!("the cover in {MANIFEST}")))?;
            if stored.is_none() {
                // Its formula goes up to what counting gave, which the cover has now confirmed.
                allowed = allowed.max(*asked.with_number(Number::Any).numbers(self.run.settings)?.end());
            }
            most = Some(allowed);
            if !cover.is_empty() {
                grounds.push(Ground::Cover { lines: cover.len() });
            }
        }
        let better = claims::better_than(asked, best, most, self.run)?;
        if !better.is_empty() {
            grounds.push(claims::with_better(asked, better, self.is_literal, self.run, |stated| {
                self.check_proof(NO_BETTER, &self.read_formula(NO_BETTER, stated.job, 0)?.cnf)
            })?);
        }
        Ok(if grounds.is_empty() { vec![Ground::Size] } else { grounds })
    }

    fn check_solution(&self, instance: &impl Instance, claimed: u64) -> Result<()> {
        let (Ok(entry), 1) = (self.solutions()?.exactly_one(), claimed) else {
            refuse!("{SOLUTIONS} should have one solution")
        };
        match instance.fault_in_json(&entry?.1, self.run).map_err(|error| error.within(SOLUTIONS))? {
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
    fn read_formula(&self, files: Refutation, job: Job, blocking: usize) -> Result<CnfFile> {
        let name = files.formula;
        let file = CnfFile::open(&self.folder.join(files.formula))?;
        self.breaks_symmetry.set(self.breaks_symmetry.get() || job.symmetry.is_some());
        let mut export = file.cnf.clone();
        let Some(clauses) = file.lines.len().checked_sub(blocking) else {
            refuse!("{name} has too few clauses")
        };
        export.clauses.truncate(clauses);
        if !self.is_rebuilt {
            self.run.note(Note::NotRebuilt { formula: file.path.clone() });
            if Audit::new(job, &export, self.run)?.difference()?.is_some() {
                refuse!("{name} is not the puzzle: its models are not exactly the solutions");
            }
            return Ok(file);
        }
        let rebuilt = Document::new(job, self.run)?.cnf()?;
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
