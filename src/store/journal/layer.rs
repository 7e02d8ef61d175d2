//! The file beside a journal that holds the frontier engine's latest layer.
//!
//! A layer can be gigabytes and only the newest matters, so it is replaced whole instead of appended.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::migration;
use crate::base::{Control, Error, Result, input, refuse};
use crate::problem::Fingerprint;
use crate::store::mounts;
use crate::store::scratch::{PartWriter, Spill};

/// All that decides what the states of a layer mean.
#[derive(Clone, Serialize, Deserialize)]
pub struct SweepId {
    /// With dashes for its spaces. Format 1 has none.
    pub name: Option<String>,
    /// Of the meaning of a key's bits. Format 1 has revision 1.
    pub revision: u32,
    /// The fingerprint of the steps, and of where each memory lies in the key.
    pub layout: String,
}

impl SweepId {
    pub fn new(name: &str, revision: u32, layout: Fingerprint) -> SweepId {
        SweepId { name: Some(name.replace(' ', "-")), revision, layout: layout.to_string() }
    }

    pub fn may_be(&self, name: &str) -> bool {
        self.name.as_ref().is_none_or(|own| *own == name.replace(' ', "-"))
    }

    pub fn fits(&self, other: &SweepId) -> bool {
        (self.revision, &self.layout) == (other.revision, &other.layout)
    }
}

/// The first line of the file.
pub struct Heading {
    format: u32,
    /// As it stands in the file.
    line: String,
    question: String,
    problem: String,
    pub sweep: SweepId,
    pub step: usize,
}

impl Heading {
    const SIGNATURE: &str = "boardsat-layer";
    const FORMAT: u32 = 3;
    const LONGEST: u64 = 300;

    fn parse(line: String) -> Option<Heading> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (question, problem, name, revision, layout, step) = match words[..] {
            [Heading::SIGNATURE, "1", question, problem, layout, step] => {
                (question, problem, None, "1", layout, step)
            }
            [Heading::SIGNATURE, "2" | "3", question, problem, name, revision, layout, step] => {
                (question, problem, Some(name), revision, layout, step)
            }
            _ => return None,
        };
        let sweep = SweepId {
            name: name.map(str::to_owned),
            revision: revision.parse().ok()?,
            layout: layout.into(),
        };
        Some(Heading {
            format: words[1].parse().ok()?,
            question: question.into(),
            problem: problem.into(),
            sweep,
            step: step.parse().ok()?,
            line,
        })
    }
}

/// The layer of the count of one question.
pub struct LayerFile {
    pub path: PathBuf,
    pub draft: PathBuf,
    question: String,
}

impl LayerFile {
    pub fn new(journal: &Path, question: &str) -> LayerFile {
        let question = Fingerprint::EMPTY.and_text(question).to_string();
        LayerFile {
            path: journal.with_added_extension("layer"),
            draft: journal.with_added_extension("layer.new"),
            question,
        }
    }

    /// Saves the states before `step`, which `fill` writes.
    pub fn save(
        &self,
        problem: Fingerprint,
        sweep: &SweepId,
        step: usize,
        fill: impl FnOnce(&PartWriter) -> Result<()>,
    ) -> Result<()> {
        let SweepId { name, revision, layout } = sweep;
        let name = name.as_deref().unwrap_or("unnamed");
        let start = format!("{} {} {}", Heading::SIGNATURE, Heading::FORMAT, self.question);
        let heading = format!("{start} {problem} {name} {revision} {layout} {step}\n");
        let write = || {
            let part = PartWriter::headed(&self.draft, &heading)?;
            fill(&part)?;
            let file = part.finish(&heading)?;
            mounts::sync(&file)
                .and_then(|()| fs::rename(&self.draft, &self.path))
                .map_err(Error::writing(&self.path))
        };
        write().inspect_err(|_| self.remove_draft())
    }

    /// The layer that has this heading. One of an earlier format is copied, a block at a time, by `respill`.
    pub fn open(
        &self,
        heading: &Heading,
        mut respill: impl FnMut(u32, &[u64], &PartWriter) -> Result<()>,
    ) -> Result<Spill> {
        if heading.format == Heading::FORMAT {
            return Spill::headed(&self.path, &heading.line, damaged);
        }
        let copy = PartWriter::nameless(
            self.path.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new(".")),
        )?;
        let is_whole =
            migration::read_layer(&self.path, &heading.line, |limbs, words| respill(limbs, words, &copy))?;
        if is_whole { Ok(Spill::of(copy)) } else { Err(damaged(&self.path)) }
    }

    /// Removes a layer that no sweep can continue. One that only seems so through damage is refused and kept.
    pub fn set_aside(&self, heading: &Heading, control: &Control) -> Result<()> {
        self.open(heading, |_, _, _| control.check())?;
        self.remove()
    }

    pub fn damaged(&self) -> Error {
        damaged(&self.path)
    }

    /// The heading of the saved layer of this problem, if there is one.
    pub fn heading(&self, problem: Fingerprint) -> Result<Option<Heading>> {
        Ok(self.any_heading()?.filter(|heading| heading.problem == problem.to_string()))
    }

    pub(super) fn problem(&self) -> Result<Option<String>> {
        Ok(self.any_heading()?.map(|heading| heading.problem))
    }

    /// For a sweep that has got further, and is kept elsewhere.
    pub fn remove_that_of(&self, problem: Fingerprint) -> Result<()> {
        if self.heading(problem)?.is_some() { self.remove() } else { Ok(()) }
    }

    pub(super) fn remove(&self) -> Result<()> {
        fs::remove_file(&self.path).map_err(Error::writing(&self.path))
    }

    pub(super) fn remove_draft(&self) {
        drop(fs::remove_file(&self.draft));
    }

    /// Refuses a layer that another count left under this name.
    pub(super) fn check_owner(&self) -> Result<()> {
        if self.any_heading()?.is_some_and(|heading| heading.question != self.question) {
            refuse!("{} belongs to another count; delete it or name another journal", self.path.display());
        }
        Ok(())
    }

    fn any_heading(&self) -> Result<Option<Heading>> {
        let file = match File::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(Error::reading(&self.path))?,
        };
        let mut line = String::new();
        BufReader::new(file.take(Heading::LONGEST)).read_line(&mut line).map_err(|_| self.damaged())?;
        let format = line.strip_prefix(Heading::SIGNATURE).and_then(|rest| rest.split_whitespace().next());
        if format.and_then(|format| format.parse().ok()) > Some(Heading::FORMAT) {
            refuse!(
                "{} has a newer format; upgrade boardsat, or delete it to redo that sweep",
                self.path.display()
            );
        }
        Heading::parse(line).map(Some).ok_or_else(|| self.damaged())
    }
}

fn damaged(path: &Path) -> Error {
    input!("{} is damaged; delete it to redo that sweep", path.display())
}
