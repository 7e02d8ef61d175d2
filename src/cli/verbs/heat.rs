//! `boardsat heat`.

use std::fmt::Display;

use boardsat::{BigUint, CnfQuestion, Result, Spec, draw};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::looks::Print;
use crate::cli::method::{Counting, Solving};
use crate::cli::options::{Running, TO_PICTURE, Writing};
use crate::cli::output::Output;
use crate::cli::puzzle::ToSolve;
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::cli::subject::Stated;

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
        let mut session =
            Session::start(console, &self.writing, &self.running)?.drawing(&self.print.into())?;
        match self.puzzle.stated(&mut session)? {
            Stated::Puzzle(spec) => self.of_puzzle(&spec, &session)?,
            Stated::Formula(formula) => self.of_formula(&formula, &session)?,
        }
        Ok(Status::Answered)
    }

    fn of_puzzle(&self, spec: &Spec, session: &Session) -> Result<()> {
        let question = spec.question()?;
        let settings = self.solving.settings(&Counting::default(), &[], spec, session)?;
        let out = session.output(true)?;
        let report = question.ask(&settings).heat()?;
        session.console.settle();
        let heat = &report.answer;
        if session.wants_picture() {
            session.draw(out, &draw::heat(heat, &report.question, &session.look.about(&report.question)))?;
        } else {
            write(
                "cells",
                heat.lines().map(|(cells, count)| (cells.join(","), count)),
                heat.total(),
                out,
                session,
            )?;
        }
        session.summarise(&format!("tallied the {}", heat.total()), &report);
        Ok(())
    }

    fn of_formula(&self, formula: &CnfQuestion, session: &Session) -> Result<()> {
        let settings = self.solving.settings(&Counting::default(), &[], formula, session)?;
        let out = session.output(false)?;
        let report = formula.ask(&settings).heat()?;
        session.console.settle();
        let (total, counts) = &report.answer;
        write("var", counts.iter().map(|(variable, count)| (variable, count)), total, out, session)?;
        session.summarise(&format!("tallied the {total}"), &report);
        Ok(())
    }
}

/// In JSON, `key` has what each count is of.
fn write<'a>(
    key: &str,
    lines: impl Iterator<Item = (impl Display + Serialize, &'a BigUint)>,
    total: &BigUint,
    mut out: Output,
    session: &Session,
) -> Result<()> {
    let total = total.to_string();
    for (spot, count) in lines {
        match session.wants_json {
            true => out.write(format_args!(
                "{}\n",
                json!({ key: spot, "count": count.to_string(), "total": total })
            ))?,
            false => out.write(format_args!("{spot} {count}\n"))?,
        }
    }
    out.finish()
}
