//! Reading a journal's records into what they say.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::record::{self, ON_THE_WORD_OF, Record, StoredCheck};
use super::shard::Shard;
use super::total::{Check, Total};
use crate::base::{Error, Result, input, refuse};
use crate::problem::{Cube, Fingerprint, Lit, Tally};
use crate::store::mounts;
use crate::store::scratch::Folder;

/// What a journal holds. Problems are known by their fingerprints.
#[derive(Default)]
pub struct Contents {
    pub question: String,
    pub shard: Option<Shard>,
    pub(super) splits: BTreeMap<String, Vec<Cube>>,
    pub(super) cubes: FxHashMap<(String, usize), Total>,
    pub(super) totals: FxHashMap<String, Total>,
    pub(super) parts: BTreeMap<String, Folder>,
    pub(super) swept: FxHashMap<String, Tally>,
    pub(super) facts: BTreeMap<String, u32>,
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

/// Cluster file systems often have no locks, which is no reason not to count.
pub fn has_lock(attempt: std::result::Result<(), TryLockError>, path: &Path) -> Result<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => refuse!("{} is in use by another process", path.display()),
        Err(TryLockError::Error(source)) if mounts::is_unsupported(&source) => Ok(false),
        Err(TryLockError::Error(source)) => {
            Err(Error::Io { action: format!("cannot lock {}", path.display()), source })
        }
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

    /// The values of a fact, on the word of any outside solver or of none.
    pub fn claims(&self, name: &str) -> Vec<u32> {
        let start = format!("{name}{ON_THE_WORD_OF}");
        let trusted = self.facts.range(start.clone()..).take_while(|(own, _)| own.starts_with(&start));
        trusted.map(|(_, value)| value).chain(self.facts.get(name)).copied().collect()
    }

    /// An outside solver on whose word a zero among these problems rests.
    pub fn word_behind(&self, problems: &BTreeSet<String>) -> Option<String> {
        problems.iter().find_map(|problem| self.totals.get(problem)?.word_of.clone())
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
    pub(super) fn parse(file: &mut File, path: &Path) -> Result<(Contents, u64)> {
        let mut bytes = Vec::new();
        let name = path.display();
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
    pub(super) fn take_in(&mut self, record: Record) -> Option<()> {
        match record {
            Record::Start { question, shard, .. } => (self.question, self.shard) = (question, shard),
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
            Record::Cube { problem, index, counts, method, word_of } => {
                self.splits.get(&problem)?.get(index)?;
                self.cubes.insert(
                    (problem, index),
                    Total { tally: record::tally(counts)?, method, check: None, word_of },
                );
            }
            Record::Total { problem, counts, method, check, word_of } => {
                let check = match check {
                    Some(StoredCheck { by, counts }) => Some(Check { by, tally: record::tally(counts)? }),
                    None => None,
                };
                self.totals.insert(problem, Total { tally: record::tally(counts)?, method, check, word_of });
            }
            Record::Parts { problem, folder } => {
                self.parts.insert(problem, Folder::at(folder.into())?);
            }
            Record::Swept { problem, counts } => {
                self.swept.insert(problem, record::tally(counts)?);
            }
            Record::Fact { name, value } => {
                self.facts.insert(name, value);
            }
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
        for code in [libc::ENOSYS, libc::ENOLCK, libc::EOPNOTSUPP, 524] {
            assert!(!failing(code).unwrap());
        }
        assert!(failing(libc::EIO).unwrap_err().to_string().starts_with("cannot lock j"));
    }
}
