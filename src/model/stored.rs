//! What exports and journals keep of a model.

use std::collections::BTreeMap;

use serde_json::json;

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

    /// On one line.
    pub fn json(&self) -> String {
        json!(self.0).to_string()
    }

    /// JSON's strings, switches and lists are also TOML's.
    pub fn toml(&self) -> String {
        self.0.iter().map(|(key, value)| format!("{key} = {}\n", json!(value))).collect()
    }
}
