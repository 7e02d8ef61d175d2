//! Printing counts, for `count`, `survey` and `merge`.

use std::time::Instant;

use num_bigint::BigUint;
use serde_json::{Map, Value, json};

use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::error::Result;
use crate::question::{Count, Question};
use crate::run::Run;

/// What stands before a count on its line, and its key in JSON.
pub type Label = (&'static str, Value);

/// The count, or under `--exists` 1 or 0, with the question as it was settled.
pub fn count_or_exists(session: &Session, question: &Question, run: &Run) -> Result<(Question, Count)> {
    let settled = question.settled(run)?;
    let count =
        if session.flag("exists") { settled.existence(run)? } else { settled.sums(run)?.divided()? };
    Ok((settled, count))
}

/// The JSON keys that say how an answer was found.
pub fn provenance(run: &Run, started: Instant) -> Map<String, Value> {
    let methods = run.methods();
    let name =
        |method: &String| ["sat", "search", "frontier"].into_iter().find(|name| method.starts_with(name));
    // The longest term comes last.
    let engine = methods.iter().rev().find_map(name).unwrap_or("none");
    let keys = [
        ("engine", json!(engine)),
        ("methods", json!(methods)),
        ("seconds", json!(started.elapsed().as_secs_f64())),
    ];
    keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// Writes the lines of one count and lets them be seen at once. Returns what it wrote.
pub fn write(
    session: &Session,
    out: &mut Output,
    label: Option<Label>,
    count: &Count,
    extra: &Map<String, Value>,
) -> Result<String> {
    let lines = if session.flag("json") {
        json_lines(label, count, extra)
    } else {
        count.printed(label.map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
    };
    for line in &lines {
        out.line(line)?;
    }
    Ok(lines.into_iter().map(|line| line + "\n").collect())
}

fn json_lines(label: Option<Label>, count: &Count, extra: &Map<String, Value>) -> Vec<String> {
    let line = |(key, total): (Option<String>, BigUint)| {
        let key = key.map(|key| key.parse::<u32>().map_or(json!(key), |number| json!(number)));
        let fields = [
            label.clone(),
            count.number().map(|number| ("number", json!(number))),
            count.by.map(|by| by.name()).zip(key),
            Some(("count", json!(total.to_string()))),
        ];
        let fields = fields.into_iter().flatten().map(|(name, value)| (name.to_owned(), value));
        Value::Object(fields.chain(extra.clone()).collect()).to_string()
    };
    count.rows().into_iter().map(line).collect()
}
