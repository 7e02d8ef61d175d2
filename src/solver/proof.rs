//! Solving a whole formula while writing a proof.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::varisat::Varisat;
use super::{Incremental, Program, Solver, external};
use crate::control::Control;
use crate::encode::Cnf;
use crate::error::{Error, Result, refuse};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Drat,
    Lrat,
}

/// Returns a model, or else leaves a proof, as text, that there is none.
pub fn solve(
    cnf: &Cnf,
    format: Format,
    proof: &Path,
    solver: &Solver,
    control: &Control,
) -> Result<Option<Vec<bool>>> {
    if let Some(mut program) = solver.program() {
        program.arguments.extend(proof_options(&program, format)?.iter().map(|&option| option.to_owned()));
        let model = external::solve(&program, cnf, Some(proof), control)?;
        if model.is_none() && !proof.metadata().is_ok_and(|file| file.len() > 0) {
            return Err(Error::Solver(format!("{} wrote no proof", program.path.display())));
        }
        return Ok(model);
    }
    if *solver != Solver::Varisat {
        refuse!("of the built-in solvers only varisat writes proofs; drop --solver, or name a program");
    }
    if format == Format::Lrat {
        refuse!("the built-in solver writes DRAT only; for LRAT use --solver cadical, version 2 or later");
    }
    let mut file = File::create(proof).map_err(Error::writing(proof))?;
    let mut varisat = Varisat::new(cnf.variables, control);
    varisat.write_drat(&file);
    cnf.clauses.iter().for_each(|clause| varisat.add_clause(clause));
    let model =
        varisat.solve()?.then(|| (0..cnf.variables).map(|variable| varisat.value(variable)).collect());
    varisat.close_proof()?;
    drop(varisat);
    file.flush().map_err(Error::writing(proof))?;
    Ok(model)
}

fn proof_options(program: &Program, format: Format) -> Result<&'static [&'static str]> {
    Ok(match format {
        _ if program.writes_result_file() => {
            refuse!("{} writes no proof here; use cadical or kissat", program.path.display())
        }
        Format::Lrat if program.is_called("cadical") => &["--no-binary", "--lrat"],
        Format::Lrat => {
            refuse!("{} is not known to write LRAT; use cadical, version 2 or later", program.path.display())
        }
        Format::Drat if program.is_called("cadical") || program.is_called("kissat") => &["--no-binary"],
        Format::Drat => &[],
    })
}
