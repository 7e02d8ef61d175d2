//! `boardsat recurrence`.

use std::path::PathBuf;
use std::time::Instant;

use boardsat::{BigInt, Error, Recurrence, Result, text};
use clap::Args;
use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::console::Console;
use crate::cli::method::{Counting, Solving};
use crate::cli::options::{Running, Writing};
use crate::cli::partial::Partial;
use crate::cli::puzzle::ToSolve;
use crate::cli::resuming;
use crate::cli::session::Session;
use crate::cli::status::Status;

const ADVICE: &str = "try a longer range: one of order d takes 2d + 10 terms, if there is one at all";

#[derive(Args)]
#[command(mut_arg("board", |board| board.help("A range of boards in equal steps, such as 4x1..40 or 3x2..200:2")))]
#[command(after_help = "Examples:
  boardsat recurrence tile 4x1..40 --tiles domino
  boardsat recurrence tour 3x2..200:2 --json
  boardsat recurrence place 1..30 --number 3")]
pub struct Options {
    #[command(flatten)]
    puzzle: ToSolve,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    running: Running,
    /// Keep finished counts in this file, and resume from it; `count` of the same range can share it
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    journal: Option<PathBuf>,
    #[command(flatten)]
    writing: Writing,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let session = Session::start(console, &self.writing, &self.running)?;
        resuming::will_write(self.journal.as_deref(), &session)?;
        let spec = self.puzzle.spec(&session)?;
        let settings = self.solving.settings(&Counting::default(), &[], &spec, &session)?;
        let mut out = session.output(false)?.held();
        // Bad input should be refused before a journal is started for it.
        spec.questions().next().transpose()?;
        let journal = match self.journal.as_ref().filter(|_| spec.is_range()) {
            Some(path) => Some(resuming::open(path, None, &spec, &settings, console)?),
            None => {
                resuming::suggest_journal(console);
                None
            }
        };

        let partial = Partial::of_unseen_lines(&session)?;
        let started = Instant::now();
        let (mut terms, mut last, mut are_all_zero) = (0, None, true);
        let recurrence = spec.recurrence_keeping(journal.as_deref(), &settings, |report| {
            terms += 1;
            last = Some(report.clone());
            are_all_zero &= report.answer.total() == 0u8.into();
            console.settle();
            let size = report.question.size().map(|size| size.to_string());
            partial.add(&format!("{}\n", report.answer.printed(size).join("\n")))
        });
        let synced = journal.map_or(Ok(()), |journal| journal.sync());
        let recurrence = recurrence?;
        synced?;
        let terms = text::plural(terms, "term");
        let (Some(recurrence), Some(mut last)) = (recurrence, last) else {
            let zeros = if are_all_zero { ", which are all 0" } else { "" };
            return Err(Error::Undecided(format!(
                "no linear recurrence is confirmed by the {terms}{zeros}; {ADVICE}"
            )));
        };
        match session.wants_json {
            true => out.line(as_json(&recurrence))?,
            false => out.write(&recurrence)?,
        }
        out.finish()?;
        if recurrence.confirmed < Recurrence::CONVINCING {
            let spare = text::plural(recurrence.confirmed, "spare term");
            return Err(Error::Undecided(format!(
                "the recurrence has only {spare}, where {} are asked for; {ADVICE}",
                Recurrence::CONVINCING
            )));
        }
        partial.end();
        last.elapsed = started.elapsed();
        session.summarise(&format!("fitted a recurrence to {terms}, up to the"), &last);
        Ok(Status::Answered)
    }
}

fn as_json(recurrence: &Recurrence) -> Value {
    json!({
        "status": "fitted",
        "order": recurrence.coefficients.len(),
        "coefficients": recurrence.coefficients.iter().map(BigInt::to_string).collect_vec(),
        "from": recurrence.from,
        "step": recurrence.step,
        "confirmed": recurrence.confirmed,
        "generating_function": recurrence.generating_function(),
    })
}
