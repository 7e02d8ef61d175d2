//! `boardsat verify`.

use std::path::Path;

use boardsat::{Report, Result, Solution, Verdict};
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::options::{Running, TO_PICTURE, Writing};
use crate::cli::output::Output;
use crate::cli::puzzle::ToCheck;
use crate::cli::session::{self, Session};
use crate::cli::show;
use crate::cli::status::{Status, refuse};

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat solve place 8 | boardsat verify place 8 --solution -
  boardsat verify tour 8 --solution numbers.txt -o tour.svg
  boardsat verify quarter 6 --solution DLLLLDDR")]
pub struct Options {
    /// A grid, JSON, FEN, a permutation, a list of cells or moves, or a word in L, R, U, D; - for standard input
    #[arg(long, value_name = "FILE")]
    solution: String,
    #[command(flatten)]
    puzzle: ToCheck,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    writing: Writing,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let (session, source) = (Session::start(console, &self.writing, &self.running)?, &self.solution);
        if source == "-" && self.puzzle.reads_stdin() {
            refuse!("the puzzle and the solution cannot both come from standard input");
        }
        let question = self.puzzle.spec(&session)?.question()?;
        let (settings, mut out) = (question.spec().complete(&session.settings)?, session.output(true)?);
        let is_inline = !Path::new(source).exists() && Solution::is_word(source);
        let typed = if is_inline { source.clone() } else { session.read(source)? };
        let Report { question, answer: Verdict { figure, fault, cells, .. }, .. } =
            question.ask(&settings).verify(source, &typed)?;

        if session.wants_svg() {
            out.write(show::as_svg(&question, &figure, fault.as_ref()))?;
            out.finish()?;
            out = Output::open(None)?;
        }
        out.line(match (&fault, session.wants_json) {
            (None, false) => "valid".to_owned(),
            (None, true) => json!({ "status": "valid" }).to_string(),
            (Some(fault), false) => format!("not a solution: {fault}"),
            (Some(fault), true) => {
                json!({ "status": "invalid", "reason": fault.to_string(), "cells": cells }).to_string()
            }
        })?;
        out.finish()?;
        console.say(&format!("checked against the {}", session::describe(&question)));
        Ok(if fault.is_none() { Status::Answered } else { Status::NoSolution })
    }
}
