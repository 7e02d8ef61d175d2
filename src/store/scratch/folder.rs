//! A folder of files that appear whole, and then never change.
//!
//! That is all that processes need to work together, even if they are killed or run twice: of two that publish
//! the same name, the first stands.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::{Builder, NamedTempFile};

use crate::base::{Control, Error, Result, input, refuse};
use crate::problem::Fingerprint;
use crate::store::mounts;

/// The name of such a folder is this and a fingerprint. No other is ever removed.
const PREFIX: &str = "boardsat-";
/// How a notice starts. The number is the version of the formats of the whole folder.
const SIGNATURE: &str = "boardsat-scratch 1 ";
const BETWEEN_TRIES_TO_LOCK: Duration = Duration::from_millis(20);
/// A network file system keeps a folder for as long as any of its files is open, so the tries must end.
const TRIES_TO_REMOVE: usize = 100;

#[derive(Clone, PartialEq, Eq)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn new(scratch: &Path, name: Fingerprint) -> Folder {
        Folder(scratch.join(format!("{PREFIX}{name}")))
    }

    /// `None` unless the path could be one of ours.
    pub fn at(path: PathBuf) -> Option<Folder> {
        let name = path.file_name()?.to_str()?.strip_prefix(PREFIX)?;
        (name.len() == 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(Folder(path))
    }

    /// Where it would be, had it been moved there.
    pub fn moved_to(&self, scratch: &Path) -> Folder {
        Folder(scratch.join(self.0.file_name().unwrap_or_default()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn exists(&self) -> bool {
        self.0.exists()
    }

    pub fn create(&self) -> Result<()> {
        fs::create_dir_all(&self.0).map_err(Error::writing(&self.0))
    }

    /// Those of its files, drafts included. A folder that is not there has none.
    pub fn names(&self) -> Result<Vec<String>> {
        let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
        let names = fs::read_dir(&self.0).and_then(|entries| entries.map_ok(name).collect());
        Ok(unless_gone(names).map_err(Error::reading(&self.0))?.unwrap_or_default())
    }

    /// A file that is to be published under this name, and whose own name starts with it.
    pub(super) fn draft(&self, name: &str) -> Result<NamedTempFile> {
        let draft = Builder::new().prefix(&format!("{name}.")).suffix(".draft").tempfile_in(&self.0);
        // tempfile's own message would name the draft once more.
        draft.map_err(|error| Error::writing(&self.0.join(name))(error.kind().into()))
    }

    /// Does nothing if another process was first, or has removed the draft.
    pub(super) fn publish(&self, draft: NamedTempFile, name: &str) -> Result<()> {
        let path = self.0.join(name);
        let publish = || {
            // The files from which this was made may be removed next, so it must outlast a loss of power.
            mounts::sync(draft.as_file())?;
            mounts::rename_if_new(draft, &path)?;
            mounts::sync(&File::open(&self.0)?)
        };
        match publish() {
            Err(error) if matches!(error.kind(), ErrorKind::AlreadyExists | ErrorKind::NotFound) => Ok(()),
            published => published.map_err(Error::writing(&path)),
        }
    }

    /// Publishes a notice: a value in JSON, after its checksum.
    pub fn post(&self, name: &str, value: &impl Serialize) -> Result<()> {
        let draft = self.draft(name)?;
        let json = serde_json::json!(value).to_string();
        let line = format!("{SIGNATURE}{} {json}\n", self.checksum(name, &json));
        draft.as_file().write_all(line.as_bytes()).map_err(Error::writing(&self.0.join(name)))?;
        self.publish(draft, name)
    }

    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.0.join(name);
        let Some(bytes) = unless_gone(fs::read(&path)).map_err(Error::reading(&path))? else {
            return Ok(None);
        };
        let text = str::from_utf8(&bytes).map_err(|_| damaged(&path))?;
        if let ["boardsat-scratch", format, ..] = text.splitn(3, ' ').collect_vec()[..]
            && format.parse().is_ok_and(|format: u32| format > 1)
        {
            refuse!("{} has a newer format; upgrade boardsat", path.display());
        }
        let notice = text.strip_prefix(SIGNATURE).and_then(|rest| rest.trim_end().split_once(' '));
        let intact = notice.filter(|&(checksum, json)| checksum == self.checksum(name, json));
        intact.and_then(|(_, json)| serde_json::from_str(json).ok()).map(Some).ok_or_else(|| damaged(&path))
    }

    /// It covers the names too, so that a notice from elsewhere is not believed.
    fn checksum(&self, name: &str, json: &str) -> String {
        let own = self.0.file_name().unwrap_or_default().to_string_lossy();
        format!("{:08x}", crc32fast::hash(format!("{own}/{name} {json}").as_bytes()))
    }

    /// Waits until no other process has the file that this returns. A file system without locks lets all in.
    pub fn lock(&self, control: &Control) -> Result<File> {
        let path = self.0.join("lock");
        let file = File::create(&path).map_err(Error::writing(&path))?;
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            control.check()?;
            std::thread::sleep(BETWEEN_TRIES_TO_LOCK);
        }
        Ok(file)
    }

    /// Makes an empty file, if the folder is still there.
    pub fn mark(&self, name: &str) -> Result<()> {
        let path = self.0.join(name);
        unless_gone(File::create(&path)).map(drop).map_err(Error::writing(&path))
    }

    pub fn remove_files(&self, is_spent: impl Fn(&str) -> bool) -> Result<()> {
        for name in self.names()?.into_iter().filter(|name| is_spent(name)) {
            let path = self.0.join(name);
            unless_gone(fs::remove_file(&path)).map_err(Error::writing(&path))?;
        }
        Ok(())
    }

    pub fn remove(&self) -> Result<()> {
        // Notices go first, so that a kill leaves none that speaks of missing parts.
        self.remove_files(|name| name.ends_with(".plan"))?;
        self.remove_files(|_| true)?;
        // A finished shard that is run again adds its mark for as long as the folder is there.
        for _ in 0..TRIES_TO_REMOVE {
            match fs::remove_dir_all(&self.0) {
                Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => {}
                _ => break,
            }
        }
        Ok(())
    }
}

pub(super) fn damaged(file: &Path) -> Error {
    let folder = file.parent().unwrap_or(file).display();
    input!("{} is damaged; restore it, or delete {folder} to redo that work", file.display())
}

fn unless_gone<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    #[test]
    fn marks_that_come_during_a_removal_go_too() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder::new(scratch.path(), Fingerprint::EMPTY);
        let start = Barrier::new(2);
        for _ in 0..200 {
            folder.create().unwrap();
            thread::scope(|scope| {
                scope.spawn(|| {
                    folder.mark("taken-1").unwrap();
                    start.wait();
                    for shard in 2..=20 {
                        folder.mark(&format!("taken-{shard}")).unwrap();
                    }
                });
                start.wait();
                folder.remove().unwrap();
            });
            assert!(!folder.exists(), "{:?} are left", folder.names());
        }
    }
}
