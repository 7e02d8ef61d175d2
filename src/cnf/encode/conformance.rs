//! The check that every encoding must pass, ours and other people's.

use itertools::Itertools;
use varisat::ExtendFormula;

use super::encoder::Encoder;
use super::encoding::Encoding;
use super::lazy;
use super::registry::Encodings;
use super::samples::{self, Sample};
use crate::base::{Error, Result};
use crate::problem::Lit;

/// Tries an encoding on small constraints under every assignment of their choices, and on graphs of up to
/// 35 vertices under a few.
///
/// It must accept exactly the assignments that meet the constraint. If it claims to keep the count,
/// each of those must have one model; if it does not, some must have more.
pub fn check(encoding: &Encoding) -> Result<()> {
    let fail =
        |what: String| Err(Error::Disagreement(format!("{}={} {what}", encoding.key(), encoding.name())));
    let encodings = Encodings::only(encoding.clone());

    let mut adds_models = false;
    for Sample { problem, assignments } in samples::samples(encoding.kind()) {
        let encoder = Encoder::new(&problem, &encodings, true);
        let cnf = encoder.cnf()?;
        let mut solver = varisat::Solver::new();
        for _ in 0..cnf.variables {
            solver.new_var();
        }
        for clause in cnf.clauses.iter() {
            solver.add_clause(&convert(clause.iter().copied()));
        }
        for values in assignments {
            let lits = convert((0..).zip(&values).map(|(choice, &value)| Lit::new(choice, !value)));
            solver.assume(&lits);
            let is_accepted = solver.solve().is_ok_and(|found| found)
                && (!encoder.is_lazy() || lazy::cuts(&problem, &values).is_empty());
            let describe = || {
                format!(
                    "the choices {:?} under {:?}",
                    values.iter().positions(|&v| v).collect_vec(),
                    problem.constraints
                )
            };
            if is_accepted != problem.is_solved_by(&values) {
                return fail(format!(
                    "wrongly {} {}",
                    if is_accepted { "accepts" } else { "rejects" },
                    describe()
                ));
            }
            if is_accepted && !adds_models {
                let model = solver.model().unwrap_or_default();
                solver.add_clause(&model[..cnf.variables as usize].iter().map(|&lit| !lit).collect_vec());
                adds_models = solver.solve().is_ok_and(|found| found);
                if adds_models && encoding.keeps_count() {
                    return fail(format!("claims to keep the count, but has two models for {}", describe()));
                }
            }
        }
    }
    if encoding.is_exportable() && !adds_models && !encoding.keeps_count() {
        return fail("keeps the count in every case tried; say so with keeping_count()".into());
    }
    Ok(())
}

fn convert(lits: impl Iterator<Item = Lit>) -> Vec<varisat::Lit> {
    lits.map(|lit| varisat::Lit::from_index(lit.vidx(), lit.is_pos())).collect()
}
