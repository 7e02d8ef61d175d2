//! `boardsat compare`.

mod entrants;
mod log;
mod plot;
mod race;
mod row;
mod table;
mod trial;

use std::time::Duration;

use boardsat::draw::Medium;
use boardsat::{Model, Result, Solver, text};
use clap::{Args, value_parser};
use itertools::Itertools;

use crate::cli::console::Console;
use crate::cli::entry::Entry;
use crate::cli::looks::{Looks, Print};
use crate::cli::method::Tuning;
use crate::cli::options::{Running, Switch, TO_PICTURE, Writing};
use crate::cli::output::by_ending;
use crate::cli::puzzle::ToEncode;
use crate::cli::session::Session;
use crate::cli::status::{Status, refuse};
use entrants::{Combination, Configuration};
use log::Log;
use plot::Plot;
use race::Race;
use table::Format;
use trial::Terms;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
/// Seed 0 leaves a formula in the order in which it was written, which may be a lucky one.
const FIRST_SEED: u64 = 1;

#[derive(Args)]
#[command(mut_arg("threads", |threads| threads.help("[default: 1]")))]
#[command(mut_arg("timeout", |timeout| timeout.help("The limit for each run [default: 60s]")))]
#[command(mut_arg("seed", |seed| seed.help("The seed of the first run; each repeat takes the next, and 0 leaves a formula as it is [default: 1]")))]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat compare tour 10 --encoding connectivity=order+crt --solver kissat+cadical --repeat 5
  boardsat compare place 8..11 --encoding amo=pairwise+ladder --task count -o plot.svg
  boardsat compare quarter 6..10:2 --encoder 'python3 mine.py' --task count
  boardsat compare place 20,40,80 --cnf mine-{}.cnf --solver \"kissat --sat\" --runs runs.csv --plot cactus -o plot.svg")]
pub struct Options {
    #[command(flatten)]
    puzzle: ToEncode,
    /// Also enter a formula of your own, which implies --plain; {} in its name stands for the board's side
    #[arg(long, value_name = "FILE", help_heading = "Method")]
    cnf: Vec<String>,
    /// The same for a program that reads the JSON of `export --format json`, and prints DIMACS
    #[arg(long, value_name = "COMMAND", help_heading = "Method")]
    encoder: Vec<String>,
    /// The solvers to try, each perhaps with arguments, as in "kissat --sat+kissat --unsat" [default: the built-in choice]
    #[arg(long, value_name = "S+S", help_heading = "Method")]
    solver: Vec<String>,
    #[command(flatten)]
    tuning: Tuning,
    /// Add the clauses of `export --break-symmetry`; for --task solve
    #[arg(long, on_or_off(), help_heading = "Method")]
    break_symmetry: Option<bool>,
    #[command(flatten)]
    running: Running,
    /// solve or count
    #[arg(long, default_value = "solve", help_heading = "Running")]
    task: String,
    /// Runs of each pairing
    #[arg(long, value_name = "N", default_value_t = 3, help_heading = "Running")]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000))]
    repeat: u32,
    #[command(flatten)]
    writing: Writing,
    /// markdown, csv, json or svg [default: by the file's name, or else markdown]
    #[arg(long, help_heading = "Output")]
    format: Option<String>,
    /// The picture: times, cactus or scaling; for -o FILE.svg, .png or .tex, and else SVG [default: times]
    #[arg(long, help_heading = "Output")]
    plot: Option<String>,
    /// Add a line of CSV to this file for each run, and do not repeat the runs that it has
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    runs: Option<String>,
    #[command(flatten)]
    print: Print,
}

