//! From an exported CNF and a solver's answer back to a checked solution.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::definition::Question;
use super::report::{Reason, Report};
use crate::control::Control;
use crate::encode::{Cnf, Encodings};
use crate::error::{Error, Result, refuse};
use crate::export::reader::Reader;
use crate::group::FiniteGroup;
use crate::model::Model;
use crate::problem::Lit;
use crate::puzzle::Solution;
use crate::run::{Engine, Note, Run, Settings};
use crate::solver::Solver;
use crate::solver::answer::{self, Variables};
use crate::terms::{Stage, VERSION};
use crate::{limits, text};

/// A DIMACS file that [`Question::export`] wrote, compressed or not, read as far as its first clause.
///
/// ```
/// use boardsat::{Exported, Format, Model, Settings};
///
/// let (mut file, settings) = (tempfile::NamedTempFile::new().unwrap(), Settings::default());
/// Model::new("place", "1").question()?.export(Format::Dimacs, &settings, &mut file)?;
/// let report = Exported::open(file.path())?.decode(&b"s SATISFIABLE\nv 1 0\n"[..], "kissat".as_ref(), &settings)?;
/// assert_eq!(report.answer.unwrap().to_string(), "Q\n");
/// # Ok::<(), boardsat::Error>(())
/// ```
pub struct Exported<'a> {
    file: Reader<'a, Box<dyn BufRead>>,
    choices: usize,
}

impl<'a> Exported<'a> {
    /// Refuses a file that is no export.
    pub fn open(path: &'a Path) -> Result<Self> {
        let file = Reader::open(stream(path)?, path)?;
        let Some(choices) = file.comment("choices").and_then(|choices| choices.parse().ok()) else {
            return Err(file.foreign());
        };
        if file.comment("format") != Some(&VERSION.to_string()) {
            refuse!("{} has a newer format; upgrade boardsat", file.path.display());
        }
        Ok(Exported { file, choices })
    }

    /// Reads what a solver printed, which `name` names in an error. A model is checked against every clause,
    /// and then the solution against the puzzle.
    pub fn decode(
        mut self,
        answer: impl Read,
        name: &Path,
        settings: &Settings,
    ) -> Result<Report<std::result::Result<Solution, Reason>>> {
        let run = Run::new(settings);
        let answer = match text::read_within(answer, name, &limits::ANSWER_BYTES) {
            Err(Error::Input(cause)) => return Err(answer::unreadable(cause)),
            read => read?,
        };
        let mut values = answer::read(&answer, Variables::All(self.file.variables))?;
        // A solver leaves out a choice only if no clause needs it.
        for value in values.iter_mut().flatten().take(self.choices) {
            value.get_or_insert(false);
        }
        let (clauses, open) = self.check_clauses(values.as_deref())?;
        let exported = self.file.comment("clauses").and_then(|clauses| clauses.parse().ok());
        let added_clauses = clauses.saturating_sub(exported.unwrap_or(self.file.clauses));
        let (question, as_exported) = self.question(settings)?;
        let found = match values {
            Some(values) => {
                require_completion(&open, &run.control)?;
                let choices: Vec<bool> = values.into_iter().take(self.choices).flatten().collect();
                Ok(self.solution(&question, &as_exported, &choices)?)
            }
            None => Err(Reason::Answer { added_clauses }),
        };
        if added_clauses > 0 {
            run.note(Note::AddedClauses { formula: self.file.path.to_owned(), clauses: added_clauses });
        }
        Ok(Report::new(question, found, &run))
    }

    /// Returns the number of clauses, and what is left of those that depend on variables without a value.
    fn check_clauses(&mut self, values: Option<&[Option<bool>]>) -> Result<(u64, Cnf)> {
        let mut open = Cnf { variables: self.file.variables, ..Cnf::default() };
        let mut broken = None;
        let clauses = self.file.read_clauses(|clause, line| {
            let Some(values) = values else { return };
            // No solver gives a value to a variable that the header lacks.
            let truth = |lit: &Lit| {
                values.get(lit.vidx()).map_or(Some(false), |value| value.map(|v| v == lit.is_pos()))
            };
            if clause.iter().all(|lit| truth(lit) == Some(false)) {
                broken.get_or_insert(line);
            } else if !clause.iter().any(|lit| truth(lit) == Some(true)) {
                open.clauses.push(clause.iter().copied().filter(|lit| truth(lit).is_none()));
            }
        })?;
        match broken {
            Some(line) => {
                Err(Error::Solver(format!("the answer is false: it breaks the clause on line {line}")))
            }
            None => Ok((clauses, open)),
        }
    }

    /// A long model stands after the clauses, so this must come last.
    fn question(&self, settings: &Settings) -> Result<(Question, Settings)> {
        let json = self.file.comment("model").ok_or_else(|| self.file.foreign())?;
        let mut model = Model::from_json(json).map_err(|error| error.within(self.file.path.display()))?;
        if let Some(title) = self.file.comment("title") {
            model.put_text("title", title);
        }
        let mut settings = Settings { engine: Engine::Auto, ..settings.clone() };
        settings.encodings.forget_choices();
        if let Some(view) = self.file.comment("view") {
            settings.encodings.choose(Encodings::VIEW, view)?;
        }
        Ok((model.question()?, settings))
    }

    fn solution(&self, question: &Question, settings: &Settings, choices: &[bool]) -> Result<Solution> {
        let statement = question.state(settings)?;
        let stage = Stage::new(&statement, None);
        let folded = stage.term(&question.imposed.generators()).folded;
        if folded.problem.len() != self.choices || choices.len() != self.choices {
            refuse!("the comments of {} do not fit its variables; export it again", self.file.path.display());
        }
        if !folded.problem.is_solved_by(choices) {
            return Err(Error::Solver(
                "the answer meets the file's clauses, but not the puzzle that its comments state".into(),
            ));
        }
        question.checked(&statement, &folded.unfold(choices))
    }
}

/// A formula may be too large to hold, so it is streamed, unless an editor has turned it into UTF-16.
fn stream(path: &Path) -> Result<Box<dyn BufRead>> {
    let mut file = BufReader::new(File::open(path).map_err(Error::reading(path))?);
    let start = file.fill_buf().map_err(Error::reading(path))?;
    Ok(match start {
        [0x1f, 0x8b, ..] => Box::new(BufReader::new(MultiGzDecoder::new(file))),
        _ if start.contains(&0) || (start.contains(&b'\r') && !start.contains(&b'\n')) => {
            Box::new(std::io::Cursor::new(text::read_within(file, path, &limits::ANSWER_BYTES)?))
        }
        _ => Box::new(file),
    })
}

/// CryptoMiniSat gives only the shown variables, so the others must be found here.
fn require_completion(open: &Cnf, control: &Control) -> Result<()> {
    if open.clauses.len() == 0 {
        return Ok(());
    }
    let mut solver = Solver::Auto.suited_to(true).start(control)?;
    solver.add(open);
    let cause = "the answer is false: no values of the variables that it leaves out meet the clauses";
    if solver.solve()? { Ok(()) } else { Err(Error::Solver(cause.into())) }
}
