//! `--certificate DIR`: its files are replaced only once all the new ones are whole.

use std::fs;
use std::path::{Path, PathBuf};

use boardsat::{Certificate, Error, Result, text};
use tempfile::TempDir;

use super::output;
use super::session::Session;
use super::status::{is_lack_of_room, refuse};

/// `work` is given an empty folder, whose files then go into `target`.
pub fn write<T>(target: &Path, session: &Session, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let folder = Folder::begin(target, session)?;
    let answer = work(folder.draft.path()).map_err(|error| match error {
        // The draft is gone by the time that this is read.
        Error::Io { source, .. } if is_lack_of_room(&source) => Error::writing(target)(source),
        other => other,
    })?;
    folder.commit(session).map(|()| answer)
}

struct Folder {
    draft: TempDir,
    target: PathBuf,
}

impl Folder {
    fn begin(target: &Path, session: &Session) -> Result<Folder> {
        if target.exists() && !target.is_dir() {
            refuse!("--certificate names a folder, but {} is a file", target.display());
        }
        let [.., manifest] = Certificate::FILES;
        for file in Certificate::FILES.map(|name| target.join(name)) {
            session.ledger.writes(&file, "--certificate")?;
            if file.exists() && !target.join(manifest).exists() {
                refuse!(
                    "{} is no part of a certificate, and would be lost; name another folder",
                    file.display()
                );
            }
        }
        // The files are moved into place, so the draft must be on the same file system.
        let absolute = std::path::absolute(target).map_err(Error::writing(target))?;
        let existing = absolute.ancestors().find(|folder| folder.is_dir()).unwrap_or(&absolute);
        let draft = tempfile::Builder::new()
            .prefix(".boardsat-")
            .tempdir_in(existing)
            .map_err(Error::writing(target))?;
        output::keep_track(draft.path());
        Ok(Folder { draft, target: target.to_owned() })
    }

    fn commit(self, session: &Session) -> Result<()> {
        fs::create_dir_all(&self.target).map_err(Error::writing(&self.target))?;
        for name in Certificate::FILES {
            let (new, old) = (self.draft.path().join(name), self.target.join(name));
            if new.exists() {
                fs::rename(new, &old).map_err(Error::writing(&old))?;
            } else if old.exists() {
                fs::remove_file(&old).map_err(Error::writing(&old))?;
            }
        }
        let name = text::shell_word(&self.target);
        session
            .console
            .say(&format!("wrote a certificate; to check it, run: boardsat check {name} --checker rate"));
        Ok(())
    }
}
