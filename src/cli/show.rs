//! Showing a solution in the form that the options and the output call for.

use boardsat::{Fault, Question, Reason, Result, Solution, Verdict, draw};
use serde_json::{Map, Value, json};

use super::output::Output;
use super::session::Session;
use super::status::Status;

pub fn as_text(session: &Session, solution: &Solution) -> String {
    if session.wants_colour() { draw::terminal(solution) } else { solution.to_string() }
}

pub fn as_svg(question: &Question, solution: &Solution, fault: Option<&Fault>) -> String {
    draw::svg(solution, fault, &question.describe(), question.spec().title())
}

/// `extra` joins the JSON. With no solution, a picture file is left as it was.
pub fn outcome(
    session: &Session,
    mut out: Output,
    question: &Question,
    answer: std::result::Result<&Solution, &Reason>,
    extra: Map<String, Value>,
) -> Result<Status> {
    match answer {
        _ if session.wants_json => {
            let mut json = match answer {
                Ok(solution) => question.json(solution),
                Err(reason) => json!({ "status": "none", "reason": reason.to_string() }),
            };
            for (key, value) in extra {
                json[key] = value;
            }
            out.line(json)?;
        }
        Ok(solution) if session.wants_svg() => out.write(as_svg(question, solution, None))?,
        Ok(solution) => out.write(as_text(session, solution))?,
        Err(reason) => {
            if session.wants_svg() {
                out = Output::open(None)?;
            }
            out.line(format!("no solution: {reason}"))?;
        }
    }
    out.finish()?;
    Ok(if answer.is_ok() { Status::Answered } else { Status::NoSolution })
}

/// Says whether a figure is a solution. A picture file gets the figure, with the cells at fault ringed.
pub fn verdict(
    session: &Session,
    mut out: Output,
    Verdict { figure, fault, cells, .. }: &Verdict,
    description: &str,
    title: Option<&str>,
) -> Result<Status> {
    if session.wants_svg() {
        out.write(draw::svg(figure, fault.as_ref(), description, title))?;
        out.finish()?;
        out = Output::open(None)?;
    }
    out.line(match (fault, session.wants_json) {
        (None, false) => "valid".to_owned(),
        (None, true) => json!({ "status": "valid" }).to_string(),
        (Some(fault), false) => format!("not a solution: {fault}"),
        (Some(fault), true) => {
            json!({ "status": "invalid", "reason": fault.to_string(), "cells": cells }).to_string()
        }
    })?;
    out.finish()?;
    Ok(if fault.is_none() { Status::Answered } else { Status::NoSolution })
}
