//! The file beside a journal that holds the frontier engine's latest layer.
//!
//! A layer can be gigabytes and only the newest matters, so it is replaced whole instead of appended.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::base::{Control, Error, Result, input, refuse};
use crate::problem::Fingerprint;
use crate::store::mounts;

/// No block is longer, so a damaged length cannot ask for much memory.
const MOST_WORDS_IN_A_BLOCK: usize = 1 << 24;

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
    question: String,
    problem: String,
    pub sweep: SweepId,
    pub step: usize,
}

impl Heading {
    const SIGNATURE: &str = "boardsat-layer";
    const LONGEST: u64 = 300;

    fn line(&self) -> String {
        let Heading { question, problem, sweep: SweepId { name, revision, layout }, step } = self;
        let name = name.as_deref().unwrap_or("unnamed");
        format!("{} 2 {question} {problem} {name} {revision} {layout} {step}\n", Heading::SIGNATURE)
    }

    fn parse(words: &[&str]) -> Option<Heading> {
        let (question, problem, name, revision, layout, step) = match *words {
            [Heading::SIGNATURE, "1", question, problem, layout, step] => {
                (question, problem, None, "1", layout, step)
            }
            [Heading::SIGNATURE, "2", question, problem, name, revision, layout, step] => {
                (question, problem, Some(name), revision, layout, step)
            }
            _ => return None,
        };
        let sweep = SweepId {
            name: name.map(str::to_owned),
            revision: revision.parse().ok()?,
            layout: layout.into(),
        };
        Some(Heading { question: question.into(), problem: problem.into(), sweep, step: step.parse().ok()? })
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

    /// Saves the states before `step`, as blocks of words that each come with a tag.
    pub fn save<'a>(
        &self,
        problem: Fingerprint,
        sweep: &SweepId,
        step: usize,
        blocks: impl Iterator<Item = (u32, &'a [u64])>,
    ) -> Result<()> {
        let heading = Heading {
            question: self.question.clone(),
            problem: problem.to_string(),
            sweep: sweep.clone(),
            step,
        };
        let saved = self.write_draft(&heading, blocks).and_then(|()| fs::rename(&self.draft, &self.path));
        if saved.is_err() {
            self.remove_draft();
        }
        saved.map_err(Error::writing(&self.path))
    }

    fn write_draft<'a>(
        &self,
        heading: &Heading,
        blocks: impl Iterator<Item = (u32, &'a [u64])>,
    ) -> io::Result<()> {
        let mut file = BufWriter::with_capacity(1 << 20, File::create(&self.draft)?);
        let mut checksum = crc32fast::Hasher::new();
        let mut put = |bytes: &[u8]| {
            checksum.update(bytes);
            file.write_all(bytes)
        };
        put(heading.line().as_bytes())?;
        // An empty block ends the file.
        for (tag, words) in blocks.filter(|(_, words)| !words.is_empty()).chain([(0, &[][..])]) {
            put(bytemuck::cast_slice(&[tag, words.len() as u32]))?;
            put(bytemuck::cast_slice(words))?;
        }
        file.write_all(&checksum.finalize().to_le_bytes())?;
        file.flush()?;
        mounts::sync(file.get_ref())
    }

    /// The heading of the saved layer of this problem, if there is one.
    pub fn heading(&self, problem: Fingerprint) -> Result<Option<Heading>> {
        Ok(self.open()?.map(|(heading, ..)| heading).filter(|heading| heading.problem == problem.to_string()))
    }

    pub(super) fn problem(&self) -> Result<Option<String>> {
        Ok(self.open()?.map(|(heading, ..)| heading.problem))
    }

    /// Hands over the blocks. They may be trusted only once this has succeeded.
    pub fn load(&self, mut take: impl FnMut(u32, &[u64]) -> Result<()>) -> Result<()> {
        let Some((_, mut file, mut checksum)) = self.open()? else { return Err(self.damaged()) };
        let mut words: Vec<u64> = Vec::new();
        let mut get = |bytes: &mut [u8]| file.read_exact(bytes).map_err(|_| self.damaged());
        loop {
            let mut head = [0u32; 2];
            get(bytemuck::cast_slice_mut(&mut head))?;
            let [tag, length] = head;
            words.resize((length as usize).min(MOST_WORDS_IN_A_BLOCK), 0);
            get(bytemuck::cast_slice_mut(&mut words))?;
            checksum.update(bytemuck::cast_slice(&head));
            checksum.update(bytemuck::cast_slice(&words));
            if words.is_empty() {
                break;
            }
            take(tag, &words)?;
        }
        let mut stored = [0; 4];
        get(&mut stored)?;
        if stored == checksum.finalize().to_le_bytes() { Ok(()) } else { Err(self.damaged()) }
    }

    /// Removes a layer that no sweep can continue. One that only seems so through damage is refused and kept.
    pub fn set_aside(&self, control: &Control) -> Result<()> {
        self.load(|_, _| control.check())?;
        self.remove()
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
        if self.open()?.is_some_and(|(heading, ..)| heading.question != self.question) {
            refuse!("{} belongs to another count; delete it or name another journal", self.path.display());
        }
        Ok(())
    }

    fn open(&self) -> Result<Option<(Heading, BufReader<File>, crc32fast::Hasher)>> {
        let mut file = match File::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => BufReader::new(opened.map_err(Error::reading(&self.path))?),
        };
        let mut line = String::new();
        file.by_ref().take(Heading::LONGEST).read_line(&mut line).map_err(|_| self.damaged())?;
        let words: Vec<&str> = line.split_whitespace().collect();
        if let [Heading::SIGNATURE, format, ..] = words[..]
            && format.parse().is_ok_and(|format: u32| format > 2)
        {
            refuse!(
                "{} has a newer format; upgrade boardsat, or delete it to redo that sweep",
                self.path.display()
            );
        }
        let heading = Heading::parse(&words).ok_or_else(|| self.damaged())?;
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(line.as_bytes());
        Ok(Some((heading, file, checksum)))
    }

    pub fn damaged(&self) -> Error {
        input!("{} is damaged; delete it to redo that sweep", self.path.display())
    }
}
