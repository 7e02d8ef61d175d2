//! `boardsat decode`.

use std::path::PathBuf;

use boardsat::{Exported, Result, text};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::looks::Looks;
use crate::cli::options::{Running, TO_PICTURE, Writing};
use crate::cli::session::Session;
use crate::cli::show;
use crate::cli::status::Status;

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  kissat q.cnf | boardsat decode q.cnf
  minisat q.cnf answer; boardsat decode q.cnf answer -o q.svg")]
pub struct Options {
    /// The DIMACS or iCNF that `export` wrote, compressed or not
    #[arg(value_name = "FILE.cnf")]
    formula: PathBuf,
    /// What the solver printed [default: standard input]
    answer: Option<String>,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    looks: Looks,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let session = Session::start(console, &self.writing, &Running::default())?.drawing(&self.looks)?;
        let source = self.answer.as_deref().unwrap_or("-");
        session.ledger.reads(&self.formula)?;
        session.will_read(source)?;
        let (exported, out) = (Exported::open(&self.formula)?, session.output(true)?);
        let (answer, name) = session.open(source)?;
        let report = exported.decode(answer, name, &session.settings)?;
        session.look.check(report.question.spec())?;
        let status =
            show::outcome(&session, out, &report.question, report.answer.as_ref(), Default::default())?;
        console.say(&format!("decoded an answer for {}", text::one_line(&report.question.describe())));
        Ok(status)
    }
}
