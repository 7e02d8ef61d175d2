//! What solvers print.

use std::path::Path;

use itertools::Itertools;

use crate::base::{Error, Result, limits};
use crate::problem::Lit;

/// The value of each variable that the solver did not leave out.
pub type Values = Vec<Option<bool>>;

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    /// At least one.
    Models(Vec<Values>),
    Unsatisfiable,
    Undecided,
}

/// How the solvers of a format write a model.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// Literals and a closing 0.
    Dimacs,
    /// `x1 -x2`, with no end marked.
    Opb,
    /// A string of bits, or literals with no end marked.
    MaxSat,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Satisfiable,
    Unsatisfiable,
    Undecided,
}

/// The variables that a model is read for.
#[derive(Clone, Copy)]
pub enum Variables {
    /// The formula has just so many.
    All(u32),
    /// It may have more, whose values are passed over.
    First(u32),
    /// It has at least so many.
    AtLeast(u32),
}

/// The models in an answer that a user hands in. There are none if it says so.
pub fn read(text: &str, variables: Variables, notation: Notation) -> Result<Vec<Values>> {
    match parse(text, variables, notation).map_err(unreadable)? {
        Answer::Models(models) => Ok(models),
        Answer::Unsatisfiable => Ok(Vec::new()),
        Answer::Undecided => Err(Error::Undecided("the solver was undecided".into())),
    }
}

pub fn unreadable(cause: String) -> Error {
    Error::Solver(format!("the answer is unreadable: {cause}"))
}

/// Reads the competitions' formats, the result files of MiniSat and glucose, and lists as PySAT prints them. The
/// error is the cause.
pub fn parse(text: &str, variables: Variables, notation: Notation) -> std::result::Result<Answer, String> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let mut statuses = lines.iter().filter_map(|line| status(line)).dedup().collect_vec();
    let others = lines.iter().copied().filter(|line| status(line).is_none()).collect_vec();
    let is_lists =
        others.first().is_some_and(|line| line.starts_with('[')) && others.iter().all(|line| is_list(line));
    let is_bare = is_lists || others.iter().all(|line| is_numbers(line));
    let values = if is_bare {
        others
    } else {
        others.into_iter().filter_map(|line| value_line(line, notation)).collect()
    };
    // A solver that lists its models ends by finding no more.
    if statuses == [Status::Satisfiable, Status::Unsatisfiable] && !values.is_empty() {
        statuses.pop();
    }
    match statuses[..] {
        [_, _, ..] => return Err("it states two different results".into()),
        [Status::Unsatisfiable] => return Ok(Answer::Unsatisfiable),
        [Status::Undecided] => return Ok(Answer::Undecided),
        [Status::Satisfiable] if values.is_empty() => {
            return Err("it says satisfiable but gives no model".into());
        }
        [] if values.is_empty() || !is_bare => return Err("it has no status line".into()),
        _ => {}
    }

    if is_lists && values.last().is_some_and(|line| !line.ends_with(']')) {
        return Err("its model is cut short, with no closing bracket".into());
    }

    let mut models = Models { variables, done: Vec::new(), current: Vec::new(), room: limits::LITERALS.most };
    for line in values {
        if notation == Notation::MaxSat && !is_lists && line.trim().bytes().all(|byte| b"01".contains(&byte))
        {
            models.add_bits(line.trim())?;
            continue;
        }
        for word in line.replace(']', " 0 ").split([' ', '\t', ',', '[']).filter(|word| !word.is_empty()) {
            models.add(word, notation)?;
        }
    }
    if !models.current.is_empty() && notation == Notation::Dimacs {
        return Err("its model is cut short, with no closing 0".into());
    }
    models.end_unmarked()?;
    if models.done.is_empty() {
        return Err("it says satisfiable but gives no model".into());
    }
    Ok(Answer::Models(models.done))
}

fn status(line: &str) -> Option<Status> {
    let line = line.to_ascii_uppercase();
    match line.strip_prefix("S ").unwrap_or(&line).trim() {
        "SAT" | "SATISFIABLE" | "OPTIMUM FOUND" | "TRUE" => Some(Status::Satisfiable),
        "UNSAT" | "UNSATISFIABLE" | "FALSE" => Some(Status::Unsatisfiable),
        "UNKNOWN" | "C UNKNOWN" | "INDET" | "INDETERMINATE" => Some(Status::Undecided),
        _ => None,
    }
}

fn is_numbers(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-' || byte.is_ascii_whitespace())
}

fn is_list(line: &str) -> bool {
    line.split(['[', ']', ',']).all(is_numbers)
}

