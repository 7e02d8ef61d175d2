//! An open journal: looking work up, and appending it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::contents::{Contents, Finished, has_lock};
use super::layer::LayerFile;
use super::migration;
use super::record::{self, Record, StoredCheck};
use super::shard::Shard;
use super::total::Total;
use crate::base::{Error, Result, refuse, text};
use crate::problem::{Cube, Fingerprint, Tally};
use crate::store::mounts;
use crate::store::scratch::Folder;

/// Each record reaches the system at once, which survives a kill. Reaching the disk can wait this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// A file of finished work, from which a stopped count resumes. [`Spec::journal`](crate::Spec::journal) opens one.
///
/// ```
/// let folder = tempfile::tempdir().unwrap();
/// let (spec, settings) = (boardsat::Model::new("place", "8").spec()?, Default::default());
/// let journal = spec.journal(&folder.path().join("queens"), None, &settings)?;
/// assert!(!journal.holds_work());
/// spec.question()?.ask(&settings).keeping(&journal)?.count()?;
/// assert!(journal.holds_work());
/// journal.sync()?;
/// # Ok::<(), boardsat::Error>(())
/// ```
pub struct Journal {
    pub(crate) path: PathBuf,
    pub(crate) layer: LayerFile,
    file: Mutex<(File, Instant)>,
    pub(super) contents: Mutex<Contents>,
    /// The problems that this run has taken up.
    stated: Mutex<BTreeSet<String>>,
    /// The problems with stored work that this run does not state.
    outdated: BTreeSet<String>,
    earlier_shards: Vec<PathBuf>,
}

impl Journal {
    /// Opens or starts the journal of a question. One that is refused is left as it was.
    pub(crate) fn open(path: &Path, question: &str, shard: Option<Shard>) -> Result<Journal> {
        let writing = Error::writing(path);
        let mut file = File::options().read(true).append(true).create(true).open(path).map_err(&writing)?;
        if !file.metadata().map_err(&writing)?.is_file() {
            refuse!("{} is not a regular file, so it cannot be a journal", path.display());
        }
        let is_locked = has_lock(file.try_lock(), path)?;
        let (contents, whole) = Contents::parse(&mut file, path)?;
        if whole > 0 && contents.question != question {
            refuse!(
                "{} is the journal of another count, {}; name another file, or go on with that count: \
                 boardsat count {word} --journal {word}{shard}",
                path.display(),
                contents.question,
                word = text::shell_word(path),
                shard = contents.shard.map_or(String::new(), |shard| format!(" --shard {shard}")),
            );
        }
        if whole > 0 && contents.shard != shard {
            let part = contents.shard.map_or("the whole count".into(), |s| format!("shard {s}"));
            refuse!("{} is the journal of {part}; name another file", path.display());
        }
        let journal = Journal {
            path: path.to_owned(),
            layer: LayerFile::new(path, question),
            file: Mutex::new((file, Instant::now())),
            contents: Mutex::new(Contents { question: question.to_owned(), shard, is_locked, ..contents }),
            stated: Mutex::default(),
            outdated: BTreeSet::new(),
            earlier_shards: shard
                .map_or(Vec::new(), |shard| migration::earlier_shards(path, question, shard)),
        };
        journal.layer.check_owner()?;
        journal.file.lock().0.set_len(whole).map_err(&writing)?;
        if whole == 0 {
            journal.append(&Record::Start {
                question: question.to_owned(),
                shard,
                splitting: migration::SPLITTING,
            })?;
        }
        Ok(journal)
    }

    /// Every file that a journal of this name may write.
    pub fn files(path: &Path) -> [PathBuf; 3] {
        let LayerFile { path: layer, draft, .. } = LayerFile::new(path, "");
        [path.to_owned(), layer, draft]
    }

    /// The question of the journal in this file, or `None` if it is no journal.
    pub(crate) fn question_in(path: &Path) -> Result<Option<String>> {
        Ok(match Record::first_in(path)? {
            Some(Record::Start { question, .. }) => Some(question),
            _ => None,
        })
    }

