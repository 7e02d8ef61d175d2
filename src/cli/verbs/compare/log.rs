//! `--runs FILE`: a line of CSV for each run, written as it ends. A run that the file has is not made again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use boardsat::{Error, Result};
use serde::Deserialize;

use super::row::{Ending, Row, Run};
use super::table::csv_line;
use crate::cli::output::is_compressed;
use crate::cli::status::refuse;

const COLUMNS: [&str; 14] = [
    "title",
    "board",
    "encoding",
    "solver",
    "task",
    "seed",
    "variables",
    "clauses",
    "limit",
    "status",
    "answer",
    "seconds",
    "conflicts",
    "key",
];

/// A hash of all that a run depends on. It starts with a letter, so that no spreadsheet takes it for a number.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
pub struct Key(String);

impl Key {
    const LENGTH: usize = 17;

    /// The two halves hash the text from either end.
    pub fn of(text: &str) -> Key {
        let backwards: Vec<u8> = text.bytes().rev().collect();
        Key(format!("k{:08x}{:08x}", crc32fast::hash(text.as_bytes()), crc32fast::hash(&backwards)))
    }
}

/// What is read back.
#[derive(Deserialize)]
struct Record {
    status: Ending,
    answer: String,
    seconds: f64,
    conflicts: Option<u64>,
    key: Key,
}

pub struct Log {
    path: PathBuf,
    file: File,
    known: HashMap<Key, Run>,
}

impl Log {
    /// A file that is refused is left as it was.
    pub fn open(path: &Path) -> Result<Log> {
        if is_compressed(path) {
            refuse!("--runs is added to after each run, so it cannot be compressed; drop the .gz or .xz");
        }
        // Reading a pipe would wait for ever.
        let bytes = if path.is_file() { fs::read(path).map_err(Error::reading(path))? } else { Vec::new() };
        let whole = whole_lines(&bytes);
        let known = if bytes.is_empty() { HashMap::new() } else { read(whole, path)? };

        let mut file = File::options().create(true).append(true).open(path).map_err(Error::writing(path))?;
        if whole.len() < bytes.len() {
            file.set_len(whole.len() as u64).map_err(Error::writing(path))?;
        }
        let start = match whole.last() {
            None => csv_line(COLUMNS.map(str::to_owned)),
            Some(b'\n') => String::new(),
            Some(_) => "\n".to_owned(),
        };
        file.write_all(start.as_bytes()).map_err(Error::writing(path))?;
        Ok(Log { path: path.to_owned(), file, known })
    }

    pub fn recall(&self, key: &Key) -> Option<Run> {
        self.known.get(key).cloned()
    }

    /// `terms` are the title, the task, the seed and the limit.
    pub fn add(
        &mut self,
        [title, task, seed, limit]: [String; 4],
        row: &Row,
        run: &Run,
        key: Key,
    ) -> Result<()> {
        let status = serde_json::json!(run.ending).as_str().unwrap_or_default().to_owned();
        let line = csv_line([
            title,
            row.board.clone(),
            row.encoding.clone(),
            row.solver.clone(),
            task,
            seed,
            row.variables.to_string(),
            row.clauses.to_string(),
            limit,
            status,
            run.answer.clone(),
            format!("{:.6}", run.seconds),
            run.conflicts.map_or(String::new(), |conflicts| conflicts.to_string()),
            key.0,
        ]);
        self.file.write_all(line.as_bytes()).map_err(Error::writing(&self.path))
    }
}

/// Without a last line that a kill has torn. One that an editor has left without its line break is whole.
fn whole_lines(bytes: &[u8]) -> &[u8] {
    let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n') else { return bytes };
    let last_cell = bytes[end..].rsplit(|&byte| byte == b',').next().unwrap_or_default();
    if last_cell.len() == Key::LENGTH && last_cell[0] == b'k' { bytes } else { &bytes[..=end] }
}

fn read(bytes: &[u8], path: &Path) -> Result<HashMap<Key, Run>> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(bytes);
    let name = path.display();
    if !reader.headers().is_ok_and(|header| header.iter().eq(COLUMNS)) {
        refuse!(
            "{name} is not a file of runs as `compare` writes it: its first line is not {}; name another",
            COLUMNS.join(",")
        );
    }
    let mut known = HashMap::new();
    for (row, record) in (1..).zip(reader.deserialize()) {
        let Record { status, answer, seconds, conflicts, key } = match record {
            Ok(record) => record,
            Err(cause) => refuse!("{name} is damaged: {cause}; mend or remove that line"),
        };
        // A spreadsheet rounds a long count.
        let is_answer =
            ["found", "none"].contains(&answer.as_str()) || answer.parse::<boardsat::BigUint>().is_ok();
        if (status == Ending::Solved && !is_answer) || !(0.0..f64::INFINITY).contains(&seconds) {
            refuse!(
                "{name} is damaged: run {row} has the answer '{answer:.40}' after {seconds} s; mend or remove that line"
            );
        }
        known.insert(key, Run { ending: status, answer, seconds, conflicts });
    }
    Ok(known)
}