/// What follows the `v`, unless that is the start of some other word.
fn value_line(line: &str, notation: Notation) -> Option<&str> {
    let values = line.strip_prefix('v')?;
    let is_values =
        if notation == Notation::Opb { values.split('x').all(is_numbers) } else { is_numbers(values) };
    is_values.then_some(values)
}

/// Those of an answer, as it is read.
struct Models {
    variables: Variables,
    done: Vec<Values>,
    /// Empty between two models.
    current: Values,
    /// How many more values may be held.
    room: u64,
}

impl Models {
    fn known(&self) -> usize {
        let (Variables::All(known) | Variables::First(known) | Variables::AtLeast(known)) = self.variables;
        known as usize
    }

    fn add(&mut self, word: &str, notation: Notation) -> std::result::Result<(), String> {
        let number = if notation == Notation::Opb { word.replacen('x', "", 1).parse() } else { word.parse() };
        let number: i64 = number.map_err(|_| format!("'{word:.20}' is not a literal"))?;
        if number == 0 {
            return self.end();
        }
        let index = usize::try_from(number.unsigned_abs() - 1).unwrap_or(usize::MAX);
        // With no end marked, the next model begins where a variable comes again.
        if notation != Notation::Dimacs && matches!(self.current.get(index), Some(Some(_))) {
            self.end_unmarked()?;
        }
        self.set(index, number > 0)
    }

    fn add_bits(&mut self, bits: &str) -> std::result::Result<(), String> {
        self.end_unmarked()?;
        for (index, bit) in bits.bytes().enumerate() {
            self.set(index, bit == b'1')?;
        }
        Ok(())
    }

    fn set(&mut self, index: usize, value: bool) -> std::result::Result<(), String> {
        let known = self.known();
        let length = match self.variables {
            Variables::AtLeast(_) if (index as u64) < limits::VARIABLES.most => known.max(index + 1),
            _ => known,
        };
        self.current.resize(self.current.len().max(length), None);
        match (self.current.get_mut(index), self.variables) {
            (Some(slot), _) if *slot == Some(!value) => {
                Err(format!("it sets variable {} both ways", index + 1))
            }
            (Some(slot), _) => {
                *slot = Some(value);
                Ok(())
            }
            (None, Variables::First(_)) => Ok(()),
            (None, _) => {
                Err(format!("it sets variable {}, but there are only {known}", index.saturating_add(1)))
            }
        }
    }

    fn end(&mut self) -> std::result::Result<(), String> {
        let mut values = std::mem::take(&mut self.current);
        values.resize(values.len().max(self.known()), None);
        self.room =
            self.room.checked_sub(values.len() as u64 + 24).ok_or("it has too many models to hold")?;
        self.done.push(values);
        Ok(())
    }

    /// Only a value for every variable shows that such a model is whole.
    fn end_unmarked(&mut self) -> std::result::Result<(), String> {
        match self.current.iter().take(self.known()).position(Option::is_none) {
            Some(index) => Err(format!("its model is cut short, with no value for variable {}", index + 1)),
            None if self.current.is_empty() => Ok(()),
            None => self.end(),
        }
    }
}

pub fn satisfies(model: &[bool], clause: &[Lit]) -> bool {
    clause.iter().any(|lit| model.get(lit.vidx()) == Some(&lit.is_pos()))
}

/// No outside solver's model is taken on its word.
pub fn require_model<'a>(
    model: &[bool],
    mut clauses: impl Iterator<Item = &'a [Lit]>,
    solver: &Path,
) -> Result<()> {
    let Some(index) = clauses.position(|clause| !satisfies(model, clause)) else { return Ok(()) };
    Err(Error::Solver(format!("{} gave a model that breaks clause {}", solver.display(), index + 1)))
}

/// The total in a solver's closing statistics: `c conflicts: 12`, or MiniSat's and picosat's ways to say it.
pub fn conflicts(text: &str) -> Option<u64> {
    let told = text.lines().rev().find_map(|line| {
        let words = line.split([' ', '\t', ':']).filter(|word| !["", "c"].contains(word));
        match words.take(3).collect::<Vec<_>>()[..] {
            ["conflicts", number, ..] | [number, "conflicts"] => number.parse().ok(),
            _ => None,
        }
    });
    // cadical leaves out the figures that are 0.
    told.or(text.contains("[ statistics ]").then_some(0))
}

pub fn says_unsatisfiable(text: &str) -> bool {
    text.lines().any(|line| status(line.trim()) == Some(Status::Unsatisfiable))
}
