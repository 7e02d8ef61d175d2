//! The key `with`, whose value becomes the clauses themselves: a text for each file, and a line for each clause.
//! What the key `vars` says of their variables goes into that text too.

use std::path::{Path, PathBuf};

use super::files::{Files, Use};
use super::value::Value;
use super::words::Model;
use crate::base::{Result, limits, refuse, text};
use crate::cnf::{CnfFile, Name};

impl Model {
    /// Replaces the name of each file by its clauses, and returns those files.
    pub(super) fn open_clauses(&mut self, files: &Files) -> Result<Vec<PathBuf>> {
        let mut opened = Vec::new();
        self.fill_clauses(|word| {
            let Some(path) = files.named(word, Use::Clauses)? else { return Ok(None) };
            CnfFile::open(opened.push_mut(path)).map(Some)
        })?;
        if let Some(word) = self.text("vars")
            && let Some(path) = files.named(word, Use::Clauses)?
        {
            let vars = text::read_file(&path)?;
            // While the file's name is at hand for a message.
            Name::read_vars(&vars, &path.display().to_string())?;
            self.put_text("vars", &vars);
            opened.push(path);
        }
        Ok(opened)
    }

    /// The clauses of each file, which may also have been written out in place of its name.
    pub(crate) fn read_clauses(&mut self) -> Result<Vec<CnfFile>> {
        let vars = self.take_vars()?;
        let mut files = Vec::new();
        self.fill_clauses(|word| {
            let is_clauses =
                word.is_empty() || word.contains('\n') || word.split_whitespace().last() == Some("0");
            if !is_clauses {
                refuse!("--with '{:.200}' is no file, and no clauses such as '1 -2 0'", text::one_line(word));
            }
            let mut file = CnfFile::read(word.as_bytes(), Path::new("--with"))?;
            if let Some(vars) = &vars {
                file = file.named(vars, "--vars")?;
            }
            let file = files.push_mut(file);
            Ok((file.bare_text() != word).then(|| file.clone()))
        })?;
        Ok(files)
    }

    fn take_vars(&mut self) -> Result<Option<String>> {
        let Some(vars) = self.text("vars").map(str::to_owned) else { return Ok(None) };
        if !self.has("with") {
            refuse!(
                "--vars says what the variables of a formula mean, so it needs --with, --cnf or --encoder"
            );
        }
        if !vars.contains('"') {
            refuse!("--vars '{:.200}' is no file, and no lines of JSON", text::one_line(&vars));
        }
        self.values.remove("vars");
        Ok(Some(vars))
    }

    /// Offers each word to `open`, and takes the clauses that it gives for it. Other comments than names are dropped, and spacing,
    /// so that a journal does not depend on them.
    pub(super) fn fill_clauses(
        &mut self,
        mut open: impl FnMut(&str) -> Result<Option<CnfFile>>,
    ) -> Result<()> {
        let mut words = self.texts("with");
        for word in &mut words {
            let Some(file) = open(word)? else { continue };
            file.require_whole()?;
            self.notes.extend(file.oddity());
            *word = file.bare_text();
        }
        limits::FILE_BYTES.check(words.iter().map(String::len).sum::<usize>())?;
        if !words.is_empty() {
            self.values.insert("with", Value::one_or_more(words));
        }
        Ok(())
    }
}
