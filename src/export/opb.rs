//! OPB in its strict grammar: only `>=` and `=`, and no negated variables.

use std::io::Write;

use super::dimacs::{Source, stream};
use crate::control::Control;
use crate::encode::{Encoder, Formula};
use crate::error::{Error, Result};
use crate::problem::{Choice, Constraint, Lit};

/// Terms, a relation and a right-hand side.
type Linear = (Vec<(Choice, i64)>, &'static str, i64);

/// Exclusions and sums are written as they are. Everything else, and `extra`, goes through its clauses.
pub fn write(
    encoder: &Encoder,
    comments: &[String],
    extra: Source,
    control: &Control,
    out: &mut dyn Write,
) -> Result<()> {
    let problem = encoder.problem;
    let clausal = |formula: &mut Formula| encode_nonlinear(encoder, formula).and_then(|()| extra(formula));
    // A clause's coefficients are 1 or -1, and its bound is 1 less the number of the latter.
    let mut largest = 0;
    let (variables, clauses) = stream(problem.len(), &clausal, control, |clause| {
        largest = largest.max(clause.len() as u64 + bound(clause).unsigned_abs());
        Ok(())
    })?;
    let rows = || problem.constraints.iter().filter_map(linear);
    let (mut constraints, mut equal) = (clauses, 0);
    for (terms, relation, bound) in rows() {
        constraints += 1;
        equal += u64::from(relation == "=");
        largest = largest.max(terms.iter().map(|term| term.1).chain([bound]).map(i64::unsigned_abs).sum());
    }
    // The bits of the largest sum of one constraint's numbers, without their signs.
    let (variables, intsize) = (variables.max(1), largest.max(1).ilog2() + 1);
    writeln!(out, "* #variable= {variables} #constraint= {constraints} #equal= {equal} intsize= {intsize}")
        .map_err(Error::output)?;
    comments.iter().try_for_each(|comment| writeln!(out, "* boardsat {comment}")).map_err(Error::output)?;
    rows().try_for_each(|row| write_row(row, out))?;
    let written = stream(problem.len(), &clausal, control, |clause| {
        let terms = clause.iter().map(|lit| (lit.vidx32(), if lit.is_pos() { 1 } else { -1 }));
        write_row((terms.collect(), ">=", bound(clause)), out)
    });
    written.map(drop)
}

fn bound(clause: &[Lit]) -> i64 {
    1 - clause.iter().filter(|lit| lit.is_neg()).count() as i64
}

/// The clauses of the constraints that cannot be written as they are.
pub fn encode_nonlinear(encoder: &Encoder, formula: &mut Formula) -> Result<()> {
    let mut others = encoder.problem.constraints.iter().filter(|constraint| linear(constraint).is_none());
    others.try_for_each(|constraint| encoder.constraint(constraint, formula))
}

fn linear(constraint: &Constraint) -> Option<Linear> {
    let each = |choices: &[Choice], weight| choices.iter().map(|&choice| (choice, weight)).collect();
    match constraint {
        Constraint::AtMostOne(choices) => Some((each(choices, -1), ">=", -1)),
        Constraint::ExactlyOne(choices) => Some((each(choices, 1), "=", 1)),
        Constraint::Sum(sum) => {
            Some((sum.terms.iter().map(|&(c, w)| (c, w.into())).collect(), "=", sum.total.into()))
        }
        _ => None,
    }
}

fn write_row((mut terms, relation, bound): Linear, out: &mut dyn Write) -> Result<()> {
    // The grammar has no empty sum.
    if terms.is_empty() {
        terms.push((0, 0));
    }
    let mut write = || {
        terms.iter().try_for_each(|(variable, weight)| write!(out, "{weight:+} x{} ", variable + 1))?;
        writeln!(out, "{relation} {bound} ;")
    };
    write().map_err(Error::output)
}
