//! `boardsat export`.

use std::num::NonZeroUsize;

use boardsat::{Format, Result, text};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::options::{Destination, Running, Switch, Writing};
use crate::cli::output::{Output, by_ending};
use crate::cli::puzzle::ToEncode;
use crate::cli::session::Session;
use crate::cli::status::{Status, refuse};

#[derive(Args)]
#[command(mut_arg("output", |output| output.help("Write to a file, once it is whole; .gz and .xz compress")))]
#[command(after_help = "Examples:
  boardsat export quarter 10 --encoding connectivity=flow -o q.cnf
  boardsat export place 8 --distinct -o classes.cnf.gz
  boardsat export place 12 --torus --number 11 --break-symmetry -o q.cnf --map q.jsonl
  boardsat export tour 8 --cubes 1000 -o t.icnf
  boardsat export tile 6x10 --tiles pentominoes --format dlx
  boardsat export tour 8 --encoding connectivity=none")]
pub struct Options {
    #[command(flatten)]
    puzzle: ToEncode,
    /// Add a few clauses that leave one or more solutions of each class; the count is not kept
    #[arg(long, on_or_off(), help_heading = "Method")]
    break_symmetry: Option<bool>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    to: Destination,
    /// dimacs, icnf, opb, wcnf, dlx, or json for a program that encodes [default: by the file's name, or else dimacs]
    #[arg(long, help_heading = "Output")]
    format: Option<String>,
    /// For icnf, which it implies: cut the problem into about this many cubes
    #[arg(long, value_name = "N", help_heading = "Output")]
    cubes: Option<NonZeroUsize>,
    /// Also write what each variable means, as lines of JSON
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    map: Option<String>,
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        let session = Session::start(console, &Writing { json: false, to: self.to }, &self.running)?;
        let map_path = session.will_write(self.map.as_deref(), "--map")?;
        let question = self.puzzle.spec(&session)?.question()?;
        if self.break_symmetry == Some(true) {
            question.spec().require_sat("break-symmetry")?;
        }
        let mut settings = session.settings.clone();
        (settings.break_symmetry, settings.cubes) = (self.break_symmetry, self.cubes.map(usize::from));
        let usual = if self.cubes.is_some() { Format::Icnf } else { Format::Dimacs };
        let format = match &self.format {
            Some(name) => text::choose("format", name, &Format::NAMES)?,
            None => by_ending(session.output_path(), &Format::NAMES).unwrap_or(usual),
        };
        if self.cubes.is_some() && format != Format::Icnf {
            refuse!("--cubes is for iCNF, the one format that has cubes; add --format icnf");
        }

        let (mut out, mut map) = (session.output(false)?, None);
        if self.map.is_some() {
            if map_path.or(session.output_path()).is_none() {
                refuse!("--map and the formula would go to the same place; give each a file of its own");
            }
            map = Some(Output::open(map_path)?);
        }
        let report =
            question.ask(&settings).export(format, Some(out.stream()), map.as_mut().map(Output::stream))?;
        // Neither file is replaced until both are written, so a refusal leaves an old pair as it was.
        out.finish()?;
        map.map_or(Ok(()), Output::finish)?;
        session.summarise("exported", &report);
        Ok(Status::Answered)
    }
}
