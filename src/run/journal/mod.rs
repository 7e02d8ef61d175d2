//! The journal: finished work, kept so that the same command can resume. `docs/long-runs.md` has the format.

mod layer;
mod record;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::cubes::Cube;
use super::{Check, Method, Tally, Total, lock};
use crate::error::{Error, Result, input, refuse};
use crate::problem::{Fingerprint, Lit};
use record::{Checked, Record};

/// Each record reaches the system at once, which survives a kill. Reaching the disk can wait this long.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// Part `index`, from 1, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

/// What a journal holds. Problems are known by their fingerprints.
#[derive(Default)]
pub struct Contents {
    pub question: String,
    pub shard: Option<Shard>,
    splits: BTreeMap<String, Vec<Cube>>,
    cubes: FxHashMap<(String, usize), (Tally, Option<Method>)>,
    totals: FxHashMap<String, Total>,
    facts: FxHashMap<String, u32>,
    pub result: Option<Finished>,
    /// False where the file system has no locks.
    pub is_locked: bool,
}

/// A finished shard's share of the answer.
#[derive(Clone, PartialEq)]
pub struct Finished {
    pub share: serde_json::Map<String, serde_json::Value>,
    /// Those that the share was added up from. The journal may also hold work on others.
    pub problems: BTreeSet<String>,
}

pub struct Journal {
    path: PathBuf,
    file: Mutex<(File, Instant)>,
    contents: Mutex<Contents>,
    /// The problems that this run has taken up.
    stated: Mutex<BTreeSet<String>>,
    /// The problems with stored work that this run does not state.
    outdated: BTreeSet<String>,
}

impl Journal {
    /// Opens or starts the journal of a question. One that is refused is left as it was.
    pub fn open(path: &Path, question: &str, shard: Option<Shard>) -> Result<Journal> {
        let writing = Error::writing(path);
        let mut file = File::options().read(true).append(true).create(true).open(path).map_err(&writing)?;
        if !file.metadata().map_err(&writing)?.is_file() {
            refuse!("{} is not a regular file, so it cannot be a journal", path.display());
        }
        let is_locked = has_lock(file.try_lock(), path)?;
        let (contents, whole) = Contents::parse(&mut file, path)?;
        if whole > 0 && contents.question != question {
            refuse!(
                "{} is the journal of another count, {}; name another file",
                path.display(),
                contents.question
            );
        }
        if whole > 0 && contents.shard != shard {
            let part =
                contents.shard.map_or("the whole count".into(), |s| format!("shard {}/{}", s.index, s.count));
            refuse!("{} is the journal of {part}; name another file", path.display());
        }
        let journal = Journal {
            path: path.to_owned(),
            file: Mutex::new((file, Instant::now())),
            contents: Mutex::new(Contents { question: question.to_owned(), shard, is_locked, ..contents }),
            stated: Mutex::default(),
            outdated: BTreeSet::new(),
        };
        journal.check_layer()?;
        lock(&journal.file).0.set_len(whole).map_err(&writing)?;
        if whole == 0 {
            journal.append(&Record::Start { question: question.to_owned(), shard })?;
        }
        Ok(journal)
    }

    pub fn shard(&self) -> Option<Shard> {
        lock(&self.contents).shard
    }

    pub fn is_locked(&self) -> bool {
        lock(&self.contents).is_locked
    }

    /// Whether the same command would now have less to do.
    pub fn holds_work(&self) -> bool {
        let contents = lock(&self.contents);
        let has_records = contents.cubes.len() + contents.totals.len() + contents.facts.len() > 0;
        has_records || self.problem_of_layer().is_ok_and(|problem| problem.is_some())
    }

    /// Every problem on which work is stored.
    pub fn problems(&self) -> Result<BTreeSet<String>> {
        let layer = self.problem_of_layer()?;
        let contents = lock(&self.contents);
        Ok(contents.splits.keys().chain(contents.totals.keys()).cloned().chain(layer).collect())
    }

    /// Their records stay in the file, in case they are stated again. A layer is too large to keep.
    pub fn set_aside(&mut self, outdated: BTreeSet<String>) {
        self.outdated = outdated;
    }

