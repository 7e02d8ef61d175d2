//! From an exported CNF and a solver's answer back to a checked solution.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use itertools::Itertools;

use super::definition::Question;
use super::report::{Reason, Report};
use crate::base::{Control, Error, Result, input, limits, refuse, text};
use crate::cnf::answer::{self, Notation, Values, Variables};
use crate::cnf::reader::{Header, Item, Reader};
use crate::cnf::{Cnf, Encodings, Solver};
use crate::engine::{Engine, Note, Run, Settings};
use crate::input::Model;
use crate::problem::{FiniteGroup, Lit, Number};
use crate::puzzle::Solution;
use crate::verb::{self, Purpose, Stage, VERSION};

/// A DIMACS, iCNF, OPB or WCNF file that [`Question::export`] wrote, compressed or not, read as far as its first clause.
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
    file: Reader<'a>,
    header: Header,
    choices: usize,
}

/// What a file holds, and what the models make of it.
#[derive(Default)]
struct Contents {
    clauses: u64,
    cubes: u64,
    /// For each model, what is left of the clauses that depend on variables without a value.
    open: Vec<Cnf>,
}

impl<'a> Exported<'a> {
    /// Refuses a file that is no export.
    pub fn open(path: &'a Path) -> Result<Self> {
        Exported::read(File::open(path).map_err(Error::reading(path))?, path)
    }

    /// The same from a stream. `path` is for messages.
    pub fn read(stream: impl Read + 'a, path: &'a Path) -> Result<Self> {
        let mut file = Reader::open(stream, path)?;
        file.take_for_wcnf();
        let (Some(header), Some(choices)) = (file.header, file.comments.number("choices")) else {
            return Err(foreign(path));
        };
        if file.comments.first("format") != Some(&VERSION.to_string()) {
            refuse!("{} has a newer format; upgrade boardsat", file.path.display());
        }
        limits::VARIABLES.check(choices)?;
        Ok(Exported { file, header, choices: choices as usize })
    }

    /// Reads what a solver printed, which `name` names in an error. A model is checked against every clause,
    /// and then the solution against the puzzle. Of several, this gives the first.
    pub fn decode(
        self,
        answer: impl Read,
        name: &Path,
        settings: &Settings,
    ) -> Result<Report<std::result::Result<Solution, Reason>>> {
        #[expect(clippy::result_large_err, reason = "the reason is an answer, and is made once")]
        Ok(self.decode_all(answer, name, settings)?.map(|found| found.map(|mut all| all.swap_remove(0))))
    }

    /// The same with every solution that the answer has, each once. Of a MaxSAT solver's models only the last
    /// counts, which is its best.
    pub fn decode_all(
        mut self,
        answer: impl Read,
        name: &Path,
        settings: &Settings,
    ) -> Result<Report<std::result::Result<Vec<Solution>, Reason>>> {
        let run = Run::new(settings);
        let models = self.read_models(answer, name)?;
        let Contents { clauses, cubes, open } = self.check_clauses(&models)?;
        let exported = self.file.comments.number("clauses").or(self.promised_clauses());
        let added_clauses = clauses.saturating_sub(exported.unwrap_or(clauses));
        let (question, as_exported) = self.question(settings)?;
        for open in &open {
            require_completion(open, &run.control)?;
        }
        let found = if !models.is_empty() {
            Ok(self.solutions(&question, &as_exported, models)?)
        } else if self.header == Header::Icnf && self.file.comments.number("cubes") != Some(cubes) {
            Err(Reason::Cubes { cubes, exported: self.file.comments.number("cubes") })
        } else {
            Err(Reason::Answer { added_clauses })
        };
        if added_clauses > 0 {
            run.note(Note::AddedClauses { formula: self.file.path.to_owned(), clauses: added_clauses });
        }
        Ok(Report::new(question, found, &run))
    }

    fn read_models(&self, answer: impl Read, name: &Path) -> Result<Vec<Values>> {
        let answer = match text::read_within(answer, name, &limits::ANSWER_BYTES) {
            Err(Error::Input(cause)) => return Err(answer::unreadable(cause)),
            read => read?,
        };
        let (variables, notation) = match self.header {
            Header::Cnf { variables, .. } => (Variables::All(variables), Notation::Dimacs),
            Header::Icnf => (Variables::AtLeast(self.choices as u32), Notation::Dimacs),
            Header::Opb { variables, .. } => (Variables::All(variables), Notation::Opb),
            Header::Wcnf => (Variables::AtLeast(self.choices as u32), Notation::MaxSat),
        };
        let mut models = answer::read(&answer, variables, notation)?;
        if notation == Notation::MaxSat {
            models = Vec::from_iter(models.pop());
        }
        // A solver leaves out a choice only if no clause needs it.
        for value in models.iter_mut().flat_map(|values| values.iter_mut().take(self.choices)) {
            value.get_or_insert(false);
        }
        Ok(models)
    }

