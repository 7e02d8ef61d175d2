//! `boardsat list`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use clap::{Arg, value_parser};
use serde_json::json;

use super::{Verb, show};
use crate::cli::options::{self, under, value};
use crate::cli::session::Session;
use crate::cli::{Verdict, command};
use crate::draw::svg;
use crate::error::{Error, Result, refuse};
use crate::puzzle::Puzzle;
use crate::puzzle::dissection::word;
use crate::run::Run;
use crate::{limits, text};

pub const VERB: Verb = Verb {
    name: "list",
    about: "Stream every solution, or one of each class",
    examples: &[
        "boardsat list quarter 6 --distinct -o sheet.svg",
        "boardsat list quarter 6 --format path",
        "boardsat list place 8 --limit 3 --json",
    ],
    arguments,
    run,
};

/// Solutions that come faster than this are written in batches.
const BETWEEN_FLUSHES: Duration = Duration::from_millis(1);

fn arguments() -> Vec<Arg> {
    let own = under(
        "Output",
        [
            value("limit", "N", "Stop after this many").value_parser(value_parser!(u64)),
            value(
                "format",
                "FORMAT",
                "grid, or for quarter path: a word in L, R, U, D from the top right corner to the centre",
            ),
        ],
    );
    [
        command::puzzle_arguments(&["by"]),
        options::solver(),
        options::running(),
        options::output(options::TO_PICTURE),
        own,
    ]
    .concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let (question, settings) = session.question()?;
    let as_words =
        text::choose("format", session.word("format").unwrap_or("grid"), &[("grid", false), ("path", true)])?;
    let dissection = match &question.puzzle {
        _ if !as_words => None,
        Puzzle::Dissection(rules) => rules.require_single_path("--format path").map(|()| Some(rules))?,
        _ => refuse!("--format path belongs to quarter"),
    };
    let (mut out, started, run) = (session.output(!as_words)?, Instant::now(), Run::new(&settings));
    let settled = question.settled(&run)?;
    let limit = session.get("limit").unwrap_or(u64::MAX);
    let (mut listed, mut sheet, mut flushed) = (0, Vec::new(), None::<Instant>);
    let mut show = |solution| {
        match dissection.map(|rules| word::spell(rules, &solution)) {
            word if session.flag("json") => {
                let mut json = show::json(&solution, settled.number());
                word.into_iter().for_each(|word| json["path"] = json!(word));
                out.write(format_args!("{json}\n"))?;
            }
            Some(word) => out.write(format_args!("{word}\n"))?,
            None if session.wants_svg() => {
                limits::SHEET.check(sheet.len() + 1)?;
                sheet.push(solution);
            }
            None => out.write(format_args!(
                "{}{}",
                if listed > 0 { "\n" } else { "" },
                show::text(session, &solution)
            ))?,
        }
        if flushed.is_none_or(|flushed| flushed.elapsed() > BETWEEN_FLUSHES) {
            out.stream().flush().map_err(Error::output)?;
            flushed = Some(Instant::now());
        }
        listed += 1;
        Ok(if listed < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    };
    if limit > 0 {
        settled.visit_all(&run, &mut show)?;
    }
    if session.wants_svg() {
        out.write(svg::contact_sheet(&sheet, &settled.describe(), settled.model.text("title")))?;
    }
    out.finish()?;
    session.summarise(&format!("listed {listed}"), &settled, &run, started);
    Ok(Verdict::Answered)
}
