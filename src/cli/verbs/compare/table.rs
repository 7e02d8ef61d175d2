//! The results of `compare`, as tables.

use boardsat::text::one_line;
use itertools::Itertools;
use serde_json::json;

use super::row::{Row, par2, solved, standings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Csv,
    Json,
    Picture,
}

impl Format {
    pub const NAMES: [(&str, Format); 5] = [
        ("markdown", Format::Markdown),
        ("csv", Format::Csv),
        ("json", Format::Json),
        ("svg", Format::Picture),
        ("md", Format::Markdown),
    ];
}

const COLUMNS: [&str; 14] = [
    "board",
    "encoding",
    "solver",
    "variables",
    "clauses",
    "encode s",
    "median s",
    "min s",
    "max s",
    "time-outs",
    "answer",
    "solved",
    "PAR-2 s",
    "conflicts",
];

fn cells(row: &Row) -> Vec<String> {
    let [least, median, most] =
        row.finished().map(|time| time.map_or(row.why_unsolved().into(), |time| format!("{time:.3}")));
    vec![
        row.board.clone(),
        row.encoding.clone(),
        row.solver.clone(),
        row.variables.to_string(),
        row.clauses.to_string(),
        format!("{:.3}", row.encoding_seconds),
        median,
        least,
        most,
        row.time_outs().to_string(),
        row.answer().unwrap_or_default().to_owned() + row.caveat(),
        solved(&row.runs).count().to_string(),
        format!("{:.3}", par2(&row.runs)),
        row.conflicts().map_or(String::new(), |conflicts| conflicts.to_string()),
    ]
}

pub fn as_json(rows: &[Row], title: &str) -> String {
    let object = |row: &Row| {
        let [least, median, most] = row.finished();
        json!({
            "title": title, "board": row.board, "encoding": row.encoding, "solver": row.solver,
            "variables": row.variables, "clauses": row.clauses, "encode_seconds": row.encoding_seconds,
            "median_seconds": median, "min_seconds": least, "max_seconds": most,
            "runs": row.runs.len(), "timeouts": row.time_outs(), "answer": row.answer(),
            "solved": solved(&row.runs).count(), "par2_seconds": par2(&row.runs), "conflicts": row.conflicts(),
            "unconfirmed": row.is_unconfirmed,
        })
    };
    rows.iter().map(|row| format!("{}\n", object(row))).collect()
}

pub fn as_csv(rows: &[Row], title: &str) -> String {
    let line = |first: &str, cells: Vec<String>| csv_line([first.to_owned()].into_iter().chain(cells));
    line("title", COLUMNS.map(str::to_owned).to_vec())
        + &rows.iter().map(|row| line(title, cells(row))).join("")
}

/// Several entries on several boards are also ranked over all of them.
pub fn as_markdown(rows: &[Row]) -> String {
    let (by_board, standings) = (markdown_table(&COLUMNS, 3, rows.iter().map(cells)), standings(rows));
    if standings.len() < 2 || standings.len() == rows.len() {
        return by_board;
    }
    let ranked = (1..).zip(&standings).map(|(rank, standing): (usize, _)| {
        let (entry, runs) = (standing.rows[0], &standing.runs);
        let figures =
            [solved(runs).count().to_string(), runs.len().to_string(), format!("{:.3}", par2(runs))];
        [[rank.to_string(), entry.encoding.clone() + standing.caveat(), entry.solver.clone()], figures]
            .concat()
    });
    by_board + "\n" + &markdown_table(&["rank", "encoding", "solver", "solved", "runs", "PAR-2 s"], 3, ranked)
}

/// The first so many columns have words, and the others numbers.
fn markdown_table(columns: &[&str], of_words: usize, rows: impl Iterator<Item = Vec<String>>) -> String {
    let rule = format!("|{}{}\n", "---|".repeat(of_words), "--:|".repeat(columns.len() - of_words));
    let lines = rows.map(|cells| format!("| {} |\n", cells.iter().map(|cell| markdown(cell)).join(" | ")));
    format!("| {} |\n{rule}{}", columns.join(" | "), lines.format(""))
}

pub fn csv_line(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().map(|cell| csv(&cell)).join(",") + "\n"
}

fn markdown(cell: &str) -> String {
    one_line(cell)
        .chars()
        .flat_map(|c| ["\\`*_[]<>|&".contains(c).then_some('\\'), Some(c)])
        .flatten()
        .collect()
}

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first.
fn csv(cell: &str) -> String {
    let cell = one_line(cell);
    let cell = if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell };
    if cell.contains([',', '"', ';']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}
