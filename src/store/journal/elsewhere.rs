//! What a journal's count keeps under `--scratch`: the parts of its sweeps, and what its shards tell each other.

use std::path::{self, Path};

use super::file::Journal;
use super::record::{self, Record};
use super::shard::Shard;
use crate::base::{Control, Error, Result, Stop, refuse};
use crate::problem::{Cube, Fingerprint, Tally};
use crate::store::scratch::Folder;

/// The one record that the shards of a folder all need: a split, or the count of a sweep.
const NEWS: &str = "news";
/// With a shard's index after it, the mark that its journal has the news.
const TAKEN: &str = "taken-";

impl Journal {
    /// The folder for the parts of the problem's sweep. Parts that lie elsewhere are not silently given up.
    pub(crate) fn parts(&self, problem: Fingerprint, scratch: Option<&Path>) -> Result<Option<Folder>> {
        let Some(known) = self.known_parts(problem) else {
            return Ok(scratch.map(|scratch| self.folder(scratch, problem, "sweep")));
        };
        let here = scratch.map(|scratch| known.moved_to(scratch));
        if known.exists() && !here.as_ref().is_some_and(Folder::exists) {
            refuse!(
                "{} keeps its sweep in {}; name the folder above that with --scratch, or delete it to redo the sweep",
                self.path.display(),
                known.path().display()
            );
        }
        Ok(here)
    }

    /// Where the journal last saw them.
    pub(crate) fn known_parts(&self, problem: Fingerprint) -> Option<Folder> {
        self.contents.lock().parts.get(&problem.to_string()).cloned()
    }

    /// Records that the folder has got a new file. That the journal grows shows a script that the sweep gets on.
    pub(crate) fn save_parts(&self, problem: Fingerprint, folder: &Folder) -> Result<()> {
        let folder = absolute(folder.path())?;
        self.save(Record::Parts { problem: problem.to_string(), folder })
    }

    /// Records where the parts are, if that is new.
    pub(crate) fn find_parts(&self, problem: Fingerprint, folder: &Folder) -> Result<()> {
        let path = absolute(folder.path())?;
        match self.known_parts(problem) {
            Some(known) if known.path() == Path::new(&path) => Ok(()),
            _ => self.save_parts(problem, folder),
        }
    }

    /// The whole count of a problem that the shards sweep together. `sweep` is called unless one has it already.
    pub(crate) fn share_count(
        &self,
        problem: Fingerprint,
        scratch: &Path,
        sweep: impl FnOnce() -> Result<Tally>,
    ) -> Result<Tally> {
        let folder = self.folder(scratch, problem, "sweep");
        let news =
            |tally: &Tally| Record::Swept { problem: problem.to_string(), counts: record::counts(tally) };
        let stored = || self.contents.lock().swept.get(&problem.to_string()).cloned();
        if stored().is_none() {
            let found = match folder.read(NEWS)? {
                Some(posted) => Ok(posted),
                None => sweep().map(|tally| news(&tally)),
            };
            // Even an empty folder asks any shard that knows the count to post it.
            if let Ok(_) | Err(Error::Stopped(Stop::Waiting)) = found {
                folder.create()?;
            }
            self.save(found?)?;
        }
        let Some(tally) = stored() else { refuse!("{} is of another count", folder.path().display()) };
        self.hand_round(&folder, &news(&tally))?;
        Ok(tally)
    }

    /// Sees to it that the journal has the split, which only one shard makes. `kind` tells splits apart.
    pub(crate) fn share_split(
        &self,
        problem: Fingerprint,
        kind: &str,
        scratch: &Path,
        control: &Control,
        split: impl FnOnce() -> Result<Vec<Cube>>,
    ) -> Result<()> {
        let folder = self.folder(scratch, problem, kind);
        if self.split(problem).is_none() {
            folder.create()?;
            let _others_wait = folder.lock(control)?;
            let news = match folder.read(NEWS)? {
                Some(posted) => posted,
                None => Record::split(problem, &split()?),
            };
            folder.post(NEWS, &news)?;
            self.save(news)?;
        }
        self.sign_off(&folder)
    }

    /// Posts the count of a sweep in the place of its parts, if its folder is still there.
    fn hand_round(&self, folder: &Folder, news: &Record) -> Result<()> {
        match folder.post(NEWS, news) {
            Err(error) if error.is_about_a_missing_file() => return Ok(()),
            posted => posted?,
        }
        folder.remove_files(|name| name.ends_with(".plan"))?;
        folder.remove_files(|name| name.starts_with(|first: char| first.is_ascii_digit()))?;
        self.sign_off(folder)
    }

    /// The last shard to take the news removes the folder.
    fn sign_off(&self, folder: &Folder) -> Result<()> {
        let Shard { index, count } = self.shard().unwrap_or(Shard::WHOLE);
        self.sync()?;
        folder.mark(&format!("{TAKEN}{index}"))?;
        let taken = folder.names()?.iter().filter(|name| name.starts_with(TAKEN)).count();
        if taken == count { folder.remove() } else { Ok(()) }
    }

    /// All the shards of a count get the same one, and any other journal one of its own.
    fn folder(&self, scratch: &Path, problem: Fingerprint, kind: &str) -> Folder {
        let owner = match self.shard() {
            Some(shard) => shard.count.to_string(),
            None => absolute(&self.path).unwrap_or_default(),
        };
        let words = [self.question(), problem.to_string(), kind.to_owned(), owner];
        Folder::new(scratch, words.iter().fold(Fingerprint::EMPTY, |hash, word| hash.and_text(word)))
    }
}

fn absolute(path: &Path) -> Result<String> {
    let absolute = path::absolute(path).map_err(Error::reading(path))?;
    let Some(text) = absolute.to_str() else {
        refuse!("a journal cannot name {}, which is not UTF-8", path.display())
    };
    Ok(text.to_owned())
}
