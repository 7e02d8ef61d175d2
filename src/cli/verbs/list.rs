//! `boardsat list`.

use std::time::{Duration, Instant};

use boardsat::draw::Sheet;
use boardsat::{Error, Result, text};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::method::{Counting, Solving};
use crate::cli::options::{Running, TO_PICTURE, Writing};
use crate::cli::puzzle::ToSolve;
use crate::cli::session::Session;
use crate::cli::show;
use crate::cli::status::Status;

/// Solutions that come faster than this are written in batches.
const BETWEEN_FLUSHES: Duration = Duration::from_millis(1);

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat list quarter 6 --distinct -o sheet.svg
  boardsat list quarter 6 --format path
  boardsat list place 8 --limit 3 --json")]
pub struct Options {
    #[command(flatten)]
    puzzle: ToSolve,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    writing: Writing,
    /// Stop after this many
    #[arg(long, value_name = "N", help_heading = "Output")]
    limit: Option<u64>,
    /// grid, or for quarter path: a word in L, R, U, D from the top right corner to the centre
    #[arg(long, help_heading = "Output")]
    format: Option<String>,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let session = Session::start(console, &self.writing, &self.running)?;
        let question = self.puzzle.spec(&session)?.question()?;
        let settings = self.solving.settings(&Counting::default(), &[], question.spec(), &session)?;
        let as_words = text::choose(
            "format",
            self.format.as_deref().unwrap_or("grid"),
            &[("grid", false), ("path", true)],
        )?;
        let inquiry = if as_words { question.ask(&settings).spelling()? } else { question.ask(&settings) };

        let (mut out, mut sheet, mut flushed) =
            (session.output(!as_words)?, Sheet::default(), None::<Instant>);
        let report = inquiry.list(self.limit.unwrap_or(u64::MAX), |settled, solution| {
            if session.wants_json {
                out.write(format_args!("{}\n", settled.json(&solution)))?;
            } else if let Some(word) = solution.word() {
                out.write(format_args!("{word}\n"))?;
            } else if session.wants_svg() {
                sheet.add(solution)?;
            } else {
                let gap = if flushed.is_some() { "\n" } else { "" };
                out.write(format_args!("{gap}{}", show::as_text(&session, &solution)))?;
            }
            if flushed.is_none_or(|flushed| flushed.elapsed() > BETWEEN_FLUSHES) {
                out.stream().flush().map_err(Error::output)?;
                flushed = Some(Instant::now());
            }
            Ok(())
        })?;
        if session.wants_svg() {
            out.write(sheet.svg(&report.question))?;
        }
        out.finish()?;
        session.summarise(&format!("listed {}", report.answer), &report);
        Ok(Status::Answered)
    }
}
