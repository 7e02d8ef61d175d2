//! From an exported CNF and a solver's answer back to a checked solution.

use std::io::BufRead;

use super::export::VERSION;
use super::term::Term;
use super::{Outcome, Question};
use crate::control::Control;
use crate::encode::Cnf;
use crate::error::{Error, Result, refuse};
use crate::export::reader::Reader;
use crate::model::Model;
use crate::problem::{Lit, View};
use crate::run::Settings;
use crate::solver::Solver;
use crate::solver::answer::{self, Answer};
use crate::text;

/// An exported file, read as far as its first clause.
pub struct Export<'a, R> {
    file: Reader<'a, R>,
    choices: usize,
}

pub struct Decoded {
    pub question: Question,
    pub outcome: Outcome,
    /// How many more clauses the file has than were exported.
    pub added: u64,
}

impl<'a, R: BufRead> Export<'a, R> {
    pub fn open(file: Reader<'a, R>) -> Result<Self> {
        let Some(choices) = file.comment("choices").and_then(|choices| choices.parse().ok()) else {
            return Err(file.foreign());
        };
        if file.comment("format") != Some(&VERSION.to_string()) {
            refuse!("{} has a newer format; upgrade boardsat", file.path.display());
        }
        Ok(Export { file, choices })
    }

    /// Checks a model against every clause, and then the solution against the puzzle.
    pub fn decode(mut self, answer: &str, control: &Control) -> Result<Decoded> {
        let answer = answer::parse(answer, self.file.variables)
            .map_err(|cause| Error::Solver(format!("the answer is unreadable: {cause}")))?;
        let mut values = match answer {
            Answer::Model(values) => Some(values),
            Answer::Unsatisfiable => None,
            Answer::Undecided => return Err(Error::Undecided("the solver was undecided".into())),
        };
        // A solver leaves out a choice only if no clause needs it.
        for value in values.iter_mut().flatten().take(self.choices) {
            value.get_or_insert(false);
        }
        let (clauses, open) = self.check_clauses(values.as_deref())?;
        let exported = self.file.comment("clauses").and_then(|clauses| clauses.parse().ok());
        let added = clauses.saturating_sub(exported.unwrap_or(self.file.clauses));
        let (question, settings) = self.question()?;
        let outcome = match values {
            Some(values) => {
                require_completion(&open, control)?;
                let choices: Vec<bool> = values.into_iter().take(self.choices).flatten().collect();
                self.solution(&question, &settings, &choices)?
            }
            None if added > 0 => Outcome::Impossible(format!(
                "the solver reports the formula unsatisfiable with its {}, which says nothing of the puzzle alone",
                text::plural(added as usize, "added clause")
            )),
            None => Outcome::Impossible("the solver reports the formula unsatisfiable".into()),
        };
        Ok(Decoded { question, outcome, added })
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
    fn question(&self) -> Result<(Question, Settings)> {
        let json = self.file.comment("model").ok_or_else(|| self.file.foreign())?;
        let mut model = Model::from_json(json).map_err(|error| error.within(self.file.path.display()))?;
        if let Some(title) = self.file.comment("title") {
            model.put_text("title", title);
        }
        let mut settings = Settings::default();
        settings.encodings.view =
            self.file.comment("view").map(|view| text::choose("view", view, &View::NAMES)).transpose()?;
        Ok((model.question()?, settings))
    }

    fn solution(&self, question: &Question, settings: &Settings, choices: &[bool]) -> Result<Outcome> {
        let statement = question.state(settings)?;
        let folded = Term::new(&statement, &question.imposed, None).folded;
        if folded.problem.len() != self.choices || choices.len() != self.choices {
            refuse!("the comments of {} do not fit its variables; export it again", self.file.path.display());
        }
        if !folded.problem.is_solved_by(choices) {
            return Err(Error::Solver(
                "the answer meets the file's clauses, but not the puzzle that its comments state".into(),
            ));
        }
        question.checked(&statement, &folded.unfold(choices)).map(Outcome::Found)
    }
}

/// CryptoMiniSat gives only the shown variables, so the others must be found here.
fn require_completion(open: &Cnf, control: &Control) -> Result<()> {
    if open.clauses.len() == 0 {
        return Ok(());
    }
    let mut solver = Solver::Auto.suited_to(true).start(open.variables, control)?;
    for clause in open.clauses.iter() {
        solver.add_clause(clause);
    }
    let cause = "the answer is false: no values of the variables that it leaves out meet the clauses";
    if solver.solve()? { Ok(()) } else { Err(Error::Solver(cause.into())) }
}
