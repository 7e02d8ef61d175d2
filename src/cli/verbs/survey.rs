//! `boardsat survey`.

use boardsat::draw::HeatMap;
use boardsat::{Result, text};
use clap::{Args, value_parser};
use serde_json::json;

use crate::cli::console::Console;
use crate::cli::counts::{self, Label};
use crate::cli::method::{Counting, Solving};
use crate::cli::options::{Running, Writing};
use crate::cli::partial::Partial;
use crate::cli::puzzle::ToSolve;
use crate::cli::session::Session;
use crate::cli::status::Status;

#[derive(Args)]
#[command(mut_arg("output", |output| {
    output.help("Write to a file, once it is whole; with one hole, .svg draws a heat map")
}))]
#[command(after_help = "Examples:
  boardsat survey tile 8 --tiles I3 --holes 1 -o golomb.svg
  boardsat survey tile 8 --tiles domino --holes 2 --exists
  boardsat survey tour 8 --symmetry rot90 --holes 4")]
pub struct Options {
    /// How many more cells to remove, keeping --symmetry
    #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(1..))]
    holes: u32,
    #[command(flatten)]
    puzzle: ToSolve,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    writing: Writing,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let (session, holes) = (Session::start(console, &self.writing, &self.running)?, self.holes as usize);
        let question = self.puzzle.spec(&session)?.question()?;
        let settings = self.solving.settings(&self.counting, &[], question.spec(), &session)?;
        let (mut out, mut heat) = (session.output(holes == 1)?, HeatMap::new(&question));
        let partial = if session.wants_svg() { Partial::default() } else { Partial::begin(&session)? };
        let report =
            question.ask(&settings).only_existence(self.counting.exists).survey(holes, |class, report| {
                if session.wants_svg() {
                    heat.add(class, &report.answer);
                    return Ok(());
                }
                let (label, mut extra) = (Label::Cells(class.names().join(",")), counts::provenance(&report));
                extra.insert("orbit".into(), json!(class.orbit()));
                console.clear();
                partial.add(&counts::write(&session, &mut out, Some(label), &report.answer, &extra)?);
                Ok(())
            })?;
        console.settle();
        if session.wants_svg() {
            out.write(heat.svg())?;
        }
        out.finish()?;
        partial.end();
        let (classes, holes) = (text::plural(report.answer, "class"), text::plural(holes, "more hole"));
        session.summarise(&format!("surveyed {classes} of {holes} for"), &report);
        Ok(Status::Answered)
    }
}