    fn check_clauses(&mut self, models: &[Values]) -> Result<Contents> {
        let mut contents = Contents { open: vec![Cnf::default(); models.len()], ..Contents::default() };
        let mut broken = None;
        // No solver gives a value to a variable that the header lacks.
        let beyond = matches!(self.header, Header::Cnf { .. }).then_some(false);
        let read = self.file.read_items(|item, line| {
            match item {
                Item::Cube(_) => contents.cubes += 1,
                _ => contents.clauses += 1,
            }
            for (values, open) in models.iter().zip(&mut contents.open) {
                let may_hold = match item {
                    Item::Clause(clause) => may_hold(clause, values, beyond, open),
                    Item::Row(row) => row.holds(values),
                    Item::Cube(_) => true,
                };
                if !may_hold {
                    broken.get_or_insert(line);
                }
            }
            Ok(())
        });
        // Users may have added clauses of their own, so only too few is damage.
        let promised = self.promised_clauses().unwrap_or(0);
        let cut_short = format!("the file ends after {} of its {promised} clauses", contents.clauses);
        match (read, broken) {
            (Err(Error::Input(cause)), _) => refuse!("{cause}; export it again"),
            (Err(error), _) => Err(error),
            _ if contents.clauses < promised => {
                Err(self.file.damaged(&format!("{cut_short}; export it again")))
            }
            (_, Some(line)) => {
                Err(Error::Solver(format!("the answer is false: it breaks the clause on line {line}")))
            }
            (_, None) => Ok(contents),
        }
    }

    fn promised_clauses(&self) -> Option<u64> {
        match self.header {
            Header::Cnf { clauses, .. } => Some(clauses),
            Header::Opb { constraints, .. } => Some(constraints),
            Header::Icnf | Header::Wcnf => self.file.comments.number("clauses"),
        }
    }

    /// A long model stands after the clauses, so this must come last.
    fn question(&self, settings: &Settings) -> Result<(Question, Settings)> {
        let json = self.file.comments.first("model").ok_or_else(|| foreign(self.file.path))?;
        let mut model = Model::from_json(json).map_err(|error| error.within(self.file.path.display()))?;
        if let Some(title) = self.file.comments.first("title") {
            model.put_text("title", title);
        }
        let mut settings = Settings { engine: Engine::Auto, ..settings.clone() };
        settings.encodings.forget_choices();
        if let Some(view) = self.file.comments.first("view") {
            settings.encodings.choose(Encodings::VIEW, view)?;
        }
        Ok((Question::of_stored(&model)?, settings))
    }

    fn solutions(
        &self,
        question: &Question,
        settings: &Settings,
        models: Vec<Values>,
    ) -> Result<Vec<Solution>> {
        // Grades may have derived choices of their own.
        let statement = match self.header {
            Header::Wcnf => {
                let any = question.with_puzzle(question.puzzle.with_number(Number::Any));
                any.statement(Purpose::Formula { is_literal: false, is_graded: true }, settings)?
            }
            _ => question.statement(Purpose::Find, settings)?,
        };
        let stage = Stage::new(&statement, None);
        let folded = stage.term(&question.imposed.generators()).folded;
        let choices_of = |values: Values| values.into_iter().take(self.choices).flatten().collect_vec();
        let mut solutions = Vec::new();
        for choices in models.into_iter().map(choices_of).unique() {
            if folded.problem.len() != self.choices || choices.len() != self.choices {
                refuse!(
                    "the comments of {} do not fit its variables; export it again",
                    self.file.path.display()
                );
            }
            if !folded.problem.is_solved_by(&choices) {
                return Err(Error::Solver(
                    "the answer meets the file's clauses, but not the puzzle that its comments state".into(),
                ));
            }
            solutions.push(verb::solution(question, &statement, &folded.unfold(&choices))?);
        }
        Ok(solutions)
    }
}

/// False if the values break the clause. If they leave it undecided, the rest of it is added to `open`. `beyond` is
/// the truth of a literal whose variable they lack.
fn may_hold(clause: &[Lit], values: &[Option<bool>], beyond: Option<bool>, open: &mut Cnf) -> bool {
    let truth = |lit: &Lit| values.get(lit.vidx()).map_or(beyond, |value| value.map(|v| v == lit.is_pos()));
    if clause.iter().all(|lit| truth(lit) == Some(false)) {
        return false;
    }
    if !clause.iter().any(|lit| truth(lit) == Some(true)) {
        open.push(clause.iter().copied().filter(|lit| truth(lit).is_none()));
    }
    true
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

fn foreign(path: &Path) -> Error {
    input!(
        "{} is not DIMACS, iCNF, OPB or WCNF from `boardsat export`: it lacks the header or the comments",
        path.display()
    )
}
