//! One run. Each is a process of its own, because varisat cannot be stopped, and a thread left behind at a time-out
//! would slow every later run.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use boardsat::{Cancel, Error, Question, Result};
use rustix::process::{Pid, Signal, kill_process};
use serde::Deserialize;
use serde_json::json;
use wait_timeout::ChildExt;

use super::entrants::{Configuration, Formula};
use super::log::Key;
use super::row::{Ending, Run};
use crate::cli::status::Failure;

/// What all the runs of a comparison share.
pub struct Terms<'a> {
    /// The verb of a run.
    pub task: &'static str,
    pub options: Vec<String>,
    pub timeout: Duration,
    pub cancel: &'a Cancel,
}

pub struct Trial<'a> {
    pub terms: &'a Terms<'a>,
    pub question: &'a Question,
    pub formula: &'a Formula,
    pub solver: &'a Configuration,
    pub seed: u64,
}

/// What a run prints.
#[derive(Deserialize)]
struct Finished {
    #[serde(alias = "count", alias = "status")]
    answer: String,
    seconds: f64,
    conflicts: Option<u64>,
}

impl Trial<'_> {
    pub fn key(&self) -> Key {
        self.key_with(self.solver.checksum)
    }

    /// A stored run may know a solver on `PATH` by its name alone.
    pub fn key_by_name(&self) -> Option<Key> {
        self.solver.is_on_path.then(|| self.key_with(None))
    }

    fn key_with(&self, solver_checksum: Option<u32>) -> Key {
        let checksums = (self.formula.copy.as_ref().map(|copy| copy.checksum), solver_checksum);
        // The key of a stored run must stay as it was, and the first reading once went without saying.
        let model = self.question.to_toml().replace("reading = \"1\"\n", "");
        let terms = json!((
            env!("CARGO_PKG_VERSION"),
            self.terms.task,
            model,
            self.options(),
            self.formula.size,
            checksums
        ));
        // A stored run that a short reason may have answered in the solver's place is not this run.
        let is_plain = self.terms.options.iter().any(|option| option == "--plain=true");
        let is_argued = !is_plain && self.question.short_reason().is_some();
        Key::of(&format!("{terms}{}", if is_argued { " by the solver" } else { "" }))
    }

    pub fn run(&self) -> Result<Run> {
        let folder = tempfile::Builder::new().prefix("boardsat-").tempdir().map_err(failed)?;
        let [model, stdout, stderr] = ["model.toml", "stdout", "stderr"].map(|name| folder.path().join(name));
        fs::write(&model, self.question.to_toml()).map_err(failed)?;
        let mut command = Command::new(std::env::current_exe().map_err(failed)?);
        command.arg(self.terms.task).arg(&model).args(self.options());
        if let Some(copy) = &self.formula.copy {
            command.arg("--cnf").arg(copy.file.path());
        }
        command.env(Failure::VARIABLE, "1").stdin(Stdio::null());
        command.stdout(File::create(&stdout).map_err(failed)?).stderr(File::create(&stderr).map_err(failed)?);
        let status = wait(command.spawn().map_err(failed)?, self.terms.cancel)?;
        self.read(
            status,
            &fs::read(&stdout).map_err(failed)?,
            &fs::read_to_string(&stderr).unwrap_or_default(),
        )
    }

    fn read(&self, status: ExitStatus, printed: &[u8], said: &str) -> Result<Run> {
        // A run that crashed has said something else.
        let Failure { is_timeout, mut cause } = serde_json::from_str(said)
            .unwrap_or_else(|_| Failure { is_timeout: false, cause: said.trim().into() });
        if let Some(copy) = &self.formula.copy {
            cause = cause.replace(&*copy.file.path().to_string_lossy(), &copy.original);
        }
        let unsolved = |ending, answer| Run {
            ending,
            answer,
            seconds: self.terms.timeout.as_secs_f64(),
            conflicts: None,
        };
        match (status.code(), serde_json::from_slice(printed)) {
            (Some(0 | 1), Ok(Finished { answer, seconds, conflicts })) => {
                // A run encodes a formula of ours itself, but only reads one of the user's.
                let encoding = if self.formula.copy.is_none() { self.formula.encoding_seconds } else { 0.0 };
                let seconds = (seconds - encoding).max(0.0);
                Ok(Run { ending: Ending::Solved, answer, seconds, conflicts })
            }
            (Some(3), _) if is_timeout => Ok(unsolved(Ending::TimeOut, String::new())),
            (Some(3), _) => {
                Ok(unsolved(Ending::Undecided, cause.lines().next().unwrap_or_default().to_owned()))
            }
            // The system kills a run that takes too much memory, and CaDiCaL aborts one that gets no more.
            (None, _) if status.signal() == Some(libc::SIGKILL) || cause.contains("bad_alloc") => {
                Ok(unsolved(
                    Ending::Undecided,
                    format!("a run of {} ran out of memory ({status})", self.solver.name),
                ))
            }
            (Some(2), _) => Err(Error::Input(cause)),
            _ => Err(Error::Solver(format!("a run failed ({status}): {cause}"))),
        }
    }

    fn options(&self) -> Vec<String> {
        let own =
            [format!("--seed={}", self.seed), format!("--timeout={}", self.terms.timeout.as_secs_f64())];
        [&self.terms.options, &own[..], &self.formula.options, &self.solver.options].concat()
    }
}

fn failed(source: std::io::Error) -> Error {
    Error::Io { action: "cannot start a run".into(), source }
}

fn wait(mut child: Child, cancel: &Cancel) -> Result<ExitStatus> {
    loop {
        let ended = child.wait_timeout(Duration::from_millis(20)).map_err(failed)?;
        // Ctrl-C reaches the child too, which may end before this process has noticed.
        if ended.is_some_and(|status| !matches!(status.code(), Some(0..=4))) {
            std::thread::sleep(Duration::from_millis(100));
        }
        match (cancel.reason(), ended) {
            (Some(stop), Some(_)) => return Err(Error::Stopped(stop)),
            (Some(stop), None) => {
                terminate(&mut child);
                return Err(Error::Stopped(stop));
            }
            (None, Some(status)) => return Ok(status),
            (None, None) => {}
        }
    }
}

/// Asks first, so that the run can end its own solver and remove its files.
fn terminate(child: &mut Child) {
    // The child is not yet reaped, so its id is still its own.
    _ = kill_process(Pid::from_child(child), Signal::TERM);
    if !matches!(child.wait_timeout(Duration::from_millis(300)), Ok(Some(_))) {
        drop(child.kill().and_then(|()| child.wait()));
    }
}