    /// Notes that this run's answer rests on the problem.
    pub fn take_up(&self, problem: Fingerprint) {
        lock(&self.stated).insert(problem.to_string());
    }

    pub fn split(&self, problem: Fingerprint) -> Option<Vec<Cube>> {
        lock(&self.contents).splits.get(&problem.to_string()).cloned()
    }

    pub fn cube(&self, problem: Fingerprint, index: usize) -> Option<Tally> {
        lock(&self.contents).cubes.get(&(problem.to_string(), index)).map(|(tally, _)| tally.clone())
    }

    /// Whether no other method has counted any cube of the problem.
    pub fn has_only_cubes_by(&self, problem: Fingerprint, method: Method) -> bool {
        let problem = problem.to_string();
        lock(&self.contents).cubes.iter().all(|((own, _), (_, by))| *own != problem || *by == Some(method))
    }

    pub fn total(&self, problem: Fingerprint) -> Option<Total> {
        lock(&self.contents).totals.get(&problem.to_string()).cloned()
    }

    pub fn fact(&self, name: &str) -> Option<u32> {
        lock(&self.contents).fact(name)
    }

    pub fn save_split(&self, problem: Fingerprint, cubes: &[Cube]) -> Result<()> {
        let cubes =
            cubes.iter().map(|cube| (cube.weight, cube.lits.iter().map(|lit| lit.to_ipasir()).collect()));
        self.save(Record::Split { problem: problem.to_string(), cubes: cubes.collect() })
    }

    pub fn save_cube(&self, problem: Fingerprint, index: usize, tally: &Tally, method: Method) -> Result<()> {
        let (problem, counts) = (problem.to_string(), record::counts(tally));
        self.save(Record::Cube { problem, index, counts, method: Some(method) })
    }

    pub fn save_total(&self, problem: Fingerprint, Total { tally, method, check }: &Total) -> Result<()> {
        let check = check
            .as_ref()
            .map(|check| Checked { by: check.by.clone(), counts: record::counts(&check.tally) });
        self.save(Record::Total {
            problem: problem.to_string(),
            counts: record::counts(tally),
            method: *method,
            check,
        })
    }

    pub fn save_fact(&self, name: &str, value: u32) -> Result<()> {
        if self.fact(name) == Some(value) {
            return Ok(());
        }
        self.save(Record::Fact { name: name.to_owned(), value })
    }

    /// Replaces an earlier result, unless that is the same.
    pub fn save_result(&self, share: serde_json::Map<String, serde_json::Value>) -> Result<()> {
        let finished = Finished { share, problems: lock(&self.stated).clone() };
        if lock(&self.contents).result.as_ref() == Some(&finished) {
            return Ok(());
        }
        self.save(Record::Result { problems: Some(finished.problems), share: finished.share })
    }

    /// Makes sure that everything written is on the disk.
    pub fn sync(&self) -> Result<()> {
        lock(&self.file).0.sync_data().map_err(Error::writing(&self.path))
    }

    fn save(&self, record: Record) -> Result<()> {
        self.append(&record)?;
        lock(&self.contents).take_in(record);
        Ok(())
    }

    fn append(&self, record: &Record) -> Result<()> {
        let (file, synced) = &mut *lock(&self.file);
        let mut write = || {
            let whole = file.seek(std::io::SeekFrom::End(0))?;
            // Half a record in front of the next one would read as damage.
            file.write_all(record.line().as_bytes()).inspect_err(|_| drop(file.set_len(whole)))?;
            if synced.elapsed() > SYNC_INTERVAL {
                *synced = Instant::now();
                file.sync_data()?;
            }
            Ok(())
        };
        write().map_err(Error::writing(&self.path))
    }
}

