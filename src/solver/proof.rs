//! Solving a whole formula while writing a proof, and having the proof checked.

use std::fs::{self, File};
use std::path::Path;

use super::varisat::Varisat;
use super::{Incremental, Program, Solver, Workspace, external};
use crate::control::Control;
use crate::encode::Cnf;
use crate::error::{Error, Result, refuse};
use crate::export::dimacs;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Drat,
    Lrat,
    Frat,
}

impl Format {
    pub const NAMES: [(&str, Format); 4] =
        [("drat", Format::Drat), ("lrat", Format::Lrat), ("frat", Format::Frat), ("drup", Format::Drat)];

    fn name(self) -> String {
        Format::NAMES[self as usize].0.to_uppercase()
    }
}

/// Where a proof goes, and who checks it.
pub struct Request<'a> {
    pub path: &'a Path,
    /// `None` leaves it to the solver.
    pub format: Option<Format>,
    pub checker: Option<Program>,
}

pub enum Answer {
    Model(Vec<bool>),
    /// There is no model. This says on whose word, and what was checked.
    Refuted(String),
}

/// Returns a model, or else leaves a proof, as text, that there is none.
pub fn solve(cnf: &Cnf, request: &Request, solver: &Solver, control: &Control) -> Result<Answer> {
    let (name, format, model) = match solver.program() {
        Some(mut program) => {
            let (format, options) = options(&program, request.format)?;
            program.arguments.extend(options.iter().map(|&option| option.to_owned()));
            let model = external::solve(&program, cnf, Some(request.path), control)?;
            (program.path.display().to_string(), format, model)
        }
        None => ("varisat".to_owned(), Some(Format::Drat), solve_built_in(cnf, request, solver, control)?),
    };
    if let Some(model) = model {
        return Ok(Answer::Model(model));
    }
    if !request.path.metadata().is_ok_and(|file| file.len() > 0) {
        let step = only_step(cnf, format).ok_or_else(|| Error::Solver(format!("{name} wrote no proof")))?;
        fs::write(request.path, step).map_err(Error::writing(request.path))?;
    }
    let proof = format.map_or("proof".to_owned(), |format| format!("{} proof", format.name()));
    Ok(Answer::Refuted(match &request.checker {
        Some(checker) => {
            check(checker, cnf, request.path, control)?;
            format!("the formula is unsatisfiable: {} verified the {proof}", checker.path.display())
        }
        None => {
            format!("{name} reports the formula unsatisfiable; its {proof} was not checked (see --checker)")
        }
    }))
}

/// Solvers write nothing for a formula that holds the empty clause. Its proof is to derive that again.
fn only_step(cnf: &Cnf, format: Option<Format>) -> Option<String> {
    let (empty, next) = (1 + cnf.clauses.iter().position(<[_]>::is_empty)?, 1 + cnf.clauses.len());
    match format {
        Some(Format::Lrat) => Some(format!("{next} 0 {empty} 0\n")),
        Some(Format::Frat) => Some(format!("o {empty} 0\nf {empty} 0\n")),
        Some(Format::Drat) | None => Some("0\n".into()),
    }
}

fn solve_built_in(
    cnf: &Cnf,
    request: &Request,
    solver: &Solver,
    control: &Control,
) -> Result<Option<Vec<bool>>> {
    if *solver != Solver::Varisat {
        refuse!("of the built-in solvers only varisat writes proofs; drop --solver, or name a program");
    }
    if let Some(format) = request.format.filter(|&format| format != Format::Drat) {
        refuse!("the built-in solver writes DRAT only; {}", advice(format));
    }
    let file = File::create(request.path).map_err(Error::writing(request.path))?;
    let mut varisat = Varisat::new(cnf.variables, control);
    varisat.write_drat(file);
    for clause in cnf.clauses.iter() {
        varisat.add_clause(clause);
    }
    let model =
        varisat.solve()?.then(|| (0..cnf.variables).map(|variable| varisat.value(variable)).collect());
    varisat.close_proof().map(|()| model)
}

/// The format that the program will write, if that is known, and the options that make it do so.
fn options(program: &Program, wanted: Option<Format>) -> Result<(Option<Format>, &'static [&'static str])> {
    let name = program.path.display();
    let is_called = |start| program.is_called(start);
    Ok(match wanted {
        _ if program.is_minisat() || is_called("picosat") || is_called("kissat.py") => {
            refuse!("{name} writes no proof here; drop --solver, or use cadical")
        }
        None | Some(Format::Frat) if is_called("cryptominisat") => (Some(Format::Frat), &[]),
        Some(format) if is_called("cryptominisat") => {
            refuse!("{name} writes FRAT, not {}; end the name in .frat, or use cadical", format.name())
        }
        Some(Format::Lrat) if is_called("cadical") => (wanted, &["--no-binary", "--lrat"]),
        Some(format @ (Format::Lrat | Format::Frat)) => {
            refuse!("{name} is not known to write {}; {}", format.name(), advice(format))
        }
        _ if is_called("cadical") || is_called("kissat") => (Some(Format::Drat), &["--no-binary"]),
        _ => (None, &[]),
    })
}

fn advice(format: Format) -> &'static str {
    match format {
        Format::Frat => "for FRAT use --solver cryptominisat5",
        _ => "for LRAT use --solver cadical, version 2 or later",
    }
}

/// Checkers differ over their exit status, and drat-trim puts a carriage return before its verdict.
fn check(checker: &Program, cnf: &Cnf, proof: &Path, control: &Control) -> Result<()> {
    let workspace = Workspace::new(|file| dimacs::write_bare(cnf, file))?;
    let status = checker.run_on(&workspace, &[proof], control)?;
    let printed = workspace.read("stdout");
    let verdicts: Vec<&str> =
        printed.split(['\n', '\r']).map(str::trim).filter(|line| line.starts_with("s ")).collect();
    match verdicts[..] {
        ["s VERIFIED" | "s VERIFIED UNSAT"] if status.code().is_some() => Ok(()),
        _ => Err(checker.failure("it did not verify the proof", status, &workspace)),
    }
}
