//! `FILE.partial`: the finished lines of a range or a survey, kept as they come, until `FILE` is written.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use boardsat::{Error, Result};
use parking_lot::Mutex;

use super::session::Session;

/// Without a file it does nothing, as where the lines go to standard output and so are seen at once.
#[derive(Default)]
pub struct Partial(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// The file of `-o`.
    target: Option<PathBuf>,
    /// Whether the lines are held here too, for a failure to tell.
    is_held: bool,
    finished: String,
    kept: Option<Draft>,
}

/// A file whose lines agree with ours as far as both go.
struct Draft {
    path: PathBuf,
    /// Locked, so that no other process adds to it.
    file: File,
    text: String,
}

impl Partial {
    pub fn begin(session: &Session) -> Result<Partial> {
        let Some(target) = session.output_path().filter(|path| path.is_file() || !path.exists()) else {
            return Ok(Partial::default());
        };
        session.ledger.writes(&name(target, 1), "-o")?;
        Ok(Partial::held(session, Some(target.to_owned())))
    }

    /// For lines that are no part of the output. Without a file, a failure prints them.
    pub fn of_unseen_lines(session: &Session) -> Result<Partial> {
        let partial = Partial::begin(session)?;
        let has_file = partial.0.lock().target.is_some();
        Ok(if has_file { partial } else { Partial::held(session, None) })
    }

    fn held(session: &Session, target: Option<PathBuf>) -> Partial {
        let state = Arc::new(Mutex::new(State { target, is_held: true, ..State::default() }));
        let partial = Partial(state.clone());
        session.console.on_failure(move |_| {
            let State { finished, kept, .. } = &*state.lock();
            match kept {
                _ if finished.is_empty() => None,
                Some(kept) if kept.text.starts_with(finished) => {
                    Some(format!("the finished lines are in {}", kept.path.display()))
                }
                _ => Some(format!("the finished lines are:\n{}", finished.trim_end())),
            }
        });
        partial
    }

    /// All the lines of one count.
    pub fn add(&self, lines: &str) -> Result<()> {
        let State { target, is_held, finished, kept } = &mut *self.0.lock();
        if *is_held {
            finished.push_str(lines);
        }
        let Some(target) = target.as_ref().filter(|_| !lines.is_empty()) else { return Ok(()) };
        // The lines before these have been compared already.
        let known = finished.len() - lines.len();
        let agrees = |kept: &Draft| agree(&kept.text.as_bytes()[known..], lines.as_bytes());
        let kept = match kept {
            Some(kept) if agrees(kept) => kept,
            _ => kept.insert(Draft::claim(target, finished)?),
        };
        kept.catch_up(finished).map_err(Error::writing(&kept.path))
    }

    /// Once the whole file is written, its start is of no more use.
    pub fn end(self) {
        let State { finished, kept, .. } = std::mem::take(&mut *self.0.lock());
        if let Some(kept) = kept.filter(|kept| kept.text == finished) {
            drop(fs::remove_file(kept.path));
        }
    }
}

impl Draft {
    /// The first name that is free, or that an attempt at the same lines has left. Other lines are never replaced.
    fn claim(target: &Path, finished: &str) -> Result<Draft> {
        let mut number = 0;
        loop {
            number += 1;
            let path = name(target, number);
            // Opening a pipe would wait for ever.
            if path.exists() && !path.is_file() {
                continue;
            }
            let file = match File::options().append(true).create(true).open(&path) {
                Err(error) if error.kind() == ErrorKind::PermissionDenied && path.exists() => continue,
                opened => opened.map_err(Error::writing(&path))?,
            };
            let is_free = !matches!(file.try_lock(), Err(TryLockError::WouldBlock));
            let bytes = fs::read(&path).map_err(Error::reading(&path))?;
            if is_free
                && agree(&bytes, finished.as_bytes())
                && let Ok(text) = String::from_utf8(bytes)
            {
                return Ok(Draft { path, file, text });
            }
        }
    }

    fn catch_up(&mut self, finished: &str) -> io::Result<()> {
        let more = finished.get(self.text.len()..).unwrap_or_default();
        // Half a line would pass for a smaller count.
        self.file
            .write_all(more.as_bytes())
            .inspect_err(|_| drop(self.file.set_len(self.text.len() as u64)))?;
        self.text.push_str(more);
        Ok(())
    }
}

fn agree(one: &[u8], other: &[u8]) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

/// `FILE.partial`, and then `FILE.2.partial` and so on.
fn name(target: &Path, number: usize) -> PathBuf {
    target.with_added_extension(if number == 1 { "partial".into() } else { format!("{number}.partial") })
}
