//! `boardsat list`.

use boardsat::{Inquiry, Result};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::looks::Looks;
use crate::cli::method::{Counting, Solving};
use crate::cli::options::{Running, TO_PICTURE, Writing};
use crate::cli::puzzle::ToSolve;
use crate::cli::session::Session;
use crate::cli::status::Status;
use crate::cli::stream::Form;
use crate::cli::subject::{Source, Stated};

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat list quarter 6 --distinct -o sheet.svg
  boardsat list quarter 6 --format path
  boardsat list place 8 --limit 3 --json
  boardsat list formula.cnf")]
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
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    looks: Looks,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut session = Session::start(console, &self.writing, &self.running)?.drawing(&self.looks)?;
        match self.puzzle.stated(&mut session)? {
            Stated::Puzzle(spec) => self.answer(&spec, &session),
            Stated::Formula(formula) => self.answer(&formula, &session),
        }
    }

    fn answer(&self, source: &impl Source, session: &Session) -> Result<Status> {
        let question = source.question()?;
        let settings = self.solving.settings(&Counting::default(), &[], source, session)?;
        let (inquiry, mut stream) = self.form.open(Inquiry::new(&question, &settings), session)?;
        let report = inquiry
            .list(self.limit.unwrap_or(u64::MAX), |settled, solution| stream.add(settled, solution))?;
        stream.finish(&report.question)?;
        session.summarise(&format!("listed {}", report.answer), &report);
        Ok(Status::Answered)
    }
}
