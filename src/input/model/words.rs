//! A model: its keys and their values.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::keys::{KEYS, Key, Kind, Role};
use super::reading::Reading;
use super::stored::Stored;
use super::value::Value;
use crate::base::{Result, input, refuse, text};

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
    pub(super) values: BTreeMap<&'static str, Value>,
    /// Remarks on the input, such as a title line that was skipped.
    pub(crate) notes: Vec<String>,
}

impl Model {
    /// A puzzle (`quarter`, `halve`, `cut`, `place`, `tile`, `tour`, `link` or `colour`) on a board (a size, a range or a drawing).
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
            self.take("expect");
            if key.name != Reading::KEY {
                self.take(Reading::KEY);
            }
        }
        Ok(self)
    }

    /// Returns the value that was there.
    pub(crate) fn put(&mut self, key: &Key, value: Value) -> Option<Value> {
        self.values.insert(key.name, value)
    }

    pub(crate) fn put_text(&mut self, key: &'static str, text: &str) {
        self.values.insert(key, Value::Text(text.to_owned()));
    }

    /// Removes a key, and returns the entries that it had if it was a list.
    ///
    /// ```
    /// let mut model = boardsat::Model::new("place", "8").with("remove", "a1,h8")?;
    /// assert_eq!(model.take("remove"), ["a1", "h8"]);
    /// assert_eq!(model, boardsat::Model::new("place", "8"));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn take(&mut self, key: &str) -> Vec<String> {
        let role = KEYS.iter().find(|known| known.name == key).map(|known| known.role);
        // `expect` holds only for what was counted.
        if role == Some(Role::Problem) && self.has(key) {
            self.values.remove("expect");
        }
        if let Some(Value::List(entries)) = self.values.remove(key) { entries } else { Vec::new() }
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

    pub(crate) fn reading(&self) -> Result<Reading> {
        match self.text(Reading::KEY) {
            Some("1") => Ok(Reading::First),
            Some("2") | None => Ok(Reading::Second),
            Some(_) => refuse!("this model has a newer reading; upgrade boardsat"),
        }
    }

    /// Whether the words were accepted when they were stored, and so are not refused as ambiguous now.
    pub(crate) fn is_settled(&self) -> bool {
        self.has(Reading::KEY)
    }

    /// Of a key that has one text or several.
    pub(crate) fn texts(&self, key: &str) -> Vec<String> {
        self.text(key).map_or_else(|| self.list(key).to_vec(), |text| vec![text.to_owned()])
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

    /// Refuses the key together with any of the others.
    pub(crate) fn keep_apart(&self, key: &str, others: &[&str], reason: &str) -> Result<()> {
        match others.iter().find(|other| self.has(key) && self.has(other)) {
            Some(other) => refuse!("--{key} cannot go with --{other}, {reason}"),
            None => Ok(()),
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

    /// The drawings must have been read, so that this stands alone.
    pub(crate) fn stored(&self) -> Stored {
        debug_assert!(
            !self.values.values().any(|value| matches!(value, Value::Drawn { .. } | Value::Mentions(_)))
        );
        Stored(self.problem_keys().into_iter().map(|(key, value)| (key, value.clone())).collect())
    }

    fn problem_keys(&self) -> BTreeMap<&'static str, &Value> {
        let stated = KEYS.iter().filter(|key| key.role == Role::Problem && self.has(key.name));
        stated.map(|key| (key.name, &self.values[key.name])).collect()
    }
}