    pub(crate) fn require_own(&self, question: &str) -> Result<()> {
        if self.question() != question {
            refuse!("the journal is of another count, {}", self.question());
        }
        Ok(())
    }

    pub(crate) fn question(&self) -> String {
        self.contents.lock().question.clone()
    }

    /// Removes the layer and the parts that belong to this finished problem, or to an outdated one.
    pub(crate) fn discard_layer(&self, problem: Fingerprint) -> Result<()> {
        let is_spent = |own: &String| *own == problem.to_string() || self.outdated.contains(own);
        if self.layer.problem()?.as_ref().is_some_and(is_spent) {
            self.layer.remove()?;
        }
        // The parts of shards are not one journal's to remove.
        let parts =
            if self.shard().is_none() { self.contents.lock().parts.clone() } else { Default::default() };
        for (_, folder) in parts.iter().filter(|(own, folder)| is_spent(own) && folder.exists()) {
            self.sync()?;
            folder.remove()?;
        }
        // A kill in the middle of a save leaves this behind.
        self.layer.remove_draft();
        Ok(())
    }

    /// Whether an earlier release began some shard of this count, be it this one.
    pub(crate) fn has_earlier_shards(&self) -> bool {
        !self.earlier_shards.is_empty()
    }

    /// Takes over the cubes that such a shard has of the problem, unless there are some already.
    pub(crate) fn adopt_split(&self, problem: Fingerprint) -> Result<()> {
        if self.split(problem).is_none()
            && let Some(cubes) = migration::earlier_split(&self.earlier_shards, problem)
        {
            self.save_split(problem, &cubes)?;
        }
        Ok(())
    }

    pub(crate) fn shard(&self) -> Option<Shard> {
        self.contents.lock().shard
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.contents.lock().is_locked
    }

    /// Whether the same command would now have less to do.
    pub fn holds_work(&self) -> bool {
        let contents = self.contents.lock();
        let records =
            contents.cubes.len() + contents.totals.len() + contents.swept.len() + contents.facts.len();
        let has_plan = |folder: &Folder| {
            folder.names().is_ok_and(|names| names.iter().any(|name| name.ends_with(".plan")))
        };
        records > 0
            || contents.parts.values().any(has_plan)
            || self.layer.problem().is_ok_and(|problem| problem.is_some())
    }

    /// Every problem on which work is stored.
    pub(crate) fn problems(&self) -> Result<BTreeSet<String>> {
        let layer = self.layer.problem()?;
        let contents = self.contents.lock();
        let sweeps = contents.parts.keys().chain(contents.swept.keys());
        Ok(contents.splits.keys().chain(contents.totals.keys()).chain(sweeps).cloned().chain(layer).collect())
    }

    /// Whether it has work on a problem that is still stated and has not come up yet, but for totals by this method.
    pub(crate) fn has_unused_work_besides(&self, method: &str) -> Result<bool> {
        let problems = self.problems()?;
        let (contents, stated) = (self.contents.lock(), self.stated.lock());
        let is_by_method =
            |own| contents.totals.get(own).is_some_and(|total| total.method.as_deref() == Some(method));
        Ok(problems
            .iter()
            .any(|own| !is_by_method(own) && !stated.contains(own) && !self.outdated.contains(own)))
    }

    /// Their records stay in the file, in case they are stated again. A layer is too large to keep.
    pub(crate) fn set_aside(&mut self, outdated: BTreeSet<String>) {
        self.outdated = outdated;
    }

    /// Notes that this run's answer rests on the problem.
    pub(crate) fn take_up(&self, problem: Fingerprint) {
        self.stated.lock().insert(problem.to_string());
    }

    pub(crate) fn split(&self, problem: Fingerprint) -> Option<Vec<Cube>> {
        self.contents.lock().splits.get(&problem.to_string()).cloned()
    }

