//! The results of `compare`, in each format.

use boardsat::draw;
use boardsat::text::one_line;
use itertools::Itertools;
use serde_json::json;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Csv,
    Json,
    Svg,
}

impl Format {
    pub const NAMES: [(&str, Format); 5] = [
        ("markdown", Format::Markdown),
        ("csv", Format::Csv),
        ("json", Format::Json),
        ("svg", Format::Svg),
        ("md", Format::Markdown),
    ];
}

const COLUMNS: [&str; 11] = [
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
];

pub struct Row {
    pub board: String,
    pub encoding: String,
    pub solver: String,
    pub variables: u32,
    pub clauses: u64,
    pub encoding_seconds: f64,
    /// One for each run. A run that timed out has the limit, and no answer.
    pub seconds: Vec<f64>,
    pub answers: Vec<String>,
}

impl Row {
    pub fn name(&self) -> String {
        format!("{} {} {}", self.board, self.encoding, self.solver)
    }

    fn time_outs(&self) -> usize {
        self.seconds.len() - self.answers.len()
    }

    /// Whether the median is unknown.
    pub fn is_timed_out(&self) -> bool {
        self.finished()[1].is_none()
    }

    /// The least, median and greatest time.
    pub fn spread(&self) -> [f64; 3] {
        let (sorted, runs) =
            (self.seconds.iter().copied().sorted_by(f64::total_cmp).collect_vec(), self.seconds.len());
        [sorted[0], (sorted[(runs - 1) / 2] + sorted[runs / 2]) / 2.0, sorted[runs - 1]]
    }

    /// The same, without those that a time-out hides.
    fn finished(&self) -> [Option<f64>; 3] {
        let ([least, median, most], runs, finished) = (self.spread(), self.seconds.len(), self.answers.len());
        [
            (finished > 0).then_some(least),
            (finished > runs / 2).then_some(median),
            (finished == runs).then_some(most),
        ]
    }

    fn cells(&self) -> [String; 11] {
        let [least, median, most] =
            self.finished().map(|time| time.map_or("time-out".into(), |time| format!("{time:.3}")));
        [
            self.board.clone(),
            self.encoding.clone(),
            self.solver.clone(),
            self.variables.to_string(),
            self.clauses.to_string(),
            format!("{:.3}", self.encoding_seconds),
            median,
            least,
            most,
            self.time_outs().to_string(),
            self.answers.first().cloned().unwrap_or_default(),
        ]
    }

    fn json(&self, title: &str) -> serde_json::Value {
        let [least, median, most] = self.finished();
        json!({
            "title": title, "board": self.board, "encoding": self.encoding, "solver": self.solver,
            "variables": self.variables, "clauses": self.clauses, "encode_seconds": self.encoding_seconds,
            "median_seconds": median, "min_seconds": least, "max_seconds": most,
            "runs": self.seconds.len(), "timeouts": self.time_outs(), "answer": self.answers.first(),
        })
    }
}

pub fn render(rows: &[Row], title: &str, format: Format) -> String {
    let lines = || std::iter::once(COLUMNS.map(str::to_owned)).chain(rows.iter().map(Row::cells));
    match format {
        Format::Markdown => {
            let mut lines = lines()
                .map(|cells| format!("| {} |\n", cells.iter().map(|cell| markdown(cell)).join(" | ")))
                .collect_vec();
            lines.insert(1, format!("|{}{}\n", "---|".repeat(3), "--:|".repeat(COLUMNS.len() - 3)));
            lines.concat()
        }
        Format::Csv => {
            let titles = std::iter::once("title").chain(std::iter::repeat(title));
            lines()
                .zip(titles)
                .map(|(cells, title)| {
                    format!("{},{}\n", csv(title), cells.iter().map(|cell| csv(cell)).join(","))
                })
                .collect()
        }
        Format::Json => rows.iter().map(|row| format!("{}\n", row.json(title))).collect(),
        Format::Svg => {
            let entry = |row: &Row| draw::Timing {
                name: row.name(),
                series: row.encoding.clone(),
                seconds: row.spread(),
                timed_out: row.is_timed_out(),
            };
            draw::plot(&rows.iter().map(entry).collect_vec(), title)
        }
    }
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
