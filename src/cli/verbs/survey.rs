//! `boardsat survey`.

use std::sync::Arc;
use std::time::Instant;

use clap::{Arg, value_parser};
use itertools::Itertools;
use num_traits::ToPrimitive;
use serde_json::json;

use super::{Verb, report};
use crate::cli::options::{self, value};
use crate::cli::partial::Partial;
use crate::cli::session::Session;
use crate::cli::{Verdict, command};
use crate::draw::svg;
use crate::error::Result;
use crate::run::{Progress, ProgressCallback, Run, Settings};
use crate::text;

pub const VERB: Verb = Verb {
    name: "survey",
    about: "Count the solutions for each class of ways to remove more cells",
    examples: &[
        "boardsat survey tile 8 --tiles I3 --holes 1 -o golomb.svg",
        "boardsat survey tile 8 --tiles domino --holes 2 --exists",
        "boardsat survey tour 8 --symmetry rot90 --holes 4",
    ],
    arguments,
    run,
};

fn arguments() -> Vec<Arg> {
    let holes = value("holes", "K", "How many more cells to remove, keeping --symmetry")
        .value_parser(value_parser!(u32).range(1..))
        .required(true);
    let output = options::output("Write to a file, once it is whole; with one hole, .svg draws a heat map");
    [
        vec![holes],
        command::puzzle_arguments(&["by"]),
        options::solver(),
        options::counting(),
        options::running(),
        output,
    ]
    .concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let (question, settings) = session.question()?;
    let holes = session.get::<u32>("holes").unwrap_or(1) as usize;
    let (mut out, started, whole) = (session.output(holes == 1)?, Instant::now(), Run::new(&settings));
    let (board, classes) = (question.puzzle.board(), question.hole_classes(holes)?);
    let partial = if session.wants_svg() { Partial::default() } else { Partial::begin(session)? };
    let mut heat = Vec::new();
    for (done, class) in classes.iter().enumerate() {
        let settings =
            Settings { progress: Some(progress(session, done, classes.len())), ..settings.clone() };
        let (begun, run) = (Instant::now(), whole.with(&settings));
        run.report(0.0, || "starting".into());
        run.control.check()?;
        let (_, count) = report::count_or_exists(session, &question.without(&class.members[0]), &run)?;
        run.methods().into_iter().for_each(|method| whole.used(method));
        if session.wants_svg() {
            let total = count.total();
            heat.extend(
                class
                    .members
                    .iter()
                    .map(|cells| (cells[0], total.to_f64().unwrap_or(0.0).min(f64::MAX), total.to_string())),
            );
            continue;
        }
        let mut extra = report::provenance(&run, begun);
        extra.insert("orbit".into(), json!(class.members.len()));
        let cells = class.members[0].iter().map(|&cell| board.frame.name(cell)).join(",");
        session.console.clear();
        partial.add(&report::write(session, &mut out, Some(("cells", json!(cells))), &count, &extra)?);
    }
    session.console.settle();
    if session.wants_svg() {
        out.write(svg::heat_map(board, &heat, &question.describe(), question.model.text("title")))?;
    }
    out.finish()?;
    partial.end();
    let done = format!(
        "surveyed {} of {} for",
        text::plural(classes.len(), "class"),
        text::plural(holes, "more hole")
    );
    session.summarise(&done, &question, &whole, started);
    Ok(Verdict::Answered)
}

/// Turns the progress of one count into that of the whole survey.
fn progress(session: &Session, done: usize, classes: usize) -> ProgressCallback {
    let console = session.console.clone();
    Arc::new(move |own: &Progress| {
        let fraction = (done as f64 + own.fraction) / classes as f64;
        console.progress(&Progress {
            fraction,
            detail: format!("class {} of {classes}: {}", done + 1, own.detail),
        });
    })
}
