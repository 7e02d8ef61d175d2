//! OPB in its strict grammar: only `>=` and `=`, and no negated variables.

use std::cmp::Ordering;
use std::io::Write;

use super::dimacs::{Source, stream};
use crate::base::{Control, Error, Result};
use crate::cnf::encode::{Encoder, Formula};
use crate::problem::{Choice, Constraint, Lit, Weighted};

/// What starts every free comment.
pub const COMMENT: &str = "* boardsat";

/// One line of the file.
pub struct Row {
    terms: Vec<(Choice, i64)>,
    relation: &'static str,
    bound: i64,
}

impl Row {
    /// The inverse of `write_row`.
    pub fn parse(line: &str) -> Option<Row> {
        let words: Vec<&str> = line.strip_suffix(';')?.split_whitespace().collect();
        let [terms @ .., relation, bound] = &words[..] else { return None };
        let term = |pair: &[&str]| {
            let [weight, variable] = pair else { return None };
            let variable = variable.strip_prefix('x')?.parse::<Choice>().ok()?.checked_sub(1)?;
            Some((variable, weight.parse().ok()?))
        };
        Some(Row {
            terms: terms.chunks(2).map(term).collect::<Option<_>>()?,
            relation: [">=", "=", "<="].into_iter().find(|known| known == relation)?,
            bound: bound.parse().ok()?,
        })
    }

    pub fn holds(&self, values: &[Option<bool>]) -> bool {
        let made = self.terms.iter().filter(|term| values.get(term.0 as usize) == Some(&Some(true)));
        let sum: i128 = made.map(|term| i128::from(term.1)).sum();
        match sum.cmp(&self.bound.into()) {
            Ordering::Less => self.relation == "<=",
            Ordering::Equal => true,
            Ordering::Greater => self.relation == ">=",
        }
    }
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
    let (variables, clauses) = stream(problem.len(), &clausal, control, |_| Ok(()))?;
    let rows = || problem.constraints.iter().flat_map(linear);
    let constraints = clauses + rows().count() as u64;
    // clasp and clingo stop at the further figures that the competition of 2024 has here.
    writeln!(out, "* #variable= {} #constraint= {constraints}", variables.max(1)).map_err(Error::output)?;
    for comment in comments.iter().chain([&format!("clauses {constraints}")]) {
        writeln!(out, "{COMMENT} {comment}").map_err(Error::output)?;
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
