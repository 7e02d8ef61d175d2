//! What solvers print.

use std::path::Path;

use crate::error::{Error, Result};
use crate::limits;
use crate::problem::Lit;

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    /// The value of each variable that the solver did not leave out.
    Model(Vec<Option<bool>>),
    Unsatisfiable,
    Undecided,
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

/// The model in an answer that a user hands in, or `None` if it says that there is none.
pub fn read(text: &str, variables: Variables) -> Result<Option<Vec<Option<bool>>>> {
    match parse(text, variables).map_err(unreadable)? {
        Answer::Model(values) => Ok(Some(values)),
        Answer::Unsatisfiable => Ok(None),
        Answer::Undecided => Err(Error::Undecided("the solver was undecided".into())),
    }
}

pub fn unreadable(cause: String) -> Error {
    Error::Solver(format!("the answer is unreadable: {cause}"))
}

/// Reads the competition's format, and the result files of MiniSat and glucose. The error is the cause.
pub fn parse(text: &str, variables: Variables) -> std::result::Result<Answer, String> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut statuses = lines().filter_map(status);
    let first = statuses.next();
    if statuses.any(|status| Some(status) != first) {
        return Err("it states two different results".into());
    }
    let marked: Vec<&str> = lines().filter_map(|line| line.strip_prefix('v')).filter(is_numbers).collect();
    let is_result_file = lines().all(|line| is_numbers(&line) || status(line).is_some());
    let values = if is_result_file { lines().filter(is_numbers).collect() } else { marked };
    match first {
        Some(Status::Unsatisfiable) => Ok(Answer::Unsatisfiable),
        Some(Status::Undecided) => Ok(Answer::Undecided),
        Some(Status::Satisfiable) if values.is_empty() => {
            Err("it says satisfiable but gives no model".into())
        }
        None if values.is_empty() || !is_result_file => Err("it has no status line".into()),
        _ => model(&values, variables).map(Answer::Model),
    }
}

fn status(line: &str) -> Option<Status> {
    let line = line.to_ascii_uppercase();
    match line.strip_prefix("S ").unwrap_or(&line).trim() {
        "SAT" | "SATISFIABLE" => Some(Status::Satisfiable),
        "UNSAT" | "UNSATISFIABLE" => Some(Status::Unsatisfiable),
        "UNKNOWN" | "C UNKNOWN" | "INDET" | "INDETERMINATE" => Some(Status::Undecided),
        _ => None,
    }
}

fn is_numbers(line: &&str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-' || byte.is_ascii_whitespace())
}

fn model(lines: &[&str], variables: Variables) -> std::result::Result<Vec<Option<bool>>, String> {
    let (Variables::All(known) | Variables::First(known) | Variables::AtLeast(known)) = variables;
    let mut values = vec![None; known as usize];
    let mut words = lines.iter().flat_map(|line| line.split_whitespace());
    while let Some(word) = words.next() {
        let number: i64 = word.parse().map_err(|_| format!("'{word:.20}' is not a literal"))?;
        if number == 0 {
            return match words.next() {
                Some(_) => Err("its model goes on after the closing 0".into()),
                None => Ok(values),
            };
        }
        if matches!(variables, Variables::AtLeast(_))
            && limits::VARIABLES.check(number.unsigned_abs()).is_ok()
        {
            values.resize(values.len().max(number.unsigned_abs() as usize), None);
        }
        let value = usize::try_from(number.unsigned_abs() - 1).ok().and_then(|index| values.get_mut(index));
        let value = match (value, variables) {
            (Some(value), _) => value,
            (None, Variables::First(_)) => continue,
            (None, _) => {
                return Err(format!(
                    "it sets variable {}, but there are only {known}",
                    number.unsigned_abs()
                ));
            }
        };
        if *value.get_or_insert(number > 0) != (number > 0) {
            return Err(format!("it sets variable {} both ways", number.abs()));
        }
    }
    Err("its model is cut short, with no closing 0".into())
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
