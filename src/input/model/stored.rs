//! What exports and journals keep of a model.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::json;

use super::reading::Reading;
use super::value::Value;

/// The keys that say what is counted, with what their files held.
#[derive(Clone)]
pub struct Stored(pub(super) BTreeMap<&'static str, Value>);

impl Stored {
    pub fn set(&mut self, key: &'static str, text: String) {
        self.0.insert(key, Value::Text(text));
    }

    pub fn append(&mut self, key: &'static str, more: Vec<String>) {
        if let Value::List(entries) = self.0.entry(key).or_insert(Value::List(Vec::new())) {
            entries.extend(more);
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn set_reading(&mut self, reading: Reading) {
        self.set(Reading::KEY, reading.word().to_owned());
    }

    /// On one line. Stored words that name no reading have the first.
    pub fn json(&self) -> String {
        let mut keys = self.0.clone();
        if keys.get(Reading::KEY) == Some(&Value::Text(Reading::First.word().into())) {
            keys.remove(Reading::KEY);
        }
        json!(keys).to_string()
    }

    /// JSON's strings, switches and lists are also TOML's, but for one control character.
    pub fn toml(&self) -> String {
        self.0
            .iter()
            .map(|(key, value)| format!("{key} = {}\n", json!(value)))
            .join("")
            .replace('\u{7f}', "\\u007f")
    }
}
