//! Printing counts, for `count`, `survey` and `merge`.

use boardsat::{Count, Engine, Line, Method, Report, Result};
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::output::Output;
use super::session::Session;

/// What stands before a count on its line.
pub enum Label {
    Size(usize),
    /// A place in an OEIS b-file.
    Index(i64),
    Cells(String),
}

impl Label {
    /// That of the `index`th board of a range.
    pub fn of_board(size: Option<usize>, offset: Option<i32>, index: usize) -> Option<Label> {
        size.map(|size| {
            offset.map_or(Label::Size(size), |offset| Label::Index(i64::from(offset) + index as i64))
        })
    }

    fn text(&self) -> String {
        match self {
            Label::Size(size) => size.to_string(),
            Label::Index(index) => index.to_string(),
            Label::Cells(cells) => cells.clone(),
        }
    }

    fn field(&self) -> (&'static str, Value) {
        match self {
            Label::Size(size) => ("size", json!(size)),
            Label::Index(index) => ("index", json!(index)),
            Label::Cells(cells) => ("cells", json!(cells)),
        }
    }
}

pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Map<String, Value> {
    fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// The JSON keys that say how an answer was found.
pub fn provenance<T, Q>(report: &Report<T, Q>, session: &Session) -> Map<String, Value> {
    let fields = [
        ("engine", json!(report.engine().map_or("none", Engine::name))),
        ("methods", json!(report.methods.iter().map(Method::to_string).collect_vec())),
        ("seconds", json!(report.elapsed.as_secs_f64())),
    ];
    let conflicts = report.conflicts.map(|conflicts| ("conflicts", json!(conflicts)));
    let unchecked = report.unchecked().map(|solver| ("unchecked", json!(solver.to_string_lossy())));
    let statistics = session.wants_statistics.then(|| ("stats", json!(report.statistics)));
    object(fields.into_iter().chain(conflicts).chain(unchecked).chain(statistics))
}

/// Writes the lines of one count and lets them be seen at once. Returns what it wrote.
pub fn write(
    session: &Session,
    out: &mut Output,
    label: Option<Label>,
    count: &Count,
    extra: &Map<String, Value>,
) -> Result<String> {
    let lines = if session.wants_json {
        json_lines(label, count, extra)
    } else {
        count.printed(label.as_ref().map(Label::text))
    };
    for line in &lines {
        out.line(line)?;
    }
    Ok(lines.into_iter().map(|line| line + "\n").collect())
}

fn json_lines(label: Option<Label>, count: &Count, extra: &Map<String, Value>) -> Vec<String> {
    let line = |(line, total): (Option<Line>, boardsat::BigUint)| {
        let line = line.map(|line| match line {
            Line::Number(number) => ("number", json!(number)),
            Line::Length(length) => ("length", json!(length)),
            Line::Copies(copies) => ("copies", json!(copies)),
            symmetry => ("symmetry", json!(symmetry.to_string())),
        });
        let number = count.number().map(|number| ("number", json!(number)));
        let length = count.length().map(|length| ("length", json!(length)));
        let fields = [
            label.as_ref().map(Label::field),
            number,
            length,
            line,
            Some(("count", json!(total.to_string()))),
        ];
        let mut json = object(fields.into_iter().flatten());
        json.extend(extra.clone());
        Value::Object(json).to_string()
    };
    count.rows().into_iter().map(line).collect()
}
