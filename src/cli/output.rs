//! Where results go: standard output, or a file that is replaced only once the new one is whole.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use boardsat::{Error, Result};
use flate2::Compression;
use flate2::write::GzEncoder;
use lzma_rust2::{XzOptions, XzWriter};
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

/// What a name says that its file holds: the extension, or the one before `.gz` or `.xz`.
pub fn has_ending(path: &Path, ending: &str) -> bool {
    let name = path.file_stem().filter(|_| is_compressed(path)).map_or(path, Path::new);
    name.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

/// The entry of the table that a file's name ends in.
pub fn by_ending<T: Copy>(path: Option<&Path>, table: &[(&str, T)]) -> Option<T> {
    let path = path?;
    table.iter().find(|(ending, _)| has_ending(path, ending)).map(|&(_, entry)| entry)
}

fn ends_in(path: &Path, endings: &str) -> bool {
    path.extension().is_some_and(|found| endings.split(' ').any(|ending| found.eq_ignore_ascii_case(ending)))
}

pub fn is_compressed(path: &Path) -> bool {
    ends_in(path, "gz xz")
}

/// A kind that we do not write. A solver would hand text under one of these names to the unpacker.
pub fn names_other_archive(path: &Path) -> bool {
    ends_in(path, "bz2 lzma lz lz4 zst zstd 7z zip tgz txz tar br")
}

/// Finished work is never replaced, whichever command or process it belongs to.
fn refuse_stored_work(path: &Path) -> Result<()> {
    const STARTS: [(&str, &str); 4] = [
        ("boardsat-journal ", "a journal"),
        ("boardsat-layer ", "the layer of a journal"),
        ("boardsat-scratch ", "a part of a scratch folder"),
        ("title,board,encoding,solver,task,seed,", "a file of runs"),
    ];
    let mut start = Vec::new();
    drop(File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)));
    match STARTS.iter().find(|(known, _)| start.starts_with(known.as_bytes())) {
        Some((_, what)) => {
            refuse!("{} is {what}, whose work would be lost; name another file, or delete it", path.display())
        }
        None => Ok(()),
    }
}

/// A kind that we do not write. Text under one of these names would pass for a broken picture.
pub fn names_other_picture(path: &Path) -> bool {
    let endings = "pdf tikz pgf eps ps jpg jpeg gif webp bmp tif tiff avif heic emf wmf ico svgz";
    endings.split(' ').any(|ending| has_ending(path, ending))
}

/// A temporary file beside its target.
pub struct Draft {
    file: NamedTempFile,
    /// As it was named, and where any link leads.
    path: PathBuf,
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
        refuse_stored_work(path)?;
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
        Ok(Draft { file, path: path.to_owned(), target })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn commit(self) -> Result<()> {
        // Another process may have begun a journal there meanwhile.
        refuse_stored_work(&self.target)?;
        self.file
            .persist(&self.target)
            .map(drop)
            .map_err(|failure| Error::writing(&self.target)(failure.error))
    }
}

enum Stream {
    Plain(Box<dyn Write>),
    Gzip(GzEncoder<Box<dyn Write>>),
    Xz(Box<XzWriter<Box<dyn Write>>>),
    /// In memory, for this file.
    Held(Vec<u8>, PathBuf),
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
        let stream = match path {
            Some(path) if ends_in(path, "gz") => Stream::Gzip(GzEncoder::new(sink, Compression::fast())),
            Some(path) if ends_in(path, "xz") => {
                let writer = XzWriter::new(sink, XzOptions::with_preset(1)).map_err(Error::writing(path))?;
                Stream::Xz(Box::new(writer))
            }
            _ => Stream::Plain(sink),
        };
        Ok(Output { stream: BufWriter::with_capacity(1 << 16, stream), draft })
    }

    /// For a few lines that take long to come. A file is made only at the end, so that a kill leaves no draft.
    pub fn held(self) -> Output {
        match &self.draft {
            Some(draft) => {
                Output { stream: BufWriter::new(Stream::Held(Vec::new(), draft.path.clone())), draft: None }
            }
            None => self,
        }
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

    pub fn finish(self) -> Result<()> {
        let mut sink =
            match self.stream.into_inner().map_err(|failure| Error::output(failure.into_error()))? {
                Stream::Plain(sink) => sink,
                Stream::Gzip(encoder) => encoder.finish().map_err(Error::output)?,
                Stream::Xz(encoder) => encoder.finish().map_err(Error::output)?,
                Stream::Held(bytes, path) => {
                    let mut out = Output::open(Some(&path))?;
                    out.stream.write_all(&bytes).map_err(Error::output)?;
                    return out.finish();
                }
            };
        sink.flush().map_err(Error::output)?;
        self.draft.map_or(Ok(()), Draft::commit)
    }
}

impl Stream {
    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Stream::Plain(sink) => sink,
            Stream::Gzip(encoder) => encoder,
            Stream::Xz(encoder) => encoder,
            Stream::Held(bytes, _) => bytes,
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
