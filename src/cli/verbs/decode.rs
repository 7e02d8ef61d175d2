//! `boardsat decode`.

use std::path::PathBuf;

use boardsat::{Exported, Report, Result, text};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::looks::Looks;
use crate::cli::options::{Running, TO_PICTURE, Writing};
use crate::cli::session::Session;
use crate::cli::show;
use crate::cli::status::Status;
use crate::cli::stream::Stream;

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  kissat q.cnf | boardsat decode q.cnf
  minisat q.cnf answer; boardsat decode q.cnf answer -o q.svg
  picosat --all q.cnf | boardsat decode q.cnf")]
pub struct Options {
    /// The DIMACS, iCNF, OPB or WCNF that `export` wrote, compressed or not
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
        let Report { question, answer, .. } = exported.decode_all(answer, name, &session.settings)?;
        session.look.check(question.spec())?;
        let about = text::one_line(&question.describe());
        match answer {
            Ok(solutions) if solutions.len() > 1 => {
                let (number, mut stream) = (solutions.len(), Stream::new(&session, out));
                for solution in solutions {
                    stream.add(&question, solution)?;
                }
                stream.finish(&question)?;
                console.say(&format!("decoded {number} {about}"));
                Ok(Status::Answered)
            }
            answer => {
                let only = answer.as_ref().map(|solutions| &solutions[0]);
                let status = show::outcome(&session, out, &question, only, Default::default())?;
                console.say(&format!("decoded an answer for {about}"));
                Ok(status)
            }
        }
    }
}
