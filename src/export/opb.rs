//! OPB in its strict grammar: only `>=` and `=`, and no negated variables.

use std::io::Write;

use super::dimacs::{Source, stream};
use crate::control::Control;
use crate::encode::{Encoder, Formula};
use crate::error::{Error, Result};
use crate::problem::{Choice, Constraint, Lit, Weighted};

/// One line of the file.
struct Row {
    terms: Vec<(Choice, i64)>,
    relation: &'static str,
    bound: i64,
}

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
    let rows = || problem.constraints.iter().flat_map(linear);
    let (mut constraints, mut equal) = (clauses, 0);
    for Row { terms, relation, bound } in rows() {
        constraints += 1;
        equal += u64::from(relation == "=");
        largest = largest.max(terms.iter().map(|term| term.1).chain([bound]).map(i64::unsigned_abs).sum());
    }
    // The bits of the largest sum of one constraint's numbers, without their signs.
    let (variables, intsize) = (variables.max(1), largest.max(1).ilog2() + 1);
    writeln!(out, "* #variable= {variables} #constraint= {constraints} #equal= {equal} intsize= {intsize}")
        .map_err(Error::output)?;
    for comment in comments {
        writeln!(out, "* boardsat {comment}").map_err(Error::output)?;
    }
    for row in rows() {
        write_row(row, out)?;
    }
    let written = stream(problem.len(), &clausal, control, |clause| {
        let terms = clause.iter().map(|lit| (lit.vidx32(), if lit.is_pos() { 1 } else { -1 }));
        write_row(Row { terms: terms.collect(), relation: ">=", bound: bound(clause) }, out)
    });
    written.map(drop)
}

fn bound(clause: &[Lit]) -> i64 {
    1 - clause.iter().filter(|lit| lit.is_neg()).count() as i64
}

/// The clauses of the constraints that cannot be written as they are.
pub fn encode_nonlinear(encoder: &Encoder, formula: &mut Formula) -> Result<()> {
    encoder.encode_hidden(formula);
    for constraint in encoder.problem.constraints.iter().filter(|constraint| linear(constraint).is_empty()) {
        encoder.constraint(constraint, formula)?;
    }
    Ok(())
}

/// Empty for a constraint that is not linear.
fn linear(constraint: &Constraint) -> Vec<Row> {
    let row = |terms: &[Weighted], sign: i64, relation, bound: u32| Row {
        terms: terms.iter().map(|&(choice, weight)| (choice, sign * i64::from(weight))).collect(),
        relation,
        bound: sign * i64::from(bound),
    };
    let once = |choices: &[Choice]| choices.iter().map(|&choice| (choice, 1)).collect::<Vec<_>>();
    match constraint {
        Constraint::AtMostOne(choices) => vec![row(&once(choices), -1, ">=", 1)],
        Constraint::ExactlyOne(choices) => vec![row(&once(choices), 1, "=", 1)],
        Constraint::Sum(sum) => vec![row(&sum.terms, 1, "=", sum.total)],
        Constraint::Between(sum) => {
            vec![row(&sum.terms, 1, ">=", sum.least), row(&sum.terms, -1, ">=", sum.most)]
        }
        _ => Vec::new(),
    }
}

fn write_row(Row { mut terms, relation, bound }: Row, out: &mut dyn Write) -> Result<()> {
    // The grammar has no empty sum.
    if terms.is_empty() {
        terms.push((0, 0));
    }
    for (variable, weight) in terms {
        write!(out, "{weight:+} x{} ", variable + 1).map_err(Error::output)?;
    }
    writeln!(out, "{relation} {bound} ;").map_err(Error::output)
}
