//! One pairing of encodings and a solver. Each run is a process of its own, because varisat cannot be
//! stopped, and a thread left behind at a time-out would slow every later run.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Duration;

use boardsat::{Cancel, Error, Question, Result, Solver};
use rustix::process::{Pid, Signal, kill_process};
use serde::Deserialize;

use super::table::Row;
use crate::cli::method::Tuning;
use crate::cli::options::Running;
use crate::cli::status::Failure;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Solve,
    Count,
}

/// What all the runs of a comparison share.
pub struct Terms<'a> {
    pub task: Task,
    pub tuning: &'a Tuning,
    pub break_symmetry: bool,
    pub running: &'a Running,
    pub timeout: Duration,
    pub repeats: u32,
    pub cancel: &'a Cancel,
}

pub struct Trial<'a> {
    pub terms: &'a Terms<'a>,
    pub question: &'a Question,
    pub encodings: &'a [String],
    pub solver: Option<&'a str>,
}

/// What a run prints.
#[derive(Deserialize)]
struct Finished {
    #[serde(alias = "count", alias = "status")]
    answer: String,
    seconds: f64,
}

impl Trial<'_> {
    pub fn repeat(&self, (variables, clauses): (u32, u64), encoding_seconds: f64) -> Result<Row> {
        let (rows, cols) = self.question.sides();
        let mut row = Row {
            board: format!("{rows}x{cols}"),
            encoding: if self.encodings.is_empty() { "default".into() } else { self.encodings.join(",") },
            solver: self.solver.unwrap_or("default").to_owned(),
            variables,
            clauses,
            encoding_seconds,
            seconds: Vec::new(),
            answers: Vec::new(),
        };
        for repeat in 0..self.terms.repeats {
            match self.run(self.terms.running.seed.unwrap_or(0).wrapping_add(repeat.into()))? {
                Some(Finished { answer, seconds }) => {
                    row.seconds.push((seconds - encoding_seconds).max(0.0));
                    row.answers.push(answer);
                }
                None => row.seconds.push(self.terms.timeout.as_secs_f64()),
            }
        }
        Ok(row)
    }

    /// `None` at the time-out.
    fn run(&self, seed: u64) -> Result<Option<Finished>> {
        let failed = |source| Error::Io { action: "cannot start a run".into(), source };
        let folder = tempfile::Builder::new().prefix("boardsat-").tempdir().map_err(failed)?;
        let [model, stdout, stderr] = ["model.toml", "stdout", "stderr"].map(|name| folder.path().join(name));
        fs::write(&model, self.question.to_toml()).map_err(failed)?;
        let mut command = Command::new(std::env::current_exe().map_err(failed)?);
        command.arg(if self.terms.task == Task::Solve { "solve" } else { "count" }).arg(&model);
        command.args(self.options(seed)).env(Failure::VARIABLE, "1").stdin(Stdio::null());
        command.stdout(File::create(&stdout).map_err(failed)?).stderr(File::create(&stderr).map_err(failed)?);
        let mut child = command.spawn().map_err(failed)?;
        let status = loop {
            let ended = child.try_wait().map_err(failed)?;
            // Ctrl-C reaches the child too, which may end before this process has noticed.
            if ended.is_some_and(|status| !matches!(status.code(), Some(0..=4))) {
                std::thread::sleep(Duration::from_millis(100));
            }
            match (self.terms.cancel.reason(), ended) {
                (Some(stop), Some(_)) => return Err(Error::Stopped(stop)),
                (Some(stop), None) => {
                    terminate(&mut child);
                    return Err(Error::Stopped(stop));
                }
                (None, Some(status)) => break status,
                (None, None) => std::thread::sleep(Duration::from_millis(2)),
            }
        };
        let (printed, said) =
            (fs::read(&stdout).map_err(failed)?, fs::read_to_string(&stderr).unwrap_or_default());
        // A run that crashed has said something else.
        let Failure { is_timeout, cause } = serde_json::from_str(&said)
            .unwrap_or_else(|_| Failure { is_timeout: false, cause: said.trim().into() });
        match (status.code(), serde_json::from_slice(&printed)) {
            (Some(0 | 1), Ok(finished)) => Ok(Some(finished)),
            (Some(3), _) if is_timeout => Ok(None),
            (Some(3), _) => Err(Error::Undecided(cause)),
            (Some(2), _) => Err(Error::Input(cause)),
            _ => Err(Error::Solver(format!("a run failed ({status}): {cause}"))),
        }
    }

    fn options(&self, seed: u64) -> Vec<String> {
        let Terms { task, tuning, break_symmetry, running, timeout, .. } = self.terms;
        let mut options = vec![
            "--json".into(),
            "--quiet".into(),
            "--engine=sat".into(),
            format!("--seed={seed}"),
            format!("--plain={}", tuning.plain),
            format!("--every-branch={}", tuning.every_branch),
            format!("--threads={}", running.threads.unwrap_or(1)),
            format!("--timeout={}", timeout.as_secs_f64()),
        ];
        if *task == Task::Solve {
            // Said either way, so that the run solves the formula whose size is in its row.
            options.push(format!("--break-symmetry={break_symmetry}"));
        }
        options.extend(running.max_memory.map(|bytes| format!("--max-memory={bytes}")));
        options.extend(self.encodings.iter().map(|pair| format!("--encoding={pair}")));
        options.extend(self.solver.map(|solver| format!("--solver={solver}")));
        if self.solver.is_some_and(|name| matches!(Solver::named(name, &[]), Solver::Program { .. })) {
            options.extend(tuning.solver_arg.iter().map(|argument| format!("--solver-arg={argument}")));
        }
        options
    }
}

/// Asks first, so that the run can end its own solver and remove its files.
fn terminate(child: &mut std::process::Child) {
    // The child is not yet reaped, so its id is still its own.
    _ = kill_process(Pid::from_child(child), Signal::TERM);
    for _ in 0..30 {
        if !matches!(child.try_wait(), Ok(None)) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    drop(child.kill().and_then(|()| child.wait()));
}
