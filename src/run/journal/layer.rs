//! The file beside a journal that holds the frontier engine's latest layer.
//!
//! A layer can be gigabytes and only the newest matters, so it is replaced whole instead of appended.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::Journal;
use crate::error::{Error, Result, input, refuse};
use crate::problem::Fingerprint;
use crate::run::lock;

/// No block is longer, so a damaged length cannot ask for much memory.
const MOST_WORDS_IN_A_BLOCK: usize = 1 << 24;

/// The first line of the file.
struct Heading {
    question: String,
    problem: String,
    layout: String,
    step: usize,
}

const LAYER: &str = ".layer";
const DRAFT: &str = ".layer.new";

fn beside(journal: &Path, ending: &str) -> PathBuf {
    let mut path = journal.as_os_str().to_owned();
    path.push(ending);
    path.into()
}

impl Journal {
    /// Every file that a journal of this name may write.
    pub fn files(path: &Path) -> [PathBuf; 3] {
        ["", LAYER, DRAFT].map(|ending| beside(path, ending))
    }

    fn beside(&self, ending: &str) -> PathBuf {
        beside(&self.path, ending)
    }

    fn question_fingerprint(&self) -> String {
        Fingerprint::EMPTY.and_text(&lock(&self.contents).question).to_string()
    }

    /// Saves the states before `step`, as blocks of words that each come with a tag.
    pub fn save_layer<'a>(
        &self,
        (problem, layout): (Fingerprint, Fingerprint),
        step: usize,
        blocks: impl Iterator<Item = (u32, &'a [u64])>,
    ) -> Result<()> {
        let (path, draft) = (self.beside(LAYER), self.beside(DRAFT));
        let write = || {
            let writing = Error::writing(&path);
            let mut file = BufWriter::with_capacity(1 << 20, File::create(&draft).map_err(&writing)?);
            let heading =
                format!("boardsat-layer 1 {} {problem} {layout} {step}\n", self.question_fingerprint());
            let mut checksum = crc32fast::Hasher::new();
            let mut put = |bytes: &[u8]| {
                checksum.update(bytes);
                file.write_all(bytes).map_err(&writing)
            };
            put(heading.as_bytes())?;
            for (tag, words) in blocks.filter(|(_, words)| !words.is_empty()).chain([(0, &[][..])]) {
                put(bytemuck::cast_slice(&[tag, words.len() as u32]))?;
                put(bytemuck::cast_slice(words))?;
            }
            file.write_all(&checksum.finalize().to_le_bytes())
                .and_then(|()| file.flush())
                .map_err(&writing)?;
            file.get_ref().sync_data().and_then(|()| fs::rename(&draft, &path)).map_err(&writing)
        };
        write().inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    /// The step of the saved layer of this problem, if there is one.
    pub fn saved_step(&self, (problem, layout): (Fingerprint, Fingerprint)) -> Result<Option<usize>> {
        match self.open_layer()? {
            Some((heading, ..)) if heading.problem == problem.to_string() => {
                if heading.layout == layout.to_string() {
                    Ok(Some(heading.step))
                } else {
                    Err(self.damaged_layer())
                }
            }
            _ => Ok(None),
        }
    }

    /// Hands over the blocks of the saved layer. They may be trusted only once this has succeeded.
    pub fn load_layer(&self, mut take: impl FnMut(u32, &[u64]) -> Result<()>) -> Result<()> {
        let Some((_, mut file, mut checksum)) = self.open_layer()? else { return Err(self.damaged_layer()) };
        let mut words: Vec<u64> = Vec::new();
        let mut get = |bytes: &mut [u8]| file.read_exact(bytes).map_err(|_| self.damaged_layer());
        loop {
            let mut head = [0u32; 2];
            get(bytemuck::cast_slice_mut(&mut head))?;
            words.resize((head[1] as usize).min(MOST_WORDS_IN_A_BLOCK), 0);
            get(bytemuck::cast_slice_mut(&mut words))?;
            checksum.update(bytemuck::cast_slice(&head));
            checksum.update(bytemuck::cast_slice(&words));
            if words.is_empty() {
                break;
            }
            take(head[0], &words)?;
        }
        let mut stored = [0; 4];
        get(&mut stored)?;
        if stored == checksum.finalize().to_le_bytes() { Ok(()) } else { Err(self.damaged_layer()) }
    }

    pub(super) fn problem_of_layer(&self) -> Result<Option<String>> {
        Ok(self.open_layer()?.map(|(heading, ..)| heading.problem))
    }

    /// Removes the layer if it belongs to this finished problem, or to an outdated one.
    pub fn discard_layer(&self, problem: Fingerprint) -> Result<()> {
        let path = self.beside(LAYER);
        if self
            .problem_of_layer()?
            .is_some_and(|own| own == problem.to_string() || self.outdated.contains(&own))
        {
            fs::remove_file(&path).map_err(Error::writing(&path))?;
        }
        // A kill in the middle of a save leaves this behind.
        drop(fs::remove_file(self.beside(DRAFT)));
        Ok(())
    }

    /// Refuses a layer that another count left under this name.
    pub(super) fn check_layer(&self) -> Result<()> {
        if self.open_layer()?.is_some_and(|(heading, ..)| heading.question != self.question_fingerprint()) {
            refuse!(
                "{} belongs to another count; delete it or name another journal",
                self.beside(LAYER).display()
            );
        }
        Ok(())
    }

    fn open_layer(&self) -> Result<Option<(Heading, BufReader<File>, crc32fast::Hasher)>> {
        let path = self.beside(LAYER);
        let mut file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => BufReader::new(opened.map_err(Error::reading(&path))?),
        };
        let mut line = String::new();
        file.by_ref().take(200).read_line(&mut line).map_err(|_| self.damaged_layer())?;
        let ["boardsat-layer", "1", question, problem, layout, step] =
            line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return Err(self.damaged_layer());
        };
        let step = step.parse().map_err(|_| self.damaged_layer())?;
        let heading =
            Heading { question: question.into(), problem: problem.into(), layout: layout.into(), step };
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(line.as_bytes());
        Ok(Some((heading, file, checksum)))
    }

    pub fn damaged_layer(&self) -> Error {
        input!("{} is damaged; delete it to redo that sweep", self.beside(LAYER).display())
    }
}
