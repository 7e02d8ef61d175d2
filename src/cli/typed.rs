//! The arguments of the verbs that are given a solution, and what those make of it.

use std::path::Path;

use boardsat::{Report, Result, Settings, Solution, Verdict};
use clap::Args;

use super::output::Output;
use super::puzzle::ToCheck;
use super::session::Session;
use super::status::refuse;

#[derive(Args)]
pub struct Typed {
    /// A grid, arrays, FEN, a permutation, a list of cells, coordinates or atoms, or a word in L, R, U, D; - for standard input
    #[arg(long, value_name = "FILE")]
    solution: String,
    #[command(flatten)]
    puzzle: ToCheck,
}

impl Typed {
    /// The verdict, the settings that it was reached under, and the output, which is opened before the work.
    pub fn judge(&self, session: &Session, can_draw: bool) -> Result<(Report<Verdict>, Settings, Output)> {
        let source = &self.solution;
        if source == "-" && self.puzzle.reads_stdin() {
            refuse!("the puzzle and the solution cannot both come from standard input");
        }
        let question = self.puzzle.spec(session)?.question()?;
        let (settings, out) = (question.spec().complete(&session.settings)?, session.output(can_draw)?);
        let is_inline = !Path::new(source).exists() && Solution::is_word(source);
        let typed = if is_inline { source.clone() } else { session.read(source)? };
        Ok((question.ask(&settings).verify(source, &typed)?, settings, out))
    }
}
