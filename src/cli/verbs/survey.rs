//! `boardsat survey`.

use std::time::Instant;

use clap::{Arg, value_parser};
use itertools::Itertools;
use num_traits::ToPrimitive;
use serde_json::json;

use super::{Verb, report};
use crate::cli::options::{self, value};
use crate::cli::session::Session;
use crate::cli::{Verdict, command};
use crate::draw::svg;
use crate::error::Result;
use crate::run::Run;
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
    let mut heat = Vec::new();
    for class in &classes {
        let (begun, run) = (Instant::now(), whole.with(&settings));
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
        report::write(session, &mut out, Some(("cells", json!(cells))), &count, &extra)?;
    }
    if session.wants_svg() {
        out.write(svg::heat_map(board, &heat, &question.describe(), question.model.text("title")))?;
    }
    out.finish()?;
    let done = format!(
        "surveyed {} of {} for",
        text::plural(classes.len(), "class"),
        text::plural(holes, "more hole")
    );
    session.summarise(&done, &question, &whole, started);
    Ok(Verdict::Answered)
}
