//! `boardsat merge`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use clap::Arg;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::count::size_label;
use super::{Verb, report};
use crate::cli::session::Session;
use crate::cli::{Verdict, options};
use crate::error::{Result, input, refuse};
use crate::question::Sums;
use crate::run::journal::Contents;

pub const VERB: Verb = Verb {
    name: "merge",
    about: "Add up the shards of one count",
    examples: &["boardsat merge shards/*.journal"],
    arguments,
    run,
};

/// The last record of a finished shard's journal.
#[derive(Serialize, Deserialize)]
pub struct Share {
    pub offset: Option<i32>,
    pub boards: Vec<Sums>,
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
    let (question, shares) = read_shares(&paths)?;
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
fn read_shares(paths: &[String]) -> Result<(String, Vec<Share>)> {
    let mut journals = Vec::new();
    for path in paths {
        let contents = Contents::read(Path::new(path))?;
        let shard =
            contents.shard.ok_or_else(|| input!("{path} is the journal of a whole count, not of a shard"))?;
        let share = contents.result.clone().and_then(|result| serde_json::from_value::<Share>(result).ok());
        journals.push((path, shard, contents.splits_fingerprint(), contents.question, share));
    }
    // The odd one out is judged against the majority.
    let kinds =
        journals.iter().map(|(_, shard, _, question, _)| (question.clone(), shard.count)).collect_vec();
    let frequency = kinds.iter().counts();
    let (question, count) =
        kinds.iter().rev().max_by_key(|kind| frequency[kind]).cloned().unwrap_or_default();
    let splits = journals.iter().filter(|journal| journal.4.is_some()).map(|journal| journal.2).collect_vec();
    let frequency = splits.iter().counts();
    let usual_splits = splits.iter().rev().max_by_key(|split| frequency[split]).copied();

    let (mut shares, mut path_of) = (BTreeMap::new(), BTreeMap::new());
    for (path, shard, splits, own_question, share) in journals {
        let name = format!("shard {}/{}", shard.index, shard.count);
        if own_question != question || shard.count != count {
            refuse!(
                "{path} is {name} of {own_question}, but the others are of {count} shards of {question}; leave it out, or run it again"
            );
        }
        if let Some(earlier) = path_of.insert(shard.index, path) {
            refuse!("{earlier} and {path} are both {name}; name it once");
        }
        if share.is_some() && Some(splits) != usual_splits {
            refuse!(
                "{path} was split differently, by another engine, view or version; delete it and run {name} again"
            );
        }
        shares.extend(share.map(|share| (shard.index, share)));
    }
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
