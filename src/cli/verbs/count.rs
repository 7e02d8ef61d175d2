//! `boardsat count`.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use clap::{Arg, value_parser};
use serde_json::json;

use super::merge::{NO_LOCKS, Share};
use super::{Verb, estimate, report};
use crate::cli::options::{self, switch, under, value};
use crate::cli::partial::Partial;
use crate::cli::session::Session;
use crate::cli::{Verdict, command};
use crate::error::{Error, Result, refuse};
use crate::model::Model;
use crate::question::Question;
use crate::run::journal::Shard;
use crate::run::{Engine, Journal, Run, Settings};
use crate::{limits, text};

pub const VERB: Verb = Verb {
    name: "count",
    about: "Print the exact number of solutions",
    examples: &[
        "boardsat count quarter 2..12:2 --distinct",
        "boardsat count place 13 --torus --piece rook+nightrider",
        "boardsat count tile 6x10 --tiles pentominoes --distinct",
        "boardsat count tour 6 --distinct --by symmetry",
        "boardsat count place 19 --torus --shard 3/16 --journal part-3",
    ],
    arguments,
    run,
};

fn arguments() -> Vec<Arg> {
    let long_runs = under(
        "Long runs",
        [
            switch("estimate", "Predict the time and memory instead of counting"),
            value("journal", "FILE", "Keep finished work in this file, and resume from it"),
            value("shard", "I/N", "Do only part I (from 1) of N, for `merge`")
                .value_parser(parse_shard)
                .requires("journal"),
        ],
    );
    let offset = value("offset", "K", "Number a range's lines K, K+1, ..., as in an OEIS b-file");
    let offset = under("Output", [offset.value_parser(value_parser!(i32)).allow_negative_numbers(true)]);
    [
        command::puzzle_arguments(&[]),
        options::solver(),
        options::counting(),
        options::running(),
        long_runs,
        options::output(options::TO_FILE),
        offset,
    ]
    .concat()
}

fn parse_shard(word: &str) -> std::result::Result<Shard, String> {
    let shard = word
        .split_once('/')
        .and_then(|(index, count)| Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? }));
    let shard = shard
        .filter(|shard| (1..=shard.count).contains(&shard.index))
        .ok_or("write I/N with I from 1 to N, such as 3/16")?;
    limits::SHARDS.check(shard.count).map(|()| shard).map_err(|error| error.to_string())
}

fn run(session: &Session) -> Result<Verdict> {
    session.forbid(
        "shard",
        &["plain", "counter", "cross-check", "output"],
        "a shard only adds up its own cubes, in its journal",
    )?;
    session.forbid("exists", &["estimate", "journal", "by"], "it counts nothing")?;
    session.forbid("estimate", &["journal", "cross-check", "plain"], "it only samples the tuned count")?;
    let model = session.model()?;
    let mut settings = session.settings(&model)?;
    let mut questions = model.questions()?.peekable();
    // Bad input should be refused before a journal is started for it.
    if let Some(first) = questions.next_if(Result::is_err) {
        first?;
    }
    let is_range = matches!(questions.peek(), Some(Ok(first)) if first.size().is_some());
    if session.get::<i32>("offset").is_some() && !is_range {
        refuse!("--offset numbers the lines of a range; give one, such as 2..12:2");
    }
    let questions = questions.inspect(|question| {
        if let Ok(question) = question {
            session.show_notes(&question.model);
        }
    });
    if session.flag("estimate") {
        return estimate::run(session, questions, &settings);
    }

    let shard = session.get::<Shard>("shard");
    let partial = if is_range { Partial::begin(session)? } else { Partial::default() };
    let Some(path) = session.word("journal") else {
        advise(session, || "to be able to resume a count, add --journal FILE".into());
        return count(session, &model, questions, &settings, partial);
    };
    let journal = Arc::new(open_journal(session, path, &model, shard, &settings)?);
    settings.journal = Some(journal.clone());
    let (kept, path) = (journal.clone(), path.to_owned());
    advise(session, move || match kept.holds_work() {
        true => format!("finished work is in {path}; run the same command to go on"),
        false => format!("no work was finished, so {path} holds none; run the same command to start again"),
    });
    let outcome = match shard {
        Some(shard) => count_shard(session, questions, settings, shard, &journal),
        None => count(session, &model, questions, &settings, partial),
    };
    let synced = journal.sync();
    outcome.and_then(|verdict| synced.map(|()| verdict))
}

fn advise(session: &Session, advice: impl FnOnce() -> String + Send + 'static) {
    session.console.on_failure(|error| matches!(error, Error::Stopped(_)).then(advice));
}

/// Says so if some of the stored work does not apply.
fn open_journal(
    session: &Session,
    path: &str,
    model: &Model,
    shard: Option<Shard>,
    settings: &Settings,
) -> Result<Journal> {
    let mut journal = Journal::open(Path::new(path), &model.problem_json(), shard)?;
    if !journal.is_locked() {
        session.console.note(NO_LOCKS);
    }
    let outdated = model.unstated(journal.problems()?, &|name| journal.fact(name), &Run::new(settings));
    // The count will meet the same error, at the board where it belongs.
    let outdated = outdated.unwrap_or_default();
    if !outdated.is_empty() {
        session.console.note(&format!(
            "{path} holds work on {} that another view or version stated differently; that work is set aside and redone",
            text::plural(outdated.len(), "problem")
        ));
    }
    journal.set_aside(outdated);
    Ok(journal)
}

fn count(
    session: &Session,
    model: &Model,
    questions: impl Iterator<Item = Result<Question>>,
    settings: &Settings,
    partial: Partial,
) -> Result<Verdict> {
    let mut out = session.output(false)?;
    let mut lines = Vec::new();
    for (index, question) in questions.enumerate() {
        let (started, run) = (Instant::now(), Run::new(settings));
        let (question, count) = report::count_or_exists(session, &question?, &run)?;
        let label = size_label(question.size(), session.get("offset"), index);
        session.console.settle();
        partial.add(&report::write(session, &mut out, label, &count, &report::provenance(&run, started))?);
        lines.extend(count.printed(question.size().map(|size| size.to_string())));
        session.summarise(
            if session.flag("exists") { "looked for" } else { "counted" },
            &question,
            &run,
            started,
        );
    }
    out.finish()?;
    partial.end();
    if !session.flag("exists") && session.get::<i32>("offset").is_none() {
        model.check_expected(&lines, None)?;
    }
    Ok(Verdict::Answered)
}

/// What the line of the `index`th board of a range starts with.
pub fn size_label(size: Option<usize>, offset: Option<i32>, index: usize) -> Option<report::Label> {
    size.map(|size| {
        offset.map_or(("size", json!(size)), |offset| ("index", json!(i64::from(offset) + index as i64)))
    })
}

fn count_shard(
    session: &Session,
    questions: impl Iterator<Item = Result<Question>>,
    mut settings: Settings,
    shard: Shard,
    journal: &Journal,
) -> Result<Verdict> {
    if settings.engine == Engine::Frontier {
        session.console.note("the frontier engine is not sharded, so this shard uses search");
        settings.engine = Engine::Search;
    }
    let mut share = Share { offset: session.get("offset"), boards: Vec::new() };
    for question in questions {
        let (started, run) = (Instant::now(), Run::new(&settings));
        let question = question?.settled(&run)?;
        share.boards.push(question.sums(&run)?);
        session.console.settle();
        session.summarise(
            &format!("finished shard {}/{} of the", shard.index, shard.count),
            &question,
            &run,
            started,
        );
    }
    journal.save_result(share.to_json()).map(|()| Verdict::Answered)
}