impl Options {
    pub fn run(mut self, console: &Console) -> Result<Status> {
        // The time-out is for each run, and not for the whole.
        let session = Session::start(console, &self.writing, &Running { timeout: None, ..self.running })?;
        let runs = session.will_write(self.runs.as_deref(), "--runs")?;
        if self.runs.is_some() && runs.is_none() {
            refuse!("--runs needs a file, which it also reads");
        }
        if self.running.stats {
            refuse!("--stats is for one run; the table of compare has the conflicts of each");
        }
        let terms = self.terms(&session)?;
        let usual = Solver::Auto.suited_to(terms.task == "solve" || self.is_plain());
        let solvers = Configuration::all(&self.solver, &self.tuning.solver_arg, &usual, &session)?;
        let vars = if self.has_entries() { self.puzzle.take_vars()? } else { None };
        let (model, encodings) = without_methods(self.puzzle.model(&session)?)?;
        let spec = session.spec(&model)?;
        let entries = Entry::all(&self.cnf, &self.encoder, vars.as_ref(), &spec, &session)?;
        let (format, plot) = self.format(&session)?;
        let mut look = Looks::from(self.print).look(format == Format::Picture)?;
        let mut out = session.output(format == Format::Picture)?;

        let mut basic = session.settings.clone();
        (basic.plain, basic.every_branch, basic.break_symmetry) =
            (self.is_plain(), self.tuning.every_branch, self.break_symmetry);
        let first_seed = self.running.seed.unwrap_or(FIRST_SEED);
        let mut race = Race {
            terms,
            combinations: Combination::all(&encodings, &basic)?,
            entries,
            solvers,
            seeds: (0..self.repeat.into()).map(|repeat| first_seed.wrapping_add(repeat)).collect(),
            title: spec.title().map_or_else(|| spec.name(), str::to_owned),
            log: runs.map(Log::open).transpose()?,
            session: &session,
        };

        // Whatever ends the runs, the rows that were finished are written.
        let mut rows = Vec::new();
        let outcome = race.run(&spec, &basic, &mut rows);
        if outcome.is_ok() || !rows.is_empty() {
            let table = match format {
                Format::Markdown => table::as_markdown(&rows),
                Format::Csv => table::as_csv(&rows, &race.title),
                Format::Json => table::as_json(&rows, &race.title),
                Format::Picture => {
                    (look.title, look.description) = (Some(race.title.clone()), Some(race.title.clone()));
                    session.draw(out, &plot.draw(&rows, race.terms.timeout.as_secs_f64(), &look))?;
                    return outcome.map(|()| Status::Answered);
                }
            };
            out.write(table)?;
            out.finish()?;
        }
        outcome.map(|()| Status::Answered)
    }

    /// A user's formula gets one solver and no help, and so then do ours.
    fn is_plain(&self) -> bool {
        self.tuning.plain || self.has_entries()
    }

    fn has_entries(&self) -> bool {
        !self.cnf.is_empty() || !self.encoder.is_empty()
    }

    fn format(&self, session: &Session) -> Result<(Format, Plot)> {
        let usual =
            if self.plot.is_some() || session.wants_picture() { Format::Picture } else { Format::Markdown };
        let format = match self.format.as_deref().or(session.wants_json.then_some("json")) {
            Some(name) => text::choose("format", name, &Format::NAMES)?,
            None => by_ending(session.output_path(), &Format::NAMES).unwrap_or(usual),
        };
        if self.format.is_some() && session.medium().is_some_and(|medium| medium != Medium::Svg) {
            refuse!("--format cannot go with a .png or .tex file, whose name says what it holds");
        }
        if self.plot.is_some() && format != Format::Picture {
            refuse!(
                "--plot is a picture, so it needs -o FILE.svg; with --runs, a second command gives the table at once"
            );
        }
        Ok((format, text::choose("plot", self.plot.as_deref().unwrap_or("times"), &Plot::NAMES)?))
    }

    fn terms<'a>(&self, session: &'a Session) -> Result<Terms<'a>> {
        let task = text::choose("task", &self.task, &[("solve", "solve"), ("count", "count")])?;
        let break_symmetry = self.break_symmetry == Some(true);
        let mut options = ["--json", "--quiet", "--engine=sat", "--scramble"].map(str::to_owned).to_vec();
        options.extend([
            format!("--plain={}", self.is_plain()),
            format!("--every-branch={}", self.tuning.every_branch),
            format!("--threads={}", self.running.threads.unwrap_or(1)),
        ]);
        options.extend(self.running.max_memory.map(|bytes| format!("--max-memory={bytes}")));
        if task == "solve" {
            // Said either way, so that the run solves the formula whose size is in its row.
            options.push(format!("--break-symmetry={break_symmetry}"));
        } else if break_symmetry {
            refuse!("--break-symmetry cannot go with --task count: it does not keep the count");
        }
        let timeout = self.running.timeout.unwrap_or(DEFAULT_TIMEOUT);
        Ok(Terms { task, options, timeout, cancel: &session.settings.cancel })
    }
}

/// The runs use the sat engine, and each one of the model's encodings, which are returned. A single view stays in
/// the model, since it says what the variables of `--with` mean.
fn without_methods(mut model: Model) -> Result<(Model, Vec<String>)> {
    let encodings = model.take("encoding");
    model.take("engine");
    let is_view = |pair: &&String| pair.to_lowercase().starts_with("view");
    if let Some(view) = encodings.iter().filter(is_view).exactly_one().ok().filter(|view| !view.contains('+'))
    {
        model = model.with("encoding", view)?;
    }
    Ok((model, encodings))
}
