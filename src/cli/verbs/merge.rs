//! `boardsat merge`.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::path::Path;
use std::time::Instant;

use clap::Arg;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::count::size_label;
use super::{Verb, report};
use crate::cli::session::Session;
use crate::cli::{Verdict, options};
use crate::error::{Error, Result, input, refuse};
use crate::model::Model;
use crate::problem::{Fingerprint, View};
use crate::question::Sums;
use crate::run::Run;
use crate::run::journal::{Contents, Shard};

pub const VERB: Verb = Verb {
    name: "merge",
    about: "Add up the shards of one count",
    examples: &["boardsat merge shards/*.journal"],
    arguments,
    run,
};

pub const NO_LOCKS: &str = "this file system cannot lock a journal; going on, so see to it that no two counts use one at the same time";

/// The last record of a finished shard's journal.
#[derive(Deserialize)]
pub struct Share {
    pub offset: Option<i32>,
    pub boards: Vec<Sums>,
}

impl Share {
    pub fn to_json(&self) -> Map<String, Value> {
        Map::from_iter([("offset".into(), json!(self.offset)), ("boards".into(), json!(self.boards))])
    }
}

/// One journal that was named.
struct Part<'a> {
    path: &'a str,
    shard: Shard,
    question: String,
    /// For a finished shard, its share, and the fingerprint of the problems and cubes behind it.
    result: Option<(Share, Fingerprint)>,
}

fn arguments() -> Vec<Arg> {
    let journals = Arg::new("journals")
        .value_name("JOURNAL")
        .num_args(1..)
        .required(true)
        .help("The journal of every shard");
    [vec![journals], options::output(options::TO_FILE)].concat()
}

fn run(session: &Session) -> Result<Verdict> {
    let (started, paths) = (Instant::now(), session.words("journals"));
    let (question, shares) = read_shares(session, &paths)?;
    let mut out = session.output(false)?;
    for (index, sums) in shares[0].boards.iter().enumerate() {
        let parts: Option<Vec<&Sums>> = shares.iter().map(|share| share.boards.get(index)).collect();
        let count = parts
            .and_then(|parts| Sums::add_up(&parts))
            .ok_or_else(|| input!("the shards do not add up; run them all again"))?;
        let extra = [("engine", json!("merge")), ("seconds", json!(started.elapsed().as_secs_f64()))];
        let extra = extra.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        report::write(session, &mut out, size_label(sums.size, shares[0].offset, index), &count, &extra)?;
    }
    out.finish()?;
    session.console.say(&format!("merged {} of {question}", crate::text::plural(shares.len(), "shard")));
    Ok(Verdict::Answered)
}

/// The question and one share for each shard, if the journals are exactly the shards of one count.
fn read_shares(session: &Session, paths: &[String]) -> Result<(String, Vec<Share>)> {
    let parts: Vec<Part> = paths.iter().map(|path| Part::read(session, path)).try_collect()?;
    let (question, count) =
        most_common(parts.iter().map(|part| (part.question.clone(), part.shard.count))).unwrap_or_default();
    let mut path_of = BTreeMap::new();
    for part @ Part { path, shard, question: own_question, .. } in &parts {
        let name = part.name();
        if *own_question != question || shard.count != count {
            refuse!(
                "{path} is {name} of {own_question}, but the others are of {count} shards of {question}; leave it out, or run it again"
            );
        }
        if let Some(earlier) = path_of.insert(shard.index, *path) {
            refuse!("{earlier} and {path} are both {name}; name it once");
        }
    }
    require_one_split(session, &parts)?;

    let finished = parts.into_iter().filter_map(|part| Some((part.shard.index, part.result?.0)));
    let shares: BTreeMap<usize, Share> = finished.collect();
    let (unfinished, missing): (Vec<_>, Vec<_>) = (1..=count)
        .filter(|index| !shares.contains_key(index))
        .partition(|index| path_of.contains_key(index));
    let lacking = [("missing", missing), ("unfinished", unfinished)]
        .into_iter()
        .filter(|(_, shards)| !shards.is_empty());
    let lacking =
        lacking.map(|(state, shards)| format!("{} ({state})", shards.iter().join(","))).join(" and ");
    if !lacking.is_empty() {
        refuse!("of the {count} shards, run these again: {lacking}");
    }
    Ok((question, shares.into_values().collect()))
}

/// Shares add up only if they come from the same cubes. Where they do not, those that this version cannot
/// have made are at fault, however many they are. Otherwise the odd one out is judged against the majority.
fn require_one_split(session: &Session, parts: &[Part]) -> Result<()> {
    let finished = parts.iter().filter_map(|part| Some((part, part.result.as_ref()?.1))).collect_vec();
    let usual = most_common(finished.iter().map(|&(_, split)| split));
    let Some(&(odd_one, _)) = finished.iter().find(|&&(_, split)| Some(split) != usual) else {
        return Ok(());
    };

    let mut outdated_splits = Vec::new();
    for &(part, split) in finished.iter().unique_by(|&&(_, split)| split) {
        if part.is_outdated(session)? {
            outdated_splits.push(split);
        }
    }
    let outdated =
        finished.iter().filter(|(_, split)| outdated_splits.contains(split)).map(|&(part, _)| part);
    let outdated = outdated.sorted_by_key(|part| part.shard.index).collect_vec();
    if !outdated.is_empty() {
        refuse!(
            "another version stated the problem differently, so these are outdated: {}; run them again, on the same journals",
            outdated.iter().map(|part| format!("{} ({})", part.path, part.name())).join(", ")
        );
    }
    refuse!(
        "{} was split differently, by another engine, view or version; delete it and run {} again",
        odd_one.path,
        odd_one.name()
    )
}

/// The first, if several are as common.
fn most_common<T: Clone + Eq + Hash>(values: impl DoubleEndedIterator<Item = T> + Clone) -> Option<T> {
    let frequency = values.clone().counts();
    values.rev().max_by_key(|value| frequency[value])
}

impl<'a> Part<'a> {
    fn read(session: &Session, path: &'a str) -> Result<Self> {
        session.ledger.reads(Path::new(path))?;
        let contents = Contents::read(Path::new(path))?;
        if !contents.is_locked {
            session.console.note(NO_LOCKS);
        }
        let shard =
            contents.shard.ok_or_else(|| input!("{path} is the journal of a whole count, not of a shard"))?;
        let result = contents.result.as_ref().and_then(|result| {
            let share = serde_json::from_value(Value::Object(result.share.clone())).ok()?;
            Some((share, contents.splits_fingerprint(&result.problems)))
        });
        Ok(Part { path, shard, question: contents.question, result })
    }

    fn name(&self) -> String {
        format!("shard {}/{}", self.shard.index, self.shard.count)
    }

    /// Whether no view states the problems behind its share.
    fn is_outdated(&self, session: &Session) -> Result<bool> {
        let (contents, model) = (Contents::read(Path::new(self.path))?, Model::from_json(&self.question)?);
        let Some(result) = &contents.result else { return Ok(false) };
        let mut settings = session.basic_settings();
        for view in [None].into_iter().chain(View::NAMES.map(|(_, view)| Some(view))) {
            settings.encodings.view = view;
            let fact = |name: &str| contents.fact(name);
            match model.unstated(result.problems.clone(), &fact, &Run::new(&settings)) {
                Ok(unstated) if unstated.is_empty() => return Ok(false),
                // Not every puzzle or board has every view.
                Ok(_) | Err(Error::Input(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(true)
    }
}
