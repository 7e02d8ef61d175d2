//! From an exported CNF and a solver's answer back to a checked solution.

use std::io::BufRead;
use std::path::Path;

use super::export::VERSION;
use super::term::Term;
use super::{Outcome, Question};
use crate::error::{Error, Result, input, refuse};
use crate::export::dimacs::COMMENT;
use crate::model::Model;
use crate::problem::View;
use crate::run::Settings;
use crate::solver::answer::{self, Answer};
use crate::{limits, text};

/// An exported file, read as far as its first clause.
pub struct Export<'a, R> {
    pub question: Question,
    settings: Settings,
    variables: u32,
    clauses: u64,
    choices: usize,
    lines: Lines<'a, R>,
}

struct Lines<'a, R> {
    reader: R,
    path: &'a Path,
    number: usize,
    /// The line at hand, or empty at the end of the file.
    line: String,
}

impl<R: BufRead> Lines<'_, R> {
    /// Moves to the next line that is not blank.
    fn advance(&mut self) -> Result<()> {
        let mut bytes = Vec::new();
        while bytes.trim_ascii().is_empty() {
            bytes.clear();
            let mut bounded = std::io::Read::take(&mut self.reader, limits::FILE_BYTES.most);
            if bounded.read_until(b'\n', &mut bytes).map_err(Error::reading(self.path))? == 0 {
                break;
            }
            self.number += 1;
        }
        self.line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        Ok(())
    }

    fn damaged(&self, cause: &str) -> Error {
        input!("{}, line {}: {cause}; export it again", self.path.display(), self.number)
    }
}

impl<'a, R: BufRead> Export<'a, R> {
    pub fn open(reader: R, path: &'a Path) -> Result<Self> {
        let mut lines = Lines { reader, path, number: 0, line: String::new() };
        let (mut header, mut comments) = (None, Vec::new());
        lines.advance()?;
        while lines.line.starts_with(['c', 'p']) {
            if let ["p", "cnf", variables, clauses] =
                lines.line.split_whitespace().take(5).collect::<Vec<_>>()[..]
            {
                header = variables.parse::<u32>().ok().zip(clauses.parse().ok());
            }
            let comment = lines.line.strip_prefix(COMMENT).and_then(|rest| rest.trim().split_once(' '));
            comments.extend(comment.map(|(key, value)| (key.to_owned(), value.trim().to_owned())));
            lines.advance()?;
        }
        let comment =
            |wanted: &str| comments.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_str());
        let choices = comment("choices").and_then(|choices| choices.parse().ok());
        let (Some((variables, clauses)), Some(model), Some(choices)) = (header, comment("model"), choices)
        else {
            refuse!(
                "{} is not DIMACS from `boardsat export`: it lacks the header or the comments",
                path.display()
            );
        };
        if comment("format") != Some(&VERSION.to_string()) {
            refuse!("{} has a newer format; upgrade boardsat", path.display());
        }
        limits::CLAUSES.check(variables)?;
        let mut model = Model::from_json(model).map_err(|error| error.within(path.display()))?;
        comment("title").into_iter().for_each(|title| model.put_text("title", title));
        let mut settings = Settings::default();
        settings.encodings.view =
            comment("view").map(|view| text::choose("view", view, &View::NAMES)).transpose()?;
        Ok(Export { question: model.question()?, settings, variables, clauses, choices, lines })
    }

    /// Checks a model against every clause, and then the solution against the puzzle.
    pub fn decode(mut self, answer: &str) -> Result<Outcome> {
        let answer = answer::parse(answer, self.variables)
            .map_err(|cause| Error::Solver(format!("the answer is unreadable: {cause}")))?;
        let model = match answer {
            Answer::Model(model) => Some(model),
            Answer::Unsatisfiable => None,
            Answer::Undecided => return Err(Error::Undecided("the solver was undecided".into())),
        };
        self.check_clauses(model.as_deref())?;
        let Some(model) = model else {
            return Ok(Outcome::Impossible("the solver reports the formula unsatisfiable".into()));
        };
        let statement = self.question.state(&self.settings)?;
        let folded = Term::new(&statement, &self.question.imposed, None).folded;
        if folded.problem.len() != self.choices || self.choices > model.len() {
            refuse!(
                "the comments of {} do not fit its variables; export it again",
                self.lines.path.display()
            );
        }
        if !folded.problem.is_solved_by(&model) {
            return Err(Error::Solver(
                "the answer meets the file's clauses, but not the puzzle that its comments state".into(),
            ));
        }
        self.question.checked(&statement, &folded.unfold(&model)).map(Outcome::Found)
    }

    /// Users may have added clauses of their own, so only too few is damage.
    fn check_clauses(&mut self, model: Option<&[bool]>) -> Result<()> {
        let (mut seen, mut is_met, mut broken) = (0, false, None);
        while !self.lines.line.is_empty() {
            for word in self.lines.line.split_whitespace().take_while(|word| !word.starts_with('c')) {
                let lit: i32 = word
                    .parse()
                    .map_err(|_| self.lines.damaged(&format!("'{word:.20}' is not a literal")))?;
                if lit != 0 {
                    is_met |= model
                        .is_some_and(|model| model.get(lit.unsigned_abs() as usize - 1) == Some(&(lit > 0)));
                    continue;
                }
                seen += 1;
                broken =
                    broken.or((!std::mem::take(&mut is_met) && model.is_some()).then_some(self.lines.number));
            }
            self.lines.advance()?;
        }
        if seen < self.clauses {
            return Err(self
                .lines
                .damaged(&format!("the file ends after {seen} of its {} clauses", self.clauses)));
        }
        broken.map_or(Ok(()), |line| {
            Err(Error::Solver(format!("the answer is false: it breaks the clause on line {line}")))
        })
    }
}
