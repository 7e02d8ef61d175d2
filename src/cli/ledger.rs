//! The files that one command reads and writes. No output may replace an input, or another output.

use std::cell::RefCell;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};

use boardsat::Result;

use super::status::refuse;

/// A file, however it is spelt or linked to.
#[derive(PartialEq, Eq)]
enum Identity {
    Existing { device: u64, inode: u64 },
    New(PathBuf),
}

struct Entry {
    identity: Identity,
    path: PathBuf,
    /// The option that writes it, or `None` if it is only read.
    option: Option<&'static str>,
}

#[derive(Default)]
pub struct Ledger(RefCell<Vec<Entry>>);

impl Ledger {
    pub fn reads(&self, path: &Path) -> Result<()> {
        self.enter(path, None)
    }

    pub fn writes(&self, path: &Path, option: &'static str) -> Result<()> {
        self.enter(path, Some(option))
    }

    fn enter(&self, path: &Path, option: Option<&'static str>) -> Result<()> {
        let Some(identity) = identify(path) else { return Ok(()) };
        let (entry, mut entries) = (Entry { identity, path: path.to_owned(), option }, self.0.borrow_mut());
        for earlier in entries.iter().filter(|earlier| earlier.identity == entry.identity) {
            let (writer, other) =
                if earlier.option.is_some() { (earlier, &entry) } else { (&entry, earlier) };
            let name = writer.path.display();
            match (writer.option, other.option) {
                (Some(first), Some(second)) => {
                    refuse!(
                        "{first} and {second} name the same file, {name}; two outputs cannot go to the same place"
                    )
                }
                (Some(option), None) => {
                    refuse!("{option} would replace {name}, which is the same file as an input; name another")
                }
                (None, _) => {}
            }
        }
        entries.push(entry);
        Ok(())
    }
}

/// `None` for a device or a pipe, which is written to and not replaced.
fn identify(path: &Path) -> Option<Identity> {
    if let Ok(file) = fs::metadata(path) {
        return file.is_file().then(|| Identity::Existing { device: file.dev(), inode: file.ino() });
    }
    // A link may lead to a file that this command has yet to make.
    let path = path::absolute(path).ok()?;
    let path = fs::read_link(&path).map_or(path.clone(), |target| path.with_file_name(target));
    Some(Identity::New(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?)))
}
