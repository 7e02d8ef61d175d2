//! Showing a solution in the form that the options and the output call for.

use boardsat::draw::{self, Look, Picture};
use boardsat::{Reason, Result, Verdict};
use serde_json::{Map, Value, json};

use super::output::Output;
use super::session::Session;
use super::status::Status;
use super::subject::Subject;

/// Where the words of an answer go. That is standard output if the output is for a picture, which it then gets.
/// With nothing to draw, its file is left as it was.
pub fn beside_picture(
    session: &Session,
    out: Output,
    picture: impl FnOnce() -> Option<Picture>,
) -> Result<Output> {
    if !session.wants_picture() {
        return Ok(out);
    }
    if let Some(picture) = picture() {
        session.draw(out, &picture)?;
    }
    Output::open(None)
}

/// `extra` joins the JSON.
pub fn outcome<Q: Subject>(
    session: &Session,
    out: Output,
    question: &Q,
    answer: std::result::Result<&Q::Solution, &Reason>,
    extra: Map<String, Value>,
) -> Result<Status> {
    let mut out = beside_picture(session, out, || {
        let look = session.look.about(question.on_board()?);
        match answer {
            Ok(solution) => Some(draw::solution(Q::figure(solution)?, None, &look)),
            Err(Reason::Colouring(colouring)) => Some(draw::colouring(colouring, &look)),
            Err(_) => None,
        }
    })?;
    match answer {
        _ if session.wants_json => {
            let mut json = match answer {
                Ok(solution) => question.as_json(solution),
                Err(reason) => json!({ "status": "none", "reason": reason.to_string() }),
            };
            for (key, value) in extra {
                json[key] = value;
            }
            out.line(json)?;
        }
        Ok(_) if session.wants_picture() => {}
        Ok(solution) => out.write(Q::as_text(solution, session.wants_colour()))?,
        Err(reason) => out.line(format!("no solution: {reason}"))?,
    }
    out.finish()?;
    Ok(if answer.is_ok() { Status::Answered } else { Status::NoSolution })
}

/// Says whether a figure is a solution. A picture file gets the figure, with the cells at fault ringed.
pub fn verdict(
    session: &Session,
    out: Output,
    Verdict { figure, fault, cells, .. }: &Verdict,
    look: &Look,
) -> Result<Status> {
    let mut out = beside_picture(session, out, || Some(draw::solution(figure, fault.as_ref(), look)))?;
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
