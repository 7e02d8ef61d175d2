//! `boardsat compare`.

mod table;
mod trial;

use std::time::{Duration, Instant};

use clap::{Arg, ArgAction, value_parser};
use itertools::Itertools;

use super::Verb;
use crate::cli::options::{self, under, value};
use crate::cli::output::has_ending;
use crate::cli::session::Session;
use crate::cli::{Verdict, command, units};
use crate::encode::Encodings;
use crate::error::{Error, Result, refuse};
use crate::model::Model;
use crate::question::Question;
use crate::run::Run;
use crate::text;
use table::{Format, Row};
use trial::Trial;

pub const VERB: Verb = Verb {
    name: "compare",
    about: "Run encodings against solvers, and tabulate them",
    examples: &[
        "boardsat compare tour 10 --encoding connectivity=order+crt --solver kissat+cadical --repeat 5",
        "boardsat compare place 8..11 --encoding amo=pairwise+ladder --task count -o plot.svg",
    ],
    arguments,
    run,
};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

fn arguments() -> Vec<Arg> {
    let mut solver = options::solver();
    solver[0] = value("solver", "S+S", "The solvers to try [default: the built-in choice]")
        .action(ArgAction::Append)
        .help_heading("Method");
    let mut running = options::running();
    running[0] = running[0].clone().help("[default: 1]");
    running[1] = running[1].clone().help("The limit for each run [default: 60s]");
    running[3] = running[3].clone().help("The seed of the first run; each repeat takes the next");
    let own = under(
        "Running",
        [
            value("task", "TASK", "solve or count [default: solve]"),
            value("repeat", "N", "Runs of each pairing [default: 3]")
                .value_parser(value_parser!(u32).range(1..=10_000)),
        ],
    );
    let format = under(
        "Output",
        [value(
            "format",
            "FORMAT",
            "markdown, csv, json or svg [default: by the file's name, or else markdown]",
        )],
    );
    [
        command::puzzle_arguments(&["by", "engine"]),
        solver,
        options::break_symmetry("Add the clauses of `export --break-symmetry`; for --task solve"),
        running,
        own,
        options::output(options::TO_PICTURE),
        format,
    ]
    .concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let model = session.model()?;
    let named = session.word("format").or(session.flag("json").then_some("json"));
    let by_ending = Format::NAMES
        .into_iter()
        .find(|(name, _)| session.output_path().is_some_and(|path| has_ending(path, name)));
    let format = named.map(|name| text::choose("format", name, &Format::NAMES)).transpose()?;
    let format = format.or(by_ending.map(|entry| entry.1)).unwrap_or(Format::Markdown);
    let mut out = session.output(format == Format::Svg)?;

    // Whatever ends the runs, the rows that were finished are written.
    let mut rows = Vec::new();
    let outcome = measure_all(session, &model, &mut rows);
    if outcome.is_ok() || !rows.is_empty() {
        let untitled = format!("{} {}", model.kind()?.name(), model.text("board").unwrap_or_default());
        out.write(table::render(&rows, model.text("title").unwrap_or(&untitled), format))?;
        out.finish()?;
    }
    outcome.map(|()| Verdict::Answered)
}

/// Every combination of the values that are joined by `+`.
fn combinations(model: &Model) -> Result<Vec<Vec<String>>> {
    let pairs: Vec<_> =
        model.list("encoding").iter().map(|pair| Encodings::split_pair(pair)).try_collect()?;
    let by_key = pairs.iter().map(|pair| pair.0).unique().map(|key| {
        let values = pairs.iter().filter(|pair| pair.0 == key).flat_map(|pair| pair.1.split('+'));
        values.map(|value| format!("{key}={value}")).collect_vec()
    });
    Ok(by_key.multi_cartesian_product().collect())
}

fn measure_all(session: &Session, model: &Model, rows: &mut Vec<Row>) -> Result<()> {
    let task = text::choose(
        "task",
        session.word("task").unwrap_or("solve"),
        &[("solve", "solve"), ("count", "count")],
    )?;
    if task == "count" && session.flag("break-symmetry") {
        refuse!("--break-symmetry cannot go with --task count: it does not keep the count");
    }
    let mut solvers = session
        .words("solver")
        .iter()
        .flat_map(|word| word.split(['+', ',']))
        .map(|name| Some(name.to_owned()))
        .collect_vec();
    solvers.extend(solvers.is_empty().then_some(None));
    let mut encodings = Vec::new();
    for pairs in combinations(model)? {
        let mut settings = session.basic_settings();
        pairs.iter().try_for_each(|pair| {
            Encodings::split_pair(pair).and_then(|(key, value)| settings.encodings.choose(key, value))
        })?;
        encodings.push((pairs, settings));
    }
    for question in model.questions()? {
        let question: Question = question?.settled(&Run::new(&session.basic_settings()))?;
        session.show_notes(&question.model);
        let first_row = rows.len();
        for (pairs, settings) in &encodings {
            let started = Instant::now();
            let size = question.formula_size(&Run::new(settings))?;
            let encoding_seconds = started.elapsed().as_secs_f64();
            for solver in &solvers {
                let timeout = session.get("timeout").unwrap_or(DEFAULT_TIMEOUT);
                let trial = Trial {
                    session,
                    question: &question,
                    task,
                    encodings: pairs,
                    solver: solver.as_deref(),
                    timeout,
                };
                let row = trial.repeat(size, encoding_seconds)?;
                let time = if row.is_timed_out() { "time-out".into() } else { units::time(row.spread()[1]) };
                session.console.say(&format!("{}: {time}", row.name()));
                rows.push(row);
                agree(&rows[first_row..])?;
            }
        }
    }
    Ok(())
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
