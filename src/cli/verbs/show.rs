//! Showing a solution in the form that the options and the output call for.

use serde_json::{Map, Value, json};

use crate::cli::Verdict;
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::draw::{svg, terminal};
use crate::error::Result;
use crate::puzzle::Solution;
use crate::question::{Outcome, Question};

pub fn json(solution: &Solution, number: Option<i64>) -> Value {
    let mut json = json!({ "status": "found", "grid": solution.grid() });
    if !solution.tiles().is_empty() {
        json["tiles"] = json!(solution.tiles());
    }
    if let Some((start, step)) = solution.start_and_step() {
        (json["start"], json["step"]) = (json!(start), json!(step));
    }
    number.into_iter().for_each(|number| json["number"] = json!(number));
    json
}

pub fn text(session: &Session, solution: &Solution) -> String {
    if session.wants_colour() { terminal::draw(solution) } else { solution.to_string() }
}

/// `extra` joins the JSON. With no solution, a picture file is left as it was.
pub fn outcome(
    session: &Session,
    mut out: Output,
    question: &Question,
    outcome: &Outcome,
    extra: Map<String, Value>,
) -> Result<Verdict> {
    let (mut json, verdict) = match outcome {
        Outcome::Found(solution) => (self::json(solution, question.number()), Verdict::Answered),
        Outcome::Impossible(reason) => (json!({ "status": "none", "reason": reason }), Verdict::NoSolution),
    };
    extra.into_iter().for_each(|(key, value)| json[key] = value);
    match outcome {
        _ if session.flag("json") => out.line(json)?,
        Outcome::Found(solution) if session.wants_svg() => {
            out.write(svg::solution(solution, &[], &question.describe(), question.model.text("title")))?;
        }
        Outcome::Found(solution) => out.write(text(session, solution))?,
        Outcome::Impossible(reason) => {
            if session.wants_svg() {
                out = Output::open(None)?;
            }
            out.line(format!("no solution: {reason}"))?;
        }
    }
    out.finish().map(|()| verdict)
}
