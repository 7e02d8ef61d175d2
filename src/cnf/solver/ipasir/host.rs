//! Starting a host, talking to it, and keeping it for the next solver.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use itertools::Itertools;

use super::server;
use crate::base::{Control, Error, Result, text};
use crate::cnf::solver::program::{self, Running};

/// Short enough that a stop feels immediate.
const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

static COMMAND: OnceLock<(PathBuf, Vec<OsString>)> = OnceLock::new();

/// Names a program that calls [`serve`](super::serve) on the path that it gets after these arguments. The first call
/// stands.
pub fn set_host(program: impl Into<PathBuf>, arguments: impl IntoIterator<Item = impl Into<OsString>>) {
    COMMAND.get_or_init(|| (program.into(), arguments.into_iter().map(Into::into).collect()));
}

thread_local! {
    /// Linux ends a host with the thread that started it, so no other thread may take it over.
    static IDLE: RefCell<Vec<Host>> = const { RefCell::new(Vec::new()) };
}

pub struct Host {
    pub path: PathBuf,
    pub signature: String,
    /// `None` for a thread, which ends when the socket is closed.
    process: Option<Running>,
    socket: BufReader<UnixStream>,
    /// Its standard error.
    complaints: File,
}

impl Host {
    /// One of this thread's that is idle, or else a new one.
    pub fn of(path: &Path, control: &Control) -> Result<Host> {
        if let Some(host) = IDLE.with_borrow_mut(|idle| idle.pop_if(|host| host.path == path)) {
            return Ok(host);
        }
        let cannot_start =
            |cause| Error::Solver(format!("cannot start a process for {}: {cause}", path.display()));
        let mut host = Host::start(path).map_err(cannot_start)?;
        let signature = host.reply("it cannot be loaded as an IPASIR library", control)?;
        host.signature = text::one_line(&String::from_utf8_lossy(&signature));
        Ok(host)
    }

    /// Leaves it for the next solver, unless it has failed.
    pub fn retire(self) {
        if self.send(&[server::RESET]).is_ok() {
            IDLE.with_borrow_mut(|idle| idle.push(self));
        }
    }

    pub fn ask(&mut self, request: &[i32], control: &Control) -> Result<Vec<u8>> {
        // A host that takes no request gives no reply either, which is the better report.
        drop(self.send(request));
        self.reply("it crashed", control)
    }

    fn send(&self, request: &[i32]) -> io::Result<()> {
        server::send(bytemuck::cast_slice(request), self.socket.get_ref())
    }

    /// `cause` is what it means if none comes.
    fn reply(&mut self, cause: &str, control: &Control) -> Result<Vec<u8>> {
        let is_waiting =
            |error: io::Error| matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted);
        loop {
            if let Err(stop) = control.check() {
                self.end();
                return Err(stop);
            }
            if !self.socket.fill_buf().is_err_and(is_waiting) {
                return server::receive(&mut Patient(&mut self.socket)).map_err(|_| self.failure(cause));
            }
        }
    }

    fn failure(&mut self, cause: &str) -> Error {
        let (status, mut said) = (self.end(), Vec::new());
        drop(self.complaints.rewind().and_then(|()| self.complaints.read_to_end(&mut said)));
        // Ending it is a kill of our own, which says nothing of the memory.
        if program::is_out_of_memory(None, &String::from_utf8_lossy(&said)) {
            return program::out_of_memory(&self.path, None);
        }
        let status = status.map_or(String::new(), |status| format!(" ({status})"));
        let mut message = format!("{} failed: {cause}{status}", self.path.display());
        for line in String::from_utf8_lossy(&said).lines().tail(4) {
            message += &format!("\n  stderr: {:.300}", text::one_line(line));
        }
        Error::Solver(message)
    }

    fn end(&mut self) -> Option<ExitStatus> {
        let status = self.process.take().and_then(|mut process| process.end());
        drop(self.socket.get_ref().shutdown(Shutdown::Both));
        status
    }

    fn start(path: &Path) -> io::Result<Host> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(BETWEEN_CHECKS))?;
        let complaints = tempfile::tempfile()?;
        let mut their_complaints = complaints.try_clone()?;
        let path = path.to_owned();
        let process = if let Some((program, arguments)) = COMMAND.get() {
            let mut command = Command::new(program);
            command
                .args(arguments)
                .arg(&path)
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null())
                .stderr(their_complaints);
            Some(Running::start(&mut command)?)
        } else {
            let path = path.clone();
            thread::Builder::new().name("ipasir".into()).spawn(move || {
                server::answer(&path, &theirs).or_else(|error| writeln!(their_complaints, "{error}"))
            })?;
            None
        };
        Ok(Host { path, signature: String::new(), process, socket: BufReader::new(ours), complaints })
    }
}

/// Waits for the rest of a reply that has begun.
struct Patient<'a>(&'a mut BufReader<UnixStream>);

impl Read for Patient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(ErrorKind::Interrupted.into()),
            read => read,
        }
    }
}
