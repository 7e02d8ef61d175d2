//! `boardsat heat`.

use boardsat::{Result, draw};
use clap::Args;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::looks::Print;
use crate::cli::method::{Counting, Solving};
use crate::cli::options::{Running, TO_PICTURE, Writing};
use crate::cli::puzzle::ToSolve;
use crate::cli::session::Session;
use crate::cli::status::Status;

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat heat place 8
  boardsat heat tour 6x7 -o moves.svg
  boardsat heat tile 12 --tiles domino --json")]
pub struct Options {
    #[command(flatten)]
    puzzle: ToSolve,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    print: Print,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let session = Session::start(console, &self.writing, &self.running)?.drawing(&self.print.into())?;
        let question = self.puzzle.spec(&session)?.question()?;
        let settings = self.solving.settings(&Counting::default(), &[], question.spec(), &session)?;
        let mut out = session.output(true)?;
        let report = question.ask(&settings).heat()?;
        console.settle();
        let (heat, total) = (&report.answer, report.answer.total().to_string());
        if session.wants_picture() {
            session.draw(out, &draw::heat(heat, &report.question, &session.look.about(&report.question)))?;
        } else {
            for (cells, count) in heat.lines() {
                let (cells, count) = (cells.join(","), count.to_string());
                match session.wants_json {
                    true => out.write(format_args!(
                        "{}\n",
                        json!({ "cells": cells, "count": count, "total": total })
                    ))?,
                    false => out.write(format_args!("{cells} {count}\n"))?,
                }
            }
            out.finish()?;
        }
        session.summarise(&format!("tallied the {total}"), &report);
        Ok(Status::Answered)
    }
}
