//! The value of a key, from the words that are typed for it.

use itertools::Itertools;
use serde::Serialize;

use super::files::Files;
use super::keys::{KEYS, Key, Role, Shape};
use super::notation::mentions::Mention;
use crate::base::{Result, input, refuse, text};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Switch(bool),
    Text(String),
    List(Vec<String>),
    /// The text of a board's file. This and the next wait for the `Spec`, since other keys decide
    /// what they mean, and are never stored.
    Drawn {
        source: String,
        text: String,
    },
    #[serde(skip)]
    Mentions(Vec<Mention>),
}

impl Value {
    /// For a key that takes one text as a rule, but whose texts add up.
    pub fn one_or_more(mut texts: Vec<String>) -> Value {
        if texts.len() == 1 { Value::Text(texts.remove(0)) } else { Value::List(texts) }
    }
}

impl Key {
    pub(crate) fn named(name: &str) -> Result<&'static Key> {
        let aliases = KEYS.iter().filter_map(|key| Some((key.alias()?, key)));
        text::choose("key", name, &KEYS.iter().map(|key| (key.name, key)).chain(aliases).collect_vec())
    }

    /// Reads a value as it would be typed after the option.
    pub(crate) fn parse(&self, word: &str) -> Result<Value> {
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

    /// Reads all the uses of an option on one command line, of which there is at least one.
    pub(crate) fn parse_uses(&self, words: &[String], files: &Files) -> Result<Value> {
        match self.shape {
            Shape::List(_) | Shape::Groups(_) => Ok(self.parse_list(words, Some(files))),
            Shape::Text(_) if self.name == "with" => Ok(Value::one_or_more(words.to_vec())),
            Shape::Text(_) if self.role == Role::Problem && !words.iter().all_equal() => {
                let values = words.iter().unique().map(|word| text::one_line(word)).collect_vec();
                let advice = match self.name {
                    "piece" => format!(
                        "for one piece with all their moves write {}, and for several kinds use --army",
                        values.join("+")
                    ),
                    _ => "give one of them".to_owned(),
                };
                refuse!(
                    "--{} takes one value, but is given '{}'; {advice}",
                    self.name,
                    values.join("' and '")
                )
            }
            Shape::Switch | Shape::Text(_) => self.parse(&words[words.len() - 1]),
        }
    }

    /// Reads the values of a list that was given several times. The names of `files` are not split.
    pub(crate) fn parse_list(&self, words: &[String], files: Option<&Files>) -> Value {
        let is_tiles = self.name == "tiles";
        let separates = |c: char| match self.shape {
            Shape::Groups(_) => c == ';',
            _ => c == ',' || c == ';' || (c.is_whitespace() && !is_tiles),
        };
        let mut entries = Vec::new();
        for word in words {
            // A drawing on several lines is one entry, whatever sets its cells apart.
            if (is_tiles || self.name == "quota") && word.trim().contains('\n') {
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
