//! `boardsat sample`.

use boardsat::{Inquiry, Result};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::looks::Looks;
use crate::cli::method::{Counting, Solving};
use crate::cli::options::{Running, TO_PICTURE, Writing};
use crate::cli::puzzle::ToSolve;
use crate::cli::session::Session;
use crate::cli::show;
use crate::cli::status::Status;
use crate::cli::stream::Form;
use crate::cli::subject::{Source, Stated};

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.help("Fix the samples [default: a random one, which the summary gives]")))]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat sample tour 6x7
  boardsat sample tile 16 --tiles domino --limit 6 --seed 1 -o sheet.svg
  boardsat sample tile aztec.txt --tiles domino --colour-by orientation -o arctic.png
  boardsat sample place 13 --torus --up-to affine --limit 100 --json")]
pub struct Options {
    #[command(flatten)]
    puzzle: ToSolve,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    writing: Writing,
    /// How many to draw; one may come more than once
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Output")]
    limit: u64,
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
        let mut settings = self.solving.settings(&Counting::default(), &[], source, session)?;
        settings.seed = self.running.seed.unwrap_or_else(|| fastrand::u64(..));
        let (inquiry, mut stream) = self.form.open(Inquiry::new(&question, &settings), session)?;
        let (is_alone, mut alone) = (self.limit == 1 && session.wants_picture(), None);
        let report = inquiry.sample(self.limit, |settled, solution| {
            if is_alone {
                alone = Some(solution);
                return Ok(());
            }
            stream.add(settled, solution)
        })?;
        session.console.settle();
        if let Err(reason) = &report.answer {
            let status =
                show::outcome(session, stream.out, &report.question, Err(reason), Default::default())?;
            session.summarise("found no", &report);
            return Ok(status);
        }
        // A single sample is drawn in full, and not as a sheet of one.
        if let Some(solution) = &alone {
            show::outcome(session, stream.out, &report.question, Ok(solution), Default::default())?;
        } else {
            stream.finish(&report.question)?;
        }
        session.summarise(&format!("sampled {} with --seed {} from the", self.limit, settings.seed), &report);
        Ok(Status::Answered)
    }
}
