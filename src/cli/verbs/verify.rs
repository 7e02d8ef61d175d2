//! `boardsat verify`.

use std::path::Path;

use clap::Arg;
use itertools::Itertools;
use serde_json::json;

use super::Verb;
use crate::cli::options::{self, value};
use crate::cli::output::Output;
use crate::cli::session::{self, Session};
use crate::cli::{Verdict, command};
use crate::draw::svg;
use crate::error::{Result, refuse};
use crate::limits;
use crate::puzzle::dissection::word;
use crate::run::Run;

pub const VERB: Verb = Verb {
    name: "verify",
    about: "Check a solution, and name the cells at fault",
    examples: &[
        "boardsat solve place 8 | boardsat verify place 8 --solution -",
        "boardsat verify tour 8 --solution numbers.txt -o tour.svg",
        "boardsat verify quarter 6 --solution DLLLLDDR",
    ],
    arguments,
    run,
};

fn arguments() -> Vec<Arg> {
    let solution =
        value("solution", "FILE", "A grid, JSON, FEN, a permutation, a list of cells or moves, or a word in L, R, U, D; - for standard input")
            .required(true);
    [
        vec![solution],
        command::puzzle_arguments(&["by", "engine", "encoding"]),
        options::running(),
        options::output(options::TO_PICTURE),
    ]
    .concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let source = session.word("solution").unwrap_or_default();
    if source == "-" && session.word("board") == Some("-") {
        refuse!("the board and the solution cannot both come from standard input");
    }
    let (question, settings) = session.question()?;
    let mut out = session.output(true)?;
    let is_inline = !Path::new(source).exists() && word::find(source).is_some();
    let typed = if is_inline { source.to_owned() } else { session.read(source, &limits::FILE_BYTES)? };
    let (question, mut notes) = (question.settled(&Run::new(&settings))?, Vec::new());
    let (solution, fault) = question.judge(&typed, &mut notes).map_err(|error| error.within(source))?;
    notes.iter().for_each(|note| session.console.note(note));

    let cells = fault.as_ref().map_or(&[][..], |fault| &fault.cells);
    if session.wants_svg() {
        out.write(svg::solution(&solution, cells, &question.describe(), question.model.text("title")))?;
        std::mem::replace(&mut out, Output::open(None)?).finish()?;
    }
    let names = cells.iter().map(|&cell| solution.board.frame.name(cell)).collect_vec();
    out.line(match (&fault, session.flag("json")) {
        (None, false) => "valid".to_owned(),
        (None, true) => json!({ "status": "valid" }).to_string(),
        (Some(fault), false) => format!("not a solution: {fault}"),
        (Some(fault), true) => {
            json!({ "status": "invalid", "reason": fault.to_string(), "cells": names }).to_string()
        }
    })?;
    out.finish()?;
    session.console.say(&format!("checked against the {}", session::describe(&question)));
    Ok(if fault.is_none() { Verdict::Answered } else { Verdict::NoSolution })
}
