//! Model files.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::files::Files;
use super::keys::{Key, Shape};
use super::reading::Reading;
use super::value::Value;
use super::words::Model;
use crate::base::{Result, input, refuse, text};
use crate::input::reader::unfenced;

impl Model {
    /// Reads the TOML of a model file. Other files that it names are not opened; see [`Model::load`].
    pub fn parse(toml: &str) -> Result<Model> {
        Model::from_toml(toml, None)
    }

    /// Reads a model file, and the drawings that it names, which lie relative to it.
    pub fn load(path: impl AsRef<Path>) -> Result<Model> {
        Ok(Model::load_with_sources(path.as_ref())?.0)
    }

    /// Also returns the other files that were read.
    pub(crate) fn load_with_sources(path: &Path) -> Result<(Model, Vec<PathBuf>)> {
        let files = Files::in_folder(path.parent().unwrap_or(Path::new("")));
        let model = Model::from_toml(&text::read_file(path)?, Some(&files));
        let mut model = model.map_err(|error| error.within(path.display()))?;
        if model.text("title").is_some_and(|title| title.contains(text::ILLEGIBLE)) {
            model.notes.push(format!("save {} as UTF-8 to keep every letter of its title", path.display()));
        }
        let sources = model.open_files(&files)?;
        Ok((model, sources))
    }

    /// The inverse of `Stored::json`.
    pub(crate) fn from_json(json: &str) -> Result<Model> {
        let damaged = |cause| input!("the stored model is damaged: {cause}");
        let words: serde_json::Value = serde_json::from_str(json).map_err(damaged)?;
        if words.get("problem").is_some() {
            refuse!("this work is on a Problem from Rust or Python, which only that program can state again");
        }
        if words.get("dimacs").is_some() {
            refuse!("this work is on a DIMACS file; name that file, and give this one to --journal");
        }
        let mut model = Model::from_table(serde_json::from_value(words).map_err(damaged)?, None)?;
        if !model.is_settled() {
            model.put_text(Reading::KEY, Reading::First.word());
        }
        Ok(model)
    }

    fn from_toml(toml: &str, files: Option<&Files>) -> Result<Model> {
        let (toml, notes) = unfenced(toml)?;
        let table: toml::Table =
            toml.parse().map_err(|error: toml::de::Error| input!("{}", error.to_string().trim_end()))?;
        let model = Model { notes, ..Model::from_table(table, files)? };
        if model.text("format").is_some_and(|version| version != "1") {
            refuse!("this model has a newer format; upgrade boardsat");
        }
        Ok(model)
    }

    fn from_table(table: toml::Table, files: Option<&Files>) -> Result<Model> {
        let mut model = Model::default();
        for (name, value) in table {
            let key = Key::named(&name)?;
            if model.put(key, convert(key, value, files)?).is_some() {
                refuse!("the key {} is given twice", key.name);
            }
        }
        Ok(model)
    }
}

/// Takes a number for a string, and a string for a list.
fn convert(key: &Key, value: toml::Value, files: Option<&Files>) -> Result<Value> {
    let word = |value: &toml::Value| match value {
        toml::Value::String(text) => Ok(text.clone()),
        toml::Value::Integer(number) => Ok(number.to_string()),
        toml::Value::Boolean(answer) if key.shape == Shape::Switch => Ok(answer.to_string()),
        other => {
            Err(input!("the key {} cannot be a {}; put its value in quotes", key.name, other.type_str()))
        }
    };
    match (&value, key.shape) {
        (toml::Value::Array(entries), Shape::List(_)) => {
            Ok(key.parse_list(&entries.iter().map(word).collect::<Result<Vec<_>>>()?, files))
        }
        (toml::Value::String(entries), Shape::List(_)) => {
            Ok(key.parse_list(std::slice::from_ref(entries), files))
        }
        (toml::Value::Array(groups), Shape::Groups(_)) => {
            let group = |entry: &toml::Value| match entry {
                toml::Value::Array(cells) => {
                    Ok(cells.iter().map(word).collect::<Result<Vec<_>>>()?.join(","))
                }
                _ => word(entry),
            };
            Ok(key.parse_list(&groups.iter().map(group).collect::<Result<Vec<_>>>()?, files))
        }
        (toml::Value::Array(rows), _) if matches!(key.name, "board" | "complete") => {
            Ok(Value::Text(rows.iter().map(word).collect::<Result<Vec<_>>>()?.join("/")))
        }
        (toml::Value::Array(files), _) if key.name == "with" => {
            Ok(Value::one_or_more(files.iter().map(word).try_collect()?))
        }
        (toml::Value::Table(pairs), _) if key.name == "encoding" => Ok(Value::List(
            pairs
                .iter()
                .map(|(name, value)| word(value).map(|value| format!("{name}={value}")))
                .try_collect()?,
        )),
        _ => key.parse(&word(&value)?),
    }
}
