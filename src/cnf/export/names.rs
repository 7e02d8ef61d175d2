//! What the variables of a user's formula mean, in the form in which `export --map` tells ours.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::{Result, input, limits, refuse, text};
use crate::problem::Lit;

/// What one literal says. A key that is misspelt would change that, so none is passed over.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Name {
    var: i64,
    pub kind: String,
    #[serde(default)]
    pub cells: Vec<String>,
    /// Tells apart choices of one kind on the same cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// For the kind `holds`, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub piece: Option<usize>,
}

impl Name {
    /// The key of a comment that has one.
    pub const COMMENT: &str = "var";

    /// Objects one after another, or arrays of them. Those of auxiliary variables say nothing, and are left out.
    pub fn read_all(text: &str, source: &str) -> Result<Vec<Name>> {
        let mut names = Vec::new();
        for value in serde_json::Deserializer::from_str(text).into_iter() {
            let entries = match value.map_err(|cause| input!("{source} is not lines of JSON: {cause}"))? {
                Value::Array(entries) => entries,
                entry => vec![entry],
            };
            for entry in entries.iter().filter(|entry| entry["kind"] != "auxiliary") {
                let shown = || text::one_line(&entry.to_string());
                let name =
                    Name::of(entry).map_err(|cause| input!("{source} has {:.200}: {cause}", shown()))?;
                names.push(name);
            }
        }
        Ok(names)
    }

    /// The same for the text of `--vars`, which must name some variable.
    pub fn read_vars(text: &str, source: &str) -> Result<Vec<Name>> {
        let names = Name::read_all(text, source)?;
        if names.is_empty() {
            refuse!("{source} names no variable");
        }
        Ok(names)
    }

    fn of(entry: &Value) -> Result<Name> {
        if !entry.is_object() {
            refuse!(r#"that is not an object such as {{"var":1,"kind":"piece","cells":["a1"]}}"#);
        }
        let name =
            Name::deserialize(entry).map_err(|cause| input!("{}", text::one_line(&cause.to_string())))?;
        if !(1..=limits::VARIABLES.most).contains(&name.var.unsigned_abs()) {
            refuse!("variables are numbered from 1 to {}", limits::VARIABLES.most);
        }
        let tidy = |word: &String| word.trim().to_lowercase();
        Ok(Name { kind: tidy(&name.kind), cells: name.cells.iter().map(tidy).collect(), ..name })
    }

    pub fn lit(&self) -> Lit {
        Lit::new(self.var.unsigned_abs() as u32 - 1, self.var < 0)
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("a name has only numbers and strings")
    }
}
