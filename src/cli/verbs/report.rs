//! Printing counts, for `count`, `survey` and `merge`.

use std::time::Instant;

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
    session.console.settle();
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

/// Writes the lines of one count, and returns them as plain text.
pub fn write(
    session: &Session,
    out: &mut Output,
    label: Option<Label>,
    count: &Count,
    extra: &Map<String, Value>,
) -> Result<Vec<String>> {
    let by = count.by.map(|by| by.name());
    let lines = count.lines().into_iter().map(|(key, count)| (Some(key), count));
    let mut written = Vec::new();
    for (key, total) in lines.chain(by.is_none().then(|| (None, count.total()))) {
        let shown =
            label.as_ref().map(|(_, value)| value.as_str().map_or_else(|| value.to_string(), str::to_owned));
        let plain =
            [shown, key.clone(), Some(total.to_string())].into_iter().flatten().collect::<Vec<_>>().join(" ");
        if session.flag("json") {
            let key = by
                .zip(key)
                .map(|(by, key)| (by, key.parse::<u32>().map_or(json!(key), |number| json!(number))));
            let number = count.number().map(|number| ("number", json!(number)));
            let fields =
                [label.clone(), number, key, Some(("count", json!(total.to_string())))].into_iter().flatten();
            out.line(Value::Object(
                fields.map(|(name, value)| (name.to_owned(), value)).chain(extra.clone()).collect(),
            ))?;
        } else {
            out.line(&plain)?;
        }
        written.push(plain);
    }
    Ok(written)
}
