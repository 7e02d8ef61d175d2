//! The key `with`, whose value becomes the clauses themselves: a text for each file, and a line for each clause.

use std::path::{Path, PathBuf};

use super::files::{Files, Use};
use super::value::Value;
use super::words::Model;
use crate::base::{Result, limits, refuse, text};
use crate::cnf::CnfFile;

impl Model {
    /// Replaces the name of each file by its clauses, and returns those files.
    pub(super) fn open_clauses(&mut self, files: &Files) -> Result<Vec<PathBuf>> {
        let mut opened = Vec::new();
        self.fill_clauses(|word| {
            let Some(path) = files.named(word, Use::Clauses)? else { return Ok(None) };
            CnfFile::open(opened.push_mut(path)).map(Some)
        })?;
        Ok(opened)
    }

    /// The clauses of each file, which may also have been written out in place of its name.
    pub(crate) fn read_clauses(&mut self) -> Result<Vec<CnfFile>> {
        let mut files = Vec::new();
        self.fill_clauses(|word| {
            let is_clauses =
                word.is_empty() || word.contains('\n') || word.split_whitespace().last() == Some("0");
            if !is_clauses {
                refuse!("--with '{:.200}' is no file, and no clauses such as '1 -2 0'", text::one_line(word));
            }
            let file = files.push_mut(CnfFile::read(word.as_bytes(), Path::new("--with"))?);
            Ok((file.bare_text() != word).then(|| file.clone()))
        })?;
        Ok(files)
    }

    /// Offers each word to `open`, and takes the clauses that it gives for it. Comments and spacing are dropped,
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
