//! Starting a host, talking to it, and keeping it for the next solver.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

use itertools::Itertools;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use super::server;
use crate::base::{Control, Error, Result, text};
use crate::cnf::solver::program;

/// Short enough that a stop feels immediate.
const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

thread_local! {
    /// Linux ends a host with the thread that forked it, so no other thread may take it over.
    static IDLE: RefCell<Vec<Host>> = const { RefCell::new(Vec::new()) };
}

pub struct Host {
    pub path: PathBuf,
    pub signature: String,
    /// `None` once it has been ended.
    process: Option<Pid>,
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
        let mut host = Host::fork(path).map_err(cannot_start)?;
        let signature = host.reply("it cannot be loaded as an IPASIR library", control)?;
        host.signature = text::one_line(&String::from_utf8_lossy(&signature));
        Ok(host)
    }

    /// Leaves it for the next solver, unless it has failed.
    pub fn retire(self) {
        if self.process.is_some() && self.send(&[server::RESET]).is_ok() {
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

    /// A process that is dying already keeps its own status.
    fn end(&mut self) -> Option<ExitStatus> {
        let process = self.process.take()?;
        _ = kill_process(process, Signal::KILL);
        let (_, status) = waitpid(Some(process), WaitOptions::empty()).ok()??;
        Some(ExitStatus::from_raw(status.as_raw()))
    }

    fn fork(path: &Path) -> io::Result<Host> {
        let ((ours, theirs), complaints) = (UnixStream::pair()?, tempfile::tempfile()?);
        ours.set_read_timeout(Some(BETWEEN_CHECKS))?;
        // SAFETY: the child takes no lock of this program's, and libc keeps its allocator and loader usable there.
        match unsafe { libc::fork() } {
            -1 => Err(io::Error::last_os_error()),
            0 => become_host(path, &theirs, &complaints),
            child => Ok(Host {
                path: path.to_owned(),
                signature: String::new(),
                process: Pid::from_raw(child),
                socket: BufReader::new(ours),
                complaints,
            }),
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.end();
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

fn become_host(path: &Path, socket: &UnixStream, mut complaints: &File) -> ! {
    // If the library calls `exit`, that must not end the parent's other hosts.
    std::mem::forget(IDLE.take());
    let served = leave_parent(socket, complaints).and_then(|()| server::serve(path, socket));
    if let Err(error) = &served {
        drop(writeln!(complaints, "{error}"));
    }
    // Unlike the usual exit, this flushes and removes nothing of the parent's.
    signal_hook::low_level::exit(served.is_err().into())
}

/// Gives up the parent's terminal, signal handlers and files, among them the journal and its lock.
fn leave_parent(socket: &UnixStream, complaints: &File) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::process::setpgid(None, None)?;
    let nowhere = File::options().read(true).write(true).open("/dev/null")?;
    let (nowhere, kept) =
        (std::os::fd::IntoRawFd::into_raw_fd(nowhere), [socket.as_raw_fd(), complaints.as_raw_fd()]);
    let open = fs::read_dir("/dev/fd")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    let others = open.filter(|file| *file > 2 && !kept.contains(file)).collect_vec();
    // SAFETY: whatever owns these files is never used or dropped in this process.
    unsafe {
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        for (standard, file) in (0..).zip([nowhere, nowhere, complaints.as_raw_fd()]) {
            libc::dup2(file, standard);
        }
        for file in others {
            libc::close(file);
        }
    }
    Ok(())
}