/// Cluster file systems often have no locks, which is no reason not to count.
fn has_lock(attempt: std::result::Result<(), TryLockError>, path: &Path) -> Result<bool> {
    const NO_LOCKS: [i32; 4] = [libc::ENOSYS, libc::ENOLCK, libc::EOPNOTSUPP, libc::ENOTSUP];
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => refuse!("{} is in use by another process", path.display()),
        Err(TryLockError::Error(source)) => match source.raw_os_error() {
            Some(code) if !NO_LOCKS.contains(&code) => {
                Err(Error::Io { action: format!("cannot lock {}", path.display()), source })
            }
            _ => Ok(false),
        },
    }
}

impl Contents {
    /// Reads a journal without changing it.
    pub fn read(path: &Path) -> Result<Contents> {
        let mut file = File::open(path).map_err(Error::reading(path))?;
        let is_locked = has_lock(file.try_lock_shared(), path)?;
        match Contents::parse(&mut file, path)? {
            (_, 0) => refuse!("{} is empty; run its shard again", path.display()),
            (contents, _) => Ok(Contents { is_locked, ..contents }),
        }
    }

    pub fn fact(&self, name: &str) -> Option<u32> {
        self.facts.get(name).copied()
    }

    /// Equal for shards that have these same problems, and cut them into the same cubes.
    pub fn splits_fingerprint(&self, problems: &BTreeSet<String>) -> Fingerprint {
        let mut hash = Fingerprint::EMPTY;
        for problem in problems {
            hash = hash.and_text(problem);
            for cube in self.splits.get(problem).into_iter().flatten() {
                hash = hash.and([cube.weight as u32]).and(cube.lits.iter().map(|lit| lit.lidx() as u32));
            }
        }
        hash
    }

    /// The contents, and the length of the file without its torn last record.
    fn parse(file: &mut File, path: &Path) -> Result<(Contents, u64)> {
        let (mut bytes, name) = (Vec::new(), path.display());
        file.take(64).read_to_end(&mut bytes).map_err(Error::reading(path))?;
        record::check_signature(&bytes).map_err(|error| error.within(&name))?;
        file.read_to_end(&mut bytes).map_err(Error::reading(path))?;
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let mut contents = Contents::default();
        for (index, line) in bytes[..whole].split_inclusive(|&byte| byte == b'\n').enumerate() {
            if line.trim_ascii().is_empty() {
                continue;
            }
            let record = Record::parse(line, index == 0).and_then(|record| contents.take_in(record));
            record.ok_or_else(|| input!("{name} is damaged at line {}; it was left as it is", index + 1))?;
        }
        Ok((contents, whole as u64))
    }

    /// `None` if the record makes no sense here.
    fn take_in(&mut self, record: Record) -> Option<()> {
        match record {
            Record::Start { question, shard } => (self.question, self.shard) = (question, shard),
            Record::Split { problem, cubes } => {
                let cube = |(weight, lits): (u64, Vec<i32>)| {
                    lits.into_iter()
                        .map(Lit::from_ipasir)
                        .try_collect()
                        .ok()
                        .map(|lits| Cube { lits, weight })
                };
                self.splits.insert(problem, cubes.into_iter().map(cube).collect::<Option<_>>()?);
            }
            Record::Cube { problem, index, counts, method } => {
                self.splits.get(&problem)?.get(index)?;
                self.cubes.insert((problem, index), (record::tally(counts)?, method));
            }
            Record::Total { problem, counts, method, check } => {
                let check = match check {
                    Some(Checked { by, counts }) => Some(Check { by, tally: record::tally(counts)? }),
                    None => None,
                };
                self.totals.insert(problem, Total { tally: record::tally(counts)?, method, check });
            }
            Record::Fact { name, value } => drop(self.facts.insert(name, value)),
            Record::Result { problems, share } => {
                let problems = problems.unwrap_or_else(|| self.totals.keys().cloned().collect());
                self.result = Some(Finished { share, problems });
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lack_of_locks_is_passed_over() {
        let failing = |code| {
            has_lock(Err(TryLockError::Error(std::io::Error::from_raw_os_error(code))), Path::new("j"))
        };
        for code in [libc::ENOSYS, libc::ENOLCK, libc::EOPNOTSUPP] {
            assert!(!failing(code).unwrap());
        }
        assert!(failing(libc::EIO).unwrap_err().to_string().starts_with("cannot lock j"));
    }
}
