//! The input of Knuth's DLX programs: primary items, `|`, secondary items, then an option a line.

use std::io::Write;

use itertools::Itertools;

use crate::base::{Error, Lists, Result, refuse};
use crate::problem::{Choice, Constraint, Problem};

pub fn write(problem: &Problem, comments: &[String], out: &mut dyn Write) -> Result<()> {
    if problem.hidden.is_some() {
        refuse!("DLX cannot express clauses with variables of their own; use dimacs or opb");
    }
    let (mut primary, mut secondary): (Vec<Vec<Choice>>, Vec<Vec<Choice>>) = (Vec::new(), Vec::new());
    let mut is_forbidden = vec![false; problem.len()];
    for constraint in &problem.constraints {
        match constraint {
            Constraint::ExactlyOne(choices) => primary.push(choices.clone()),
            Constraint::AtMostOne(choices) => secondary.push(choices.clone()),
            Constraint::Clause(lits) => match lits[..] {
                [lit] if lit.is_neg() => is_forbidden[lit.vidx()] = true,
                [] | [_] => primary.push(constraint.choices()),
                _ => refuse!("DLX cannot express this problem's general clauses; use dimacs or opb"),
            },
            Constraint::Sum(_) | Constraint::Between(_) => {
                refuse!("DLX cannot express a number of pieces or copies that fills no set of lines; use opb")
            }
            Constraint::Odd(_) | Constraint::Even(_) if !problem.has_graph() => {
                refuse!("DLX cannot express a parity; use dimacs or opb")
            }
            Constraint::Cases(_) => {
                refuse!("DLX cannot express a count within a set of values; use dimacs or opb")
            }
            Constraint::Acyclic(_) => refuse!("DLX cannot express that there is no cycle; use dimacs or opb"),
            _ => refuse!("DLX cannot express connectivity; use dimacs or opb"),
        }
    }
    let items = (0u32..).zip(primary.iter().chain(&secondary));
    let items_of = Lists::grouped(
        problem.len(),
        items.flat_map(|(item, choices)| choices.iter().map(move |&c| (c, item))),
    );
    let options =
        || items_of.iter().zip(&is_forbidden).filter(|&(_, &forbidden)| !forbidden).map(|(items, _)| items);
    let is_primary = |item: u32| (item as usize) < primary.len();
    if primary.is_empty() || !options().all(|items| items.first().copied().is_some_and(is_primary)) {
        refuse!(
            "DLX drops an option that has no primary item, so it cannot express a free number of pieces; use opb"
        );
    }

    // Names have at most eight characters, hence hexadecimal.
    let name = |item: u32| format!("{}{item:x}", if is_primary(item) { 'p' } else { 's' });
    let all = 0..(primary.len() + secondary.len()) as u32;
    let bar = |item: u32| if item as usize == primary.len() { "| " } else { "" };
    let mut write = || {
        for comment in comments {
            writeln!(out, "| boardsat {comment}")?;
        }
        writeln!(out, "{}", all.clone().map(|item| format!("{}{}", bar(item), name(item))).format(" "))?;
        for items in options() {
            writeln!(out, "{}", items.iter().map(|&item| name(item)).format(" "))?;
        }
        Ok(())
    };
    write().map_err(Error::output)
}
