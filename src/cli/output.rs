//! Where results go: standard output, or a file that is replaced only once the new one is whole.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use boardsat::{Error, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use parking_lot::Mutex;
use tempfile::NamedTempFile;

use super::status::refuse;

/// Kept here as well, because a forced exit runs no destructors.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn remove_drafts() {
    for path in DRAFTS.lock().drain(..) {
        drop(if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) });
    }
}

/// Has a file or a folder removed even by a forced exit.
pub fn keep_track(draft: &Path) {
    DRAFTS.lock().push(draft.to_owned());
}

/// What a name says that its file holds: the extension, or the one before `.gz`.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    let name = path.file_stem().filter(|_| is_gzip(path)).map_or(path, Path::new);
    name.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// The entry of the table that a file's name ends in.
pub fn by_ending<T: Copy>(path: Option<&Path>, table: &[(&str, T)]) -> Option<T> {
    let path = path?;
    table.iter().find(|(ending, _)| has_ending(path, ending)).map(|&(_, entry)| entry)
}

pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case("gz"))
}

/// A kind that we do not write. Text under one of these names would pass for a broken picture.
pub fn names_other_picture(path: &Path) -> bool {
    let endings = "pdf tikz pgf eps ps jpg jpeg gif webp bmp tif tiff avif heic emf wmf ico svgz";
    endings.split(' ').any(|ending| has_ending(path, ending))
}

/// A temporary file beside its target.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Draft> {
        // Following a link first keeps the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            refuse!("cannot write {}: it is not a regular file", path.display());
        }
        let mode = existing.map_or(0o666, |existing| existing.permissions().mode());
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Opened by hand, so that a failure is the system's own message and names no draft.
        let create = |draft: &Path| File::options().write(true).create_new(true).mode(mode).open(draft);
        let file = tempfile::Builder::new()
            .prefix(".boardsat-")
            .make_in(folder, create)
            .map_err(Error::writing(path))?;
        keep_track(file.path());
        Ok(Draft { file, target })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn commit(self) -> Result<()> {
        self.file
            .persist(&self.target)
            .map(drop)
            .map_err(|failure| Error::writing(&self.target)(failure.error))
    }
}

enum Stream {
    Plain(Box<dyn Write>),
    Gzip(GzEncoder<Box<dyn Write>>),
}

pub struct Output {
    stream: BufWriter<Stream>,
    draft: Option<Draft>,
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Output> {
        let (sink, draft): (Box<dyn Write>, _) = match path {
            None => (Box::new(io::stdout()), None),
            // A device or a pipe cannot be replaced, only written to.
            Some(path) if path.exists() && !path.is_file() => {
                (Box::new(File::create(path).map_err(Error::writing(path))?), None)
            }
            Some(path) => {
                let draft = Draft::new(path)?;
                (Box::new(draft.file.as_file().try_clone().map_err(Error::writing(path))?), Some(draft))
            }
        };
        let stream = if path.is_some_and(is_gzip) {
            Stream::Gzip(GzEncoder::new(sink, Compression::fast()))
        } else {
            Stream::Plain(sink)
        };
        Ok(Output { stream: BufWriter::with_capacity(1 << 16, stream), draft })
    }

    pub fn stream(&mut self) -> &mut dyn Write {
        &mut self.stream
    }

    pub fn write(&mut self, text: impl Display) -> Result<()> {
        write!(self.stream, "{text}").map_err(Error::output)
    }

    /// Writes a line and lets it be seen at once.
    pub fn line(&mut self, line: impl Display) -> Result<()> {
        writeln!(self.stream, "{line}").and_then(|()| self.stream.flush()).map_err(Error::output)
    }

    pub fn finish(mut self) -> Result<()> {
        self.stream.flush().map_err(Error::output)?;
        if let Stream::Gzip(encoder) = self.stream.get_mut() {
            encoder.try_finish().map_err(Error::output)?;
        }
        self.draft.map_or(Ok(()), Draft::commit)
    }
}

impl Stream {
    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Stream::Plain(sink) => sink,
            Stream::Gzip(encoder) => encoder,
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}
