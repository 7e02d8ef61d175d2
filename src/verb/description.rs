//! An instance as JSON, for a program that writes a formula of its own. Literals are numbers, as in DIMACS.

use std::io::Write;

use itertools::Itertools;
use serde_json::{Value, json};

use super::document::{Document, Entry, VERSION};
use super::instance::Instance;
use super::naming::Legend;
use crate::base::{Error, Result, limits};
use crate::cnf::{Cnf, Formula, Network};
use crate::engine::Job;
use crate::problem::{Bonds, Case, Choice, Constraint, Likeness, Lit, Problem, Symmetry, made};

/// The document must leave connectivity out.
pub fn write<I: Instance>(
    legend: &Legend<I>,
    job: Job,
    document: &Document,
    out: &mut dyn Write,
) -> Result<()> {
    let problem = job.problem;
    let (mut cnf, networks) = document.cnf_and_networks()?;
    // With a variable that always holds, a reader needs no case for constants.
    let always = made(cnf.variables);
    if !networks.is_empty() {
        cnf.push([always]);
    }
    let choices = problem.choices().map(|variable| json!(Entry::of(variable, legend)));
    let constraints = problem.constraints.iter().map(constraint).chain(hidden_clauses(problem));

    let mut fields = legend.instance.board_json();
    fields.extend(
        [
            ("format", json!(VERSION)),
            ("about", json!(legend.instance.describe())),
            ("choices", choices.collect()),
            ("defining", json!(problem.defining().end)),
            ("constraints", constraints.collect()),
            ("symmetries", symmetries(job)?),
            ("graphs", networks.iter().map(|network| graph(network, always)).collect()),
            ("variables", json!(cnf.variables)),
        ]
        .map(|(key, value)| (key.to_owned(), value)),
    );
    write_object(&fields, &cnf, out).map_err(Error::output)
}

/// The clauses are by far the largest part, and so are never held as JSON.
fn write_object(
    fields: &serde_json::Map<String, Value>,
    cnf: &Cnf,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    writeln!(out, "{{")?;
    for (key, value) in fields {
        writeln!(out, "{}: {value},", json!(key))?;
    }
    let clauses = cnf.clauses.iter().map(|clause| lits(clause.iter().copied()));
    writeln!(out, "\"clauses\": [{}]\n}}", clauses.format(","))
}

fn lits(lits: impl Iterator<Item = Lit>) -> Value {
    lits.map(Lit::to_ipasir).collect()
}

fn choices(choices: &[Choice]) -> Value {
    lits(choices.iter().copied().map(made))
}

fn link(ends: impl Into<Value>, on: Lit) -> Value {
    json!({ "ends": ends.into(), "on": on.to_ipasir() })
}

fn constraint(constraint: &Constraint) -> Value {
    let on_choices = |kind| json!({ "kind": kind, "literals": choices(&constraint.choices()) });
    let on_bonds = |kind, graph: &Bonds| {
        let links = graph.bonds.iter().map(|bond| link(bond.ends, bond.on)).collect_vec();
        json!({ "kind": kind, "vertices": graph.vertices, "links": links })
    };
    match constraint {
        Constraint::Clause(clause) => json!({ "kind": "any-of", "literals": lits(clause.iter().copied()) }),
        Constraint::AtMostOne(_) => on_choices("at-most-one"),
        Constraint::ExactlyOne(_) => on_choices("exactly-one"),
        Constraint::Odd(_) => on_choices("odd"),
        Constraint::Even(_) => on_choices("even"),
        Constraint::Sum(_) | Constraint::Between(_) => {
            let (terms, totals) = constraint.sum().expect("it is a sum");
            let weights = terms.iter().map(|term| term.1).collect_vec();
            let literals = choices(&constraint.choices());
            json!({ "kind": "sum", "literals": literals, "weights": weights, "least": totals.start(), "most": totals.end() })
        }
        Constraint::Connected(region) => {
            json!({ "kind": "connected", "literals": choices(&region.members), "pairs": region.pairs })
        }
        Constraint::Cases(cases) => json!({ "kind": "cases", "cases": cases.iter().map(case).collect_vec() }),
        Constraint::Spanning(graph) => on_bonds("spanning", graph),
        Constraint::Acyclic(graph) => on_bonds("acyclic", graph),
        Constraint::Cycle(cycle) => {
            let links = cycle.edges.iter().map(|edge| link(edge.ends, made(edge.choice))).collect_vec();
            json!({ "kind": "cycle", "required": cycle.required, "links": links })
        }
        Constraint::Components(rules) => {
            let mut json = on_bonds("components", &rules.graph);
            json["number"] = json!([rules.number.start(), rules.number.end()]);
            json["sizes"] = json!([rules.sizes.start(), rules.sizes.end()]);
            json["together"] = json!(rules.together);
            json["apart"] = json!(rules.apart);
            json["equal"] = json!(rules.likeness != Likeness::Nothing);
            if let Likeness::Shape(forms) = &rules.likeness {
                json["places"] = json!(forms.places);
            }
            json
        }
    }
}

fn case(case: &Case) -> Value {
    let (counted, weights): (Vec<Choice>, Vec<u32>) = case.terms.iter().copied().unzip();
    let all = lits(case.lits.iter().copied());
    json!({ "all": all, "literals": choices(&counted), "weights": weights, "totals": case.totals.ranges() })
}

/// Their own variables follow the choices, as they do in an export.
fn hidden_clauses(problem: &Problem) -> Vec<Value> {
    let Some(hidden) = &problem.hidden else { return Vec::new() };
    let own = (0..hidden.variables).map(|variable| made(problem.len() as u32 + variable)).collect_vec();
    hidden
        .clauses
        .iter()
        .map(|clause| constraint(&Constraint::Clause(clause.spelt(&own).collect())))
        .collect()
}

/// For each element of the group of classes, the image of each defining choice.
fn symmetries(job: Job) -> Result<Value> {
    let Some(group) = job.symmetry.and_then(Symmetry::checked) else { return Ok(json!([])) };
    limits::SYMMETRY_BREAKING.check((group.order() - 1) * job.problem.defining().len())?;
    let images = |element| lits(job.problem.defining().map(|choice| made(group.image(element, choice))));
    Ok((0..group.order()).map(images).collect())
}

fn graph(network: &Network, always: Lit) -> Value {
    let plain = |&lit: &Lit| match lit {
        Formula::TRUE => always,
        Formula::FALSE => !always,
        lit => lit,
    };
    json!({
        "present": lits(network.present.iter().map(plain)),
        "root": lits(network.root.iter().map(plain)),
        "links": network.links.iter().map(|each| link(each.ends, plain(&each.on))).collect_vec(),
        "is_cycle": network.is_cycle,
    })
}