    pub(crate) fn cube(&self, problem: Fingerprint, index: usize) -> Option<Total> {
        self.contents.lock().cubes.get(&(problem.to_string(), index)).cloned()
    }

    /// Whether no other method has counted any cube of the problem.
    pub(crate) fn has_only_cubes_by(&self, problem: Fingerprint, method: &str) -> bool {
        let problem = problem.to_string();
        self.contents
            .lock()
            .cubes
            .iter()
            .all(|((own, _), cube)| *own != problem || cube.method.as_deref() == Some(method))
    }

    /// Whether it has cubes, parts or a layer of the problem.
    pub(crate) fn has_begun(&self, problem: Fingerprint) -> bool {
        let has_layer = !matches!(self.layer.heading(problem), Ok(None));
        has_layer || self.known_parts(problem).is_some() || self.split(problem).is_some()
    }

    pub(crate) fn total(&self, problem: Fingerprint) -> Option<Total> {
        self.contents.lock().totals.get(&problem.to_string()).cloned()
    }

    pub(crate) fn fact(&self, name: &str) -> Option<u32> {
        self.contents.lock().facts.get(name).copied()
    }

    pub(crate) fn claims(&self, name: &str) -> Vec<u32> {
        self.contents.lock().claims(name)
    }

    pub(crate) fn save_split(&self, problem: Fingerprint, cubes: &[Cube]) -> Result<()> {
        self.save(Record::split(problem, cubes))
    }

    pub(crate) fn save_cube(
        &self,
        problem: Fingerprint,
        index: usize,
        tally: &Tally,
        method: &str,
        word_of: Option<String>,
    ) -> Result<()> {
        let problem = problem.to_string();
        let counts = record::counts(tally);
        self.save(Record::Cube { problem, index, counts, method: Some(method.to_owned()), word_of })
    }

    pub(crate) fn save_total(
        &self,
        problem: Fingerprint,
        Total { tally, method, check, word_of }: &Total,
    ) -> Result<()> {
        let check = check
            .as_ref()
            .map(|check| StoredCheck { by: check.by.clone(), counts: record::counts(&check.tally) });
        self.save(Record::Total {
            problem: problem.to_string(),
            counts: record::counts(tally),
            method: method.clone(),
            check,
            word_of: word_of.clone(),
        })
    }

    pub(crate) fn save_fact(&self, name: &str, value: u32) -> Result<()> {
        if self.fact(name) == Some(value) {
            return Ok(());
        }
        self.save(Record::Fact { name: name.to_owned(), value })
    }

    /// Replaces an earlier result, unless that is the same.
    pub(crate) fn save_result(&self, share: serde_json::Map<String, serde_json::Value>) -> Result<()> {
        let finished = Finished { share, problems: self.stated.lock().clone() };
        if self.contents.lock().result.as_ref() == Some(&finished) {
            return Ok(());
        }
        self.save(Record::Result { problems: Some(finished.problems), share: finished.share })
    }

    /// Makes sure that everything written is on the disk.
    pub fn sync(&self) -> Result<()> {
        mounts::sync(&self.file.lock().0).map_err(Error::writing(&self.path))
    }

    pub(super) fn save(&self, record: Record) -> Result<()> {
        self.append(&record)?;
        self.contents.lock().take_in(record);
        Ok(())
    }

    fn append(&self, record: &Record) -> Result<()> {
        let (file, synced) = &mut *self.file.lock();
        let mut write = || {
            let whole = file.seek(std::io::SeekFrom::End(0))?;
            // Half a record in front of the next one would read as damage.
            file.write_all(record.line().as_bytes()).inspect_err(|_| drop(file.set_len(whole)))?;
            if synced.elapsed() > SYNC_INTERVAL {
                *synced = Instant::now();
                mounts::sync(file)?;
            }
            Ok(())
        };
        write().map_err(Error::writing(&self.path))
    }
}
