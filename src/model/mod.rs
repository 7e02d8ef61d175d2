//! Models: a puzzle as keys and values, from a file, the command line or a program.

mod drawings;
mod file;
pub mod keys;
mod methods;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::error::{Result, input, refuse};
use crate::text;
pub use drawings::Files;
use keys::{KEYS, Key, Kind, Role, Shape};

/// A puzzle with its board and options: what a model file or a command line says.
///
/// The keys are the options of the `boardsat` command, without their dashes.
///
/// ```
/// use boardsat::{Model, Settings};
///
/// let model = Model::new("tile", "6x10").with("tiles", "pentominoes")?.with("distinct", "true")?;
/// assert_eq!(model.question()?.count(&Settings::default())?.total(), 2339u32.into());
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    values: BTreeMap<&'static str, Value>,
    /// Remarks on the input, such as a title line that was skipped.
    pub(crate) notes: Vec<String>,
    /// For a drawn board, such as "40 cells marked '.'".
    pub(crate) marks: Option<String>,
    /// Whether `read_drawings` has been through it.
    is_read: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Switch(bool),
    Text(String),
    List(Vec<String>),
    /// The text of a board's file. This and the next wait for `read_drawings`, since other keys decide
    /// what they mean, and are never stored.
    Drawn {
        source: String,
        text: String,
    },
    /// Each mention of tiles: a word, or the drawings of one file.
    Mentions(Vec<Vec<String>>),
}

impl Key {
    pub fn named(name: &str) -> Result<&'static Key> {
        text::choose("key", name, &KEYS.iter().map(|key| (key.name, key)).collect_vec())
    }

    /// Reads a value as it would be typed after the option.
    pub fn parse(&self, word: &str) -> Result<Value> {
        const ANSWERS: [(&str, bool); 8] = [
            ("true", true),
            ("yes", true),
            ("on", true),
            ("1", true),
            ("false", false),
            ("no", false),
            ("off", false),
            ("0", false),
        ];
        Ok(match self.shape {
            Shape::Switch => Value::Switch(
                text::look_up(word, &ANSWERS)
                    .ok_or_else(|| input!("{} is true or false, not '{word}'", self.name))?,
            ),
            Shape::Text(_) => Value::Text(word.to_owned()),
            Shape::List(_) | Shape::Groups(_) => self.parse_list(&[word.to_owned()], None),
        })
    }

    /// Reads the values of a list that was given several times. The names of `files` are not split.
    pub fn parse_list(&self, words: &[String], files: Option<&Files>) -> Value {
        let is_tiles = self.name == "tiles";
        let separates = |c: char| match self.shape {
            Shape::Groups(_) => c == ';',
            _ => c == ',' || c == ';' || (c.is_whitespace() && !is_tiles),
        };
        let mut entries = Vec::new();
        for word in words {
            // A tile that is drawn on several lines is one entry, whatever sets its cells apart.
            if is_tiles && word.trim().contains('\n') {
                entries.push(word.as_str());
                continue;
            }
            let mut rest = word.as_str();
            while !rest.is_empty() {
                let file_end =
                    files.filter(|_| is_tiles).and_then(|files| files.end_of_name(rest, separates));
                let (entry, after) = rest.split_at(file_end.or(rest.find(separates)).unwrap_or(rest.len()));
                entries.push(entry.trim());
                rest = after.trim_start_matches(separates);
            }
        }
        Value::List(entries.into_iter().filter(|entry| !entry.is_empty()).map(Into::into).collect())
    }
}

impl Model {
    /// A puzzle (`quarter`, `halve`, `place`, `tile` or `tour`) on a board (a size, a range or a drawing).
    pub fn new(puzzle: &str, board: &str) -> Model {
        let mut model = Model::default();
        model.put_text("puzzle", puzzle);
        model.put_text("board", board);
        model
    }

