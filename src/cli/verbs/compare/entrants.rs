//! What takes part: formulas, ours and the user's, and solvers.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use boardsat::encoding::Encodings;
use boardsat::{CnfFile, Error, Question, Result, Settings, Solver};
use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::cli::entry::Entry;
use crate::cli::method::{self, is_one_program};
use crate::cli::session::Session;

/// One formula of a board.
pub struct Formula {
    pub name: String,
    /// What makes a run use it.
    pub options: Vec<String>,
    pub size: (u32, u64),
    pub encoding_seconds: f64,
    /// `None` for one of ours.
    pub copy: Option<Duplicate>,
}

/// What the runs read of a user's formula, since the file may be a pipe, or be edited meanwhile.
pub struct Duplicate {
    pub file: NamedTempFile,
    pub original: String,
    pub checksum: u32,
}

/// One value for each key of `--encoding`.
pub struct Combination {
    pairs: Vec<String>,
    settings: Settings,
}

impl Combination {
    /// Every combination of the values that are joined by `+`.
    pub fn all(encodings: &[String], basic: &Settings) -> Result<Vec<Combination>> {
        let pairs: Vec<_> = encodings.iter().map(|pair| Encodings::split_pair(pair)).try_collect()?;
        let by_key = pairs.iter().map(|pair| pair.0).unique().map(|key| {
            let values = pairs.iter().filter(|pair| pair.0 == key).flat_map(|pair| pair.1.split('+'));
            values.map(|value| (key, value)).collect_vec()
        });
        let mut combinations = Vec::new();
        for chosen in by_key.multi_cartesian_product() {
            let mut settings = basic.clone();
            for (key, value) in &chosen {
                settings.encodings.choose(key, value)?;
            }
            let pairs = chosen.iter().map(|(key, value)| format!("{key}={value}")).collect();
            combinations.push(Combination { pairs, settings });
        }
        Ok(combinations)
    }

    pub fn formula(&self, question: &Question) -> Result<Formula> {
        let size = question.ask(&self.settings).formula_size()?;
        Ok(Formula {
            name: if self.pairs.is_empty() { "default".into() } else { self.pairs.join(",") },
            options: self.pairs.iter().map(|pair| format!("--encoding={pair}")).collect(),
            size: size.answer,
            encoding_seconds: size.elapsed.as_secs_f64(),
            copy: None,
        })
    }
}

pub fn users_formula(entry: &Entry, question: &Question, settings: &Settings) -> Result<Formula> {
    let started = Instant::now();
    let (bytes, original) = entry.bytes(question, settings)?;
    let encoding_seconds = if entry.is_encoder() { started.elapsed().as_secs_f64() } else { 0.0 };
    let size = CnfFile::read(&bytes[..], original.as_ref())?.size();
    let copy = tempfile::Builder::new()
        .prefix("boardsat-")
        .tempfile()
        .map_err(Error::writing(&std::env::temp_dir()))?;
    fs::write(copy.path(), &bytes).map_err(Error::writing(copy.path()))?;
    let copy = Some(Duplicate { file: copy, original, checksum: crc32fast::hash(&bytes) });
    Ok(Formula { name: entry.word.to_owned(), options: Vec::new(), size, encoding_seconds, copy })
}

/// A solver with its arguments.
pub struct Configuration {
    pub name: String,
    /// What makes a run use it.
    pub options: Vec<String>,
    /// Of a program or a library, which may be rebuilt between two runs.
    pub checksum: Option<u32>,
    pub is_on_path: bool,
    pub is_outside: bool,
}

impl Configuration {
    /// `arguments` go to each that is a program. With no words, a run chooses the `usual` one by itself.
    pub fn all(
        words: &[String],
        arguments: &[String],
        usual: &Solver,
        session: &Session,
    ) -> Result<Vec<Configuration>> {
        if words.is_empty() {
            return Ok(vec![Configuration {
                name: usual.built_in_name().expect("the usual solvers are built in").into(),
                options: Vec::new(),
                checksum: None,
                is_on_path: false,
                is_outside: false,
            }]);
        }
        let mut configurations = Vec::new();
        for name in words.iter().flat_map(|word| split(word)) {
            let mut options = vec![format!("--solver={name}")];
            let path = match method::configured(name, &[], session)? {
                Solver::Program { path, .. } => {
                    options.extend(arguments.iter().map(|argument| format!("--solver-arg={argument}")));
                    path
                }
                Solver::Library { path } => path,
                _ => PathBuf::new(),
            };
            let is_outside = !path.as_os_str().is_empty();
            let is_on_path = is_outside && !path.is_file();
            let file = if is_on_path { method::on_path(&path) } else { Some(path) };
            let checksum = file.and_then(|file| fs::read(file).ok()).map(|bytes| crc32fast::hash(&bytes));
            configurations.push(Configuration {
                name: name.to_owned(),
                options,
                checksum,
                is_on_path,
                is_outside,
            });
        }
        Ok(configurations)
    }
}

/// At each `+` and `,` that is not in quotes.
fn split(word: &str) -> Vec<&str> {
    if is_one_program(word) {
        return vec![word];
    }
    let (mut parts, mut start, mut quote) = (Vec::new(), 0, None);
    for (place, mark) in word.char_indices() {
        match (quote, mark) {
            (None, '"' | '\'') => quote = Some(mark),
            (None, '+' | ',') => {
                parts.push(word[start..place].trim());
                start = place + 1;
            }
            _ if quote == Some(mark) => quote = None,
            _ => {}
        }
    }
    parts.push(word[start..].trim());
    parts
}
