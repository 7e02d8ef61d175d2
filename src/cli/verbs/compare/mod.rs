//! `boardsat compare`.

mod table;
mod trial;

use std::time::Duration;

use boardsat::encoding::Encodings;
use boardsat::{Cancel, Error, Result, Settings, Spec, text};
use clap::{Args, value_parser};
use itertools::Itertools;

use crate::cli::console::Console;
use crate::cli::method::Tuning;
use crate::cli::options::{Running, Switch, TO_PICTURE, Writing};
use crate::cli::output::by_ending;
use crate::cli::puzzle::ToEncode;
use crate::cli::session::Session;
use crate::cli::status::{Status, refuse};
use crate::cli::units;
use table::{Format, Row};
use trial::{Task, Terms, Trial};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(mut_arg("threads", |threads| threads.help("[default: 1]")))]
#[command(mut_arg("timeout", |timeout| timeout.help("The limit for each run [default: 60s]")))]
#[command(mut_arg("seed", |seed| seed.help("The seed of the first run; each repeat takes the next")))]
#[command(mut_arg("output", |output| output.help(TO_PICTURE)), after_help = "Examples:
  boardsat compare tour 10 --encoding connectivity=order+crt --solver kissat+cadical --repeat 5
  boardsat compare place 8..11 --encoding amo=pairwise+ladder --task count -o plot.svg")]
pub struct Options {
    #[command(flatten)]
    puzzle: ToEncode,
    /// The solvers to try [default: the built-in choice]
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
}

impl Options {
    pub fn run(self, console: &Console) -> Result<Status> {
        // The time-out is for each run, and not for the whole.
        let session = Session::start(console, &self.writing, &Running { timeout: None, ..self.running })?;
        for solver in &self.solver {
            session.will_run(solver)?;
        }
        // The runs use the sat engine, and each one of the model's encodings.
        let mut model = self.puzzle.model(&session)?;
        let encodings = model.take("encoding");
        model.take("engine");
        let spec = session.spec(&model)?;
        let format = match self.format.as_deref().or(session.wants_json.then_some("json")) {
            Some(name) => text::choose("format", name, &Format::NAMES)?,
            None => by_ending(session.output_path(), &Format::NAMES).unwrap_or(Format::Markdown),
        };
        let mut out = session.output(format == Format::Svg)?;

        // Whatever ends the runs, the rows that were finished are written.
        let mut rows = Vec::new();
        let outcome = self.measure_all(&session, &spec, &encodings, &mut rows);
        if outcome.is_ok() || !rows.is_empty() {
            out.write(table::render(&rows, spec.title().unwrap_or(&spec.name()), format))?;
            out.finish()?;
        }
        outcome.map(|()| Status::Answered)
    }

    fn measure_all(
        &self,
        session: &Session,
        spec: &Spec,
        encodings: &[String],
        rows: &mut Vec<Row>,
    ) -> Result<()> {
        let terms = self.terms(&session.settings.cancel)?;
        let mut solvers = self.solver.iter().flat_map(|word| word.split(['+', ','])).map(Some).collect_vec();
        if solvers.is_empty() {
            solvers.push(None);
        }
        let mut basic = session.settings.clone();
        (basic.plain, basic.every_branch, basic.break_symmetry) =
            (self.tuning.plain, self.tuning.every_branch, self.break_symmetry);
        let combinations = combinations(encodings, &basic)?;
        for question in spec.questions() {
            let (question, first_row) = (question?.ask(&basic).settle()?.question, rows.len());
            for (encodings, settings) in &combinations {
                let size = question.ask(settings).formula_size()?;
                for &solver in &solvers {
                    let trial = Trial { terms: &terms, question: &question, encodings, solver };
                    let row = trial.repeat(size.answer, size.elapsed.as_secs_f64())?;
                    let time =
                        if row.is_timed_out() { "time-out".into() } else { units::time(row.spread()[1]) };
                    session.console.say(&format!("{}: {time}", row.name()));
                    rows.push(row);
                    agree(&rows[first_row..])?;
                }
            }
        }
        Ok(())
    }

    fn terms<'a>(&'a self, cancel: &'a Cancel) -> Result<Terms<'a>> {
        let task = text::choose("task", &self.task, &[("solve", Task::Solve), ("count", Task::Count)])?;
        let break_symmetry = self.break_symmetry == Some(true);
        if task == Task::Count && break_symmetry {
            refuse!("--break-symmetry cannot go with --task count: it does not keep the count");
        }
        let (running, timeout) = (&self.running, self.running.timeout.unwrap_or(DEFAULT_TIMEOUT));
        Ok(Terms {
            task,
            tuning: &self.tuning,
            break_symmetry,
            running,
            timeout,
            repeats: self.repeat,
            cancel,
        })
    }
}

/// Every combination of the values that are joined by `+`, as words and as settings.
fn combinations(encodings: &[String], basic: &Settings) -> Result<Vec<(Vec<String>, Settings)>> {
    let pairs: Vec<_> = encodings.iter().map(|pair| Encodings::split_pair(pair)).try_collect()?;
    let by_key = pairs.iter().map(|pair| pair.0).unique().map(|key| {
        let values = pairs.iter().filter(|pair| pair.0 == key).flat_map(|pair| pair.1.split('+'));
        values.map(|value| (key, value)).collect_vec()
    });
    let mut combinations = Vec::new();
    for chosen in by_key.multi_cartesian_product() {
        let mut settings = basic.clone();
        for (key, value) in &chosen {
            settings.encodings.choose(key, value)?;
        }
        combinations.push((chosen.iter().map(|(key, value)| format!("{key}={value}")).collect(), settings));
    }
    Ok(combinations)
}

fn agree(rows: &[Row]) -> Result<()> {
    let answers = rows.iter().flat_map(|row| row.answers.iter().map(move |answer| (row, answer)));
    match answers.tuple_windows().find(|(a, b)| a.1 != b.1) {
        Some(((a, first), (b, second))) => Err(Error::Disagreement(format!(
            "{} answers {first}, but {} answers {second}",
            a.name(),
            b.name()
        ))),
        None => Ok(()),
    }
}
