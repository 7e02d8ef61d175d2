//! The model that a command line states.

use std::path::{Path, PathBuf};

use super::files::Files;
use super::keys::{Key, Kind, Shape};
use super::words::Model;
use crate::error::{Result, refuse};
use crate::export::CnfFile;
use crate::text;

impl Model {
    /// `first` is a puzzle or a model file. Each option is a key with the words of all its uses, and replaces
    /// the file's. Words may name files, and the file `-` is what `stdin` gives. Also returns the files read.
    ///
    /// ```
    /// let options = [("board", vec!["8".to_owned()]), ("remove", vec!["a1".to_owned(), "h8".to_owned()])];
    /// let (model, _) = boardsat::Model::from_command("place", &options, || Ok(String::new()))?;
    /// assert_eq!(model, boardsat::Model::new("place", "8").with("remove", "a1,h8")?);
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn from_command(
        first: &str,
        options: &[(&str, Vec<String>)],
        stdin: impl FnOnce() -> Result<String>,
    ) -> Result<(Model, Vec<PathBuf>)> {
        let (path, files) = (Path::new(first), Files::in_folder(Path::new("")));
        let is_file = (path.exists() && !path.is_dir())
            || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        let (mut model, mut sources, mut typed) = (Model::default(), Vec::new(), Model::default());
        if is_file {
            (model, sources) = Model::load_with_sources(path)?;
            sources.push(path.to_owned());
        } else {
            typed.put_text("puzzle", text::choose("puzzle", first, &Kind::NAMES)?.name());
        }
        for (name, words) in options {
            let (key, Some(last)) = (Key::named(name)?, words.last()) else { continue };
            let value = match key.shape {
                Shape::Switch | Shape::Text(_) => key.parse(last)?,
                Shape::List(_) | Shape::Groups(_) => key.parse_list(words, Some(&files)),
            };
            typed.put(key, value);
        }
        if !is_file && !typed.has("board") {
            refuse!("{0} needs a board, as in `{0} 8`", typed.kind()?.name());
        }
        typed.read_stdin(stdin)?;
        sources.extend(typed.open_files(&files)?);
        model.overlay(typed);
        Ok((model, sources))
    }

    fn read_stdin(&mut self, stdin: impl FnOnce() -> Result<String>) -> Result<()> {
        let mut stdin = Some(stdin);
        let mut read = || match stdin.take() {
            Some(stdin) => stdin(),
            None => {
                refuse!("only one of the board, --complete, --quota and --with can come from standard input")
            }
        };
        if self.text("board") == Some("-") {
            self.put_drawing("standard input", read()?);
        }
        if self.text("with") == Some("-") {
            self.put_clauses(&CnfFile::read(read()?.as_bytes(), Path::new("standard input"))?)?;
        }
        self.fill_grids(|word| if word == "-" { read().map(Some) } else { Ok(None) })
    }

    /// Takes over another model's keys. If that changes what is counted, the title and `expect` are dropped.
    fn overlay(&mut self, other: Model) {
        let (before, mut replaced) = (self.clone(), Vec::new());
        for (key, value) in other.values {
            if self.values.get(key).is_some_and(|old| *old != value) {
                replaced.push(format!("the command line replaces the model's key {key}"));
            }
            self.values.insert(key, value);
        }
        self.notes = [replaced, before.notes.clone(), other.notes].concat();
        if !self.counts_the_same(&before) {
            self.take("expect");
            self.take("title");
        }
    }
}
