//! Solving a whole formula while writing a proof, and having the proof checked.

use std::fs::{self, File};
use std::path::Path;

use super::checker::{self, Verdict};
use super::choice::Solver;
use super::dialect::{self, Options, ProofFormat};
use super::external;
use super::incremental::Incremental;
use super::program::Program;
use super::varisat::Varisat;
use crate::base::{Control, Error, Result, refuse};
use crate::cnf::encode::Cnf;

/// Where [`Inquiry::prove`](crate::Inquiry::prove) leaves a proof, as text, and who checks it.
///
/// ```
/// let folder = tempfile::tempdir().unwrap();
/// let proof = boardsat::Proof { file: &folder.path().join("three.drat"), format: None, checker: None };
/// let report = boardsat::Model::new("place", "3").question()?.ask(&Default::default()).prove(&proof)?;
/// assert!(report.answer.is_err() && proof.file.exists());
/// # Ok::<(), boardsat::Error>(())
/// ```
pub struct Proof<'a> {
    /// It is written in place.
    pub file: &'a Path,
    /// `None` leaves it to the solver.
    pub format: Option<ProofFormat>,
    /// A program that is run on the formula and the proof, and must print `s VERIFIED`, or `c VERIFIED` as
    /// lrat-check does.
    pub checker: Option<&'a Path>,
}

pub enum Answer {
    Model(Vec<bool>),
    /// There is no model, and any checker has verified the proof.
    Refuted {
        solver: String,
        format: Option<ProofFormat>,
    },
}

/// Returns a model, or else leaves a proof, as text, that there is none.
pub fn solve(cnf: &Cnf, request: &Proof, solver: &Solver, control: &Control) -> Result<Answer> {
    let for_checker =
        request.checker.is_some_and(|checker| dialect::of(checker).reads_lrat).then_some(ProofFormat::Lrat);
    let request = &Proof { format: request.format.or(for_checker), ..*request };
    let (name, format, model) = match solver.program() {
        Some(mut program) => {
            let (format, options) = options(&program, request.format)?;
            program.arguments.extend(options.iter().map(|&option| option.to_owned()));
            let model = external::solve(&program, cnf, Some(request.file), control)?.model;
            (program.path.display().to_string(), format, model)
        }
        None => {
            ("varisat".to_owned(), Some(ProofFormat::Drat), solve_built_in(cnf, request, solver, control)?)
        }
    };
    if let Some(model) = model {
        return Ok(Answer::Model(model));
    }
    if !request.file.metadata().is_ok_and(|file| file.len() > 0) {
        let step = only_step(cnf, format).ok_or_else(|| Error::Solver(format!("{name} wrote no proof")))?;
        fs::write(request.file, step).map_err(Error::writing(request.file))?;
    }
    if let Some(checker) = request.checker {
        match checker::judge(checker, cnf, request.file, format == Some(ProofFormat::Drat), control)? {
            Verdict::Verified => {}
            Verdict::Rejected(failure) | Verdict::None(failure) => return Err(failure),
        }
    }
    Ok(Answer::Refuted { solver: name, format })
}

/// Solvers write nothing for a formula that holds the empty clause, and varisat nothing for one whose unit clauses
/// conflict. The proof is to derive the empty clause.
fn only_step(cnf: &Cnf, format: Option<ProofFormat>) -> Option<String> {
    let empty = cnf.clauses.iter().position(<[_]>::is_empty).map(|index| index + 1);
    let next = 1 + cnf.clauses.len();
    match format {
        Some(ProofFormat::Lrat) => Some(format!("{next} 0 {} 0\n", empty?)),
        Some(ProofFormat::Frat) => Some(format!("o {0} 0\nf {0} 0\n", empty?)),
        Some(ProofFormat::Drat) | None => cnf.is_plainly_false().then(|| "0\n".into()),
    }
}

fn solve_built_in(
    cnf: &Cnf,
    request: &Proof,
    solver: &Solver,
    control: &Control,
) -> Result<Option<Vec<bool>>> {
    if let Solver::Library { path } = solver {
        refuse!(
            "IPASIR has no call for a proof, so {} writes none; drop --solver, or name a program",
            path.display()
        );
    }
    if *solver != Solver::Varisat {
        refuse!("of the built-in solvers only varisat writes proofs; drop --solver, or name a program");
    }
    if let Some(format) = request.format.filter(|&format| format != ProofFormat::Drat) {
        refuse!("the built-in solver writes DRAT only; {}", advice(format));
    }
    let file = File::create(request.file).map_err(Error::writing(request.file))?;
    let mut varisat = Varisat::new(control);
    varisat.write_drat(file, request.file);
    varisat.add(cnf);
    let model = varisat.solve()?.then(|| varisat.values(cnf.variables));
    varisat.close_proof().map(|()| model)
}

/// The format that the program will write, if that is known, and the options that make it do so.
fn options(program: &Program, wanted: Option<ProofFormat>) -> Result<(Option<ProofFormat>, Options)> {
    let name = program.path.display();
    let known = dialect::of(&program.path).proofs;
    let offered =
        known.into_iter().flatten().find(|(format, _)| wanted.is_none_or(|wanted| wanted == *format));
    match (offered, known, wanted) {
        (Some(&(format, options)), ..) => Ok((Some(format), options)),
        (_, Some([]), _) => refuse!("{name} writes no proof here; drop --solver, or use cadical"),
        (_, Some([(ProofFormat::Frat, _)]), Some(format)) => {
            refuse!("{name} writes FRAT, not {}; end the name in .frat, or use cadical", format.name())
        }
        (_, _, None | Some(ProofFormat::Drat)) => Ok((None, &[])),
        (_, _, Some(format)) => refuse!("{name} is not known to write {}; {}", format.name(), advice(format)),
    }
}

fn advice(format: ProofFormat) -> &'static str {
    match format {
        ProofFormat::Frat => "for FRAT use --solver cryptominisat5",
        _ => "for LRAT use --solver cadical, version 2 or later",
    }
}
