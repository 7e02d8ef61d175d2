//! `boardsat verify`.

use boardsat::{Report, Result};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::looks::Looks;
use crate::cli::options::{Running, TO_PICTURE, Writing};
use crate::cli::session::Session;
use crate::cli::show;
use crate::cli::status::Status;
use crate::cli::subject::Subject;
use crate::cli::typed::Typed;

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat solve place 8 | boardsat verify place 8 --solution -
  boardsat verify tour 8 --solution numbers.txt -o tour.svg
  boardsat verify quarter 6 --solution DLLLLDDR")]
pub struct Options {
    #[command(flatten)]
    typed: Typed,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    looks: Looks,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let session = Session::start(console, &self.writing, &self.running)?.drawing(&self.looks)?;
        let (Report { question, answer, .. }, _, out) = self.typed.judge(&session, true)?;
        let status = show::verdict(&session, out, &answer, &session.look.about(&question))?;
        console.say(&format!("checked against the {}", question.about()));
        Ok(status)
    }
}
