//! Model files, and the drawing files that a model names.

use std::path::Path;

use itertools::Itertools;

use super::keys::{Key, Shape};
use super::{Model, Value};
use crate::board::drawing::Drawing;
use crate::error::{Result, input, refuse};
use crate::puzzle::tile::stock::split_copies;
use crate::text;

impl Model {
    /// Reads the TOML of a model file. Other files that it names are not opened; see [`Model::load`].
    pub fn parse(toml: &str) -> Result<Model> {
        let table: toml::Table =
            toml.parse().map_err(|error: toml::de::Error| input!("{}", error.to_string().trim_end()))?;
        let model = Model::from_table(table)?;
        if model.text("format").is_some_and(|version| version != "1") {
            refuse!("this model has a newer format; upgrade boardsat");
        }
        Ok(model)
    }

    /// Reads a model file, and the drawings that it names, which lie relative to it.
    pub fn load(path: impl AsRef<Path>) -> Result<Model> {
        let path = path.as_ref();
        let mut model =
            Model::parse(&text::read_file(path)?).map_err(|error| error.within(path.display()))?;
        model.read_files(path.parent().unwrap_or(Path::new("")))?;
        Ok(model)
    }

    /// The inverse of `problem_json`.
    pub(crate) fn from_json(json: &str) -> Result<Model> {
        Model::from_table(
            serde_json::from_str(json).map_err(|cause| input!("the stored model is damaged: {cause}"))?,
        )
    }

    fn from_table(table: toml::Table) -> Result<Model> {
        let mut model = Model::default();
        for (name, value) in table {
            let key = Key::named(&name)?;
            if model.put(key, convert(key, value)?).is_some() {
                refuse!("the key {} is given twice", key.name);
            }
        }
        Ok(model)
    }

    /// Replaces each word that names a file by the drawings in it, so that the model stands alone.
    pub(crate) fn read_files(&mut self, folder: &Path) -> Result<()> {
        let file = |word: &str| {
            Some(folder.join(word)).filter(|path| !word.is_empty() && path.exists() && !path.is_dir())
        };
        if let Some(path) = self.text("board").and_then(file) {
            self.put_drawing(&text::read_file(&path)?).map_err(|error| error.within(path.display()))?;
        }
        let mut entries = Vec::new();
        for entry in self.list("tiles") {
            let (word, copies) =
                if file(entry).is_some() { (entry.as_str(), None) } else { split_copies(entry) };
            let Some(path) = file(word) else {
                entries.push(entry.clone());
                continue;
            };
            let drawings = Drawing::parse_several(&text::read_file(&path)?)
                .map_err(|error| error.within(path.display()))?;
            if drawings.is_empty() {
                refuse!(
                    "{} has no drawings; mark each cell with x, and leave a blank line between tiles",
                    path.display()
                );
            }
            entries.extend(
                drawings.iter().map(|drawing| format!("{}:{}", drawing.word(), copies.unwrap_or("1"))),
            );
        }
        self.values.entry("tiles").and_modify(|tiles| *tiles = Value::List(entries));
        Ok(())
    }

    pub(crate) fn put_drawing(&mut self, text: &str) -> Result<()> {
        let drawing = Drawing::parse(text)?;
        self.notes.extend(drawing.note());
        self.put_text("board", &drawing.word());
        Ok(())
    }
}

/// Takes a number for a string, and a string for a list.
fn convert(key: &Key, value: toml::Value) -> Result<Value> {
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
            Ok(key.parse_list(&entries.iter().map(word).collect::<Result<Vec<_>>>()?))
        }
        (toml::Value::Array(groups), Shape::Groups(_)) => {
            let group = |entry: &toml::Value| match entry {
                toml::Value::Array(cells) => {
                    Ok(cells.iter().map(word).collect::<Result<Vec<_>>>()?.join(","))
                }
                _ => word(entry),
            };
            Ok(key.parse_list(&groups.iter().map(group).collect::<Result<Vec<_>>>()?))
        }
        (toml::Value::Array(rows), _) if key.name == "board" => {
            Ok(Value::Text(rows.iter().map(word).collect::<Result<Vec<_>>>()?.join("/")))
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
