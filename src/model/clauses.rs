//! The key `with`, whose value becomes the clauses themselves, a line for each.

use std::path::{Path, PathBuf};

use super::files::Files;
use super::words::Model;
use crate::error::{Result, refuse};
use crate::export::CnfFile;
use crate::{limits, text};

impl Model {
    /// Replaces the name of a file by its clauses, and returns that file.
    pub(super) fn open_clauses(&mut self, files: &Files) -> Result<Option<PathBuf>> {
        let Some(path) = self.text("with").and_then(|word| files.named(word)) else { return Ok(None) };
        self.put_clauses(&CnfFile::open(&path)?)?;
        Ok(Some(path))
    }

    /// Comments and spacing are dropped, so that a journal does not depend on them.
    pub(super) fn put_clauses(&mut self, file: &CnfFile) -> Result<()> {
        if let Some(shortfall) = file.shortfall() {
            refuse!("{shortfall}; if that is all of them, mend or remove its header");
        }
        self.notes.extend(file.oddity());
        let text = file.bare_text();
        limits::FILE_BYTES.check(text.len())?;
        self.put_text("with", &text);
        Ok(())
    }

    /// The clauses, which may also have been written out in place of a file's name.
    pub(crate) fn read_clauses(&mut self) -> Result<Option<CnfFile>> {
        let Some(word) = self.text("with") else { return Ok(None) };
        let is_clauses =
            word.is_empty() || word.contains('\n') || word.split_whitespace().last() == Some("0");
        if !is_clauses {
            refuse!("--with '{:.200}' is no file, and no clauses such as '1 -2 0'", text::one_line(word));
        }
        let file = CnfFile::read(word.as_bytes(), Path::new("--with"))?;
        if file.bare_text() != word {
            self.put_clauses(&file)?;
        }
        Ok(Some(file))
    }
}