    /// Sets a key to a value as it would be typed on the command line, or to `true` or `false`.
    /// A change to what is counted drops the key `expect`, so set that last.
    pub fn with(mut self, key: &str, value: &str) -> Result<Model> {
        let (key, before) = (Key::named(key)?, self.clone());
        self.values.insert(key.name, key.parse(value)?);
        if !self.counts_the_same(&before) {
            self.remove("expect");
        }
        Ok(self)
    }

    /// Returns the value that was there.
    pub(crate) fn put(&mut self, key: &Key, value: Value) -> Option<Value> {
        self.values.insert(key.name, value)
    }

    /// Takes over another model's keys, and returns those whose values that changed.
    pub(crate) fn overlay(&mut self, other: Model) -> Vec<&'static str> {
        self.notes.extend(other.notes);
        let mut replaces = |(key, value): &(&'static str, Value)| {
            self.values.insert(key, value.clone()).is_some_and(|old| old != *value)
        };
        other.values.into_iter().filter(|entry| replaces(entry)).map(|(key, _)| key).collect()
    }

    pub(crate) fn put_text(&mut self, key: &'static str, text: &str) {
        self.values.insert(key, Value::Text(text.to_owned()));
    }

    pub(crate) fn remove(&mut self, key: &str) {
        self.values.remove(key);
    }

    pub(crate) fn switch(&self, key: &str) -> bool {
        self.values.get(key) == Some(&Value::Switch(true))
    }

    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        if let Some(Value::Text(text)) = self.values.get(key) { Some(text) } else { None }
    }

    pub(crate) fn list(&self, key: &str) -> &[String] {
        if let Some(Value::List(entries)) = self.values.get(key) { entries } else { &[] }
    }

    /// The words of each group. Spaces part them only where there are no commas: `a1,b2 c1,c2` might be
    /// one group or two.
    pub(crate) fn groups(&self, key: &str) -> Result<Vec<Vec<String>>> {
        let mut groups = Vec::new();
        for entry in self.list(key) {
            let words = match entry.contains([',', '\n']) {
                true => entry.split(',').map(str::trim).filter(|word| !word.is_empty()).collect_vec(),
                false => entry.split_whitespace().collect_vec(),
            };
            if words.is_empty() || words.iter().any(|word| word.contains(char::is_whitespace)) {
                refuse!(
                    "--{key} '{}' is not plainly one group; put , between cells and ; between groups",
                    text::one_line(entry)
                );
            }
            groups.push(words.into_iter().map(str::to_owned).collect());
        }
        Ok(groups)
    }

    /// Whether the key says anything: a switch that is off, or an empty list, does not.
    pub(crate) fn has(&self, key: &str) -> bool {
        match self.values.get(key) {
            None | Some(Value::Switch(false)) => false,
            Some(Value::List(entries)) => !entries.is_empty(),
            Some(_) => true,
        }
    }

    pub(crate) fn kind(&self) -> Result<Kind> {
        let name = self
            .text("puzzle")
            .ok_or_else(|| input!("the model has no puzzle; add a line such as puzzle = \"place\""))?;
        text::choose("puzzle", name, &Kind::NAMES)
    }

    pub(crate) fn counts_the_same(&self, other: &Model) -> bool {
        self.problem_keys() == other.problem_keys()
    }

    /// The keys that say what is counted, as one line of JSON. Exports and journals store this.
    pub(crate) fn problem_json(&self) -> String {
        debug_assert!(self.is_read, "what is stored must stand alone");
        serde_json::json!(self.problem_keys()).to_string()
    }

    /// The same keys as a model file. JSON's strings, switches and lists are also TOML's.
    pub(crate) fn problem_toml(&self) -> String {
        self.problem_keys()
            .into_iter()
            .map(|(key, value)| format!("{key} = {}\n", serde_json::json!(value)))
            .collect()
    }

    fn problem_keys(&self) -> BTreeMap<&str, &Value> {
        let stated = KEYS.iter().filter(|key| key.role == Role::Problem && self.has(key.name));
        stated.map(|key| (key.name, &self.values[key.name])).collect()
    }
}
