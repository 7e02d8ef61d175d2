//! One pairing of encodings and a solver. Each run is a process of its own, because varisat cannot be
//! stopped, and a thread left behind at a time-out would slow every later run.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::table::Row;
use crate::cli::session::Session;
use crate::error::{Error, Result};
use crate::question::Question;
use crate::solver::Solver;

pub struct Trial<'a> {
    pub session: &'a Session<'a>,
    pub question: &'a Question,
    pub task: &'a str,
    pub encodings: &'a [String],
    pub solver: Option<&'a str>,
    pub timeout: Duration,
}

impl Trial<'_> {
    pub fn repeat(&self, (variables, clauses): (u32, u64), encoding_seconds: f64) -> Result<Row> {
        let frame = self.question.puzzle.board().frame;
        let mut row = Row {
            board: format!("{}x{}", frame.rows, frame.cols),
            encoding: if self.encodings.is_empty() { "default".into() } else { self.encodings.join(",") },
            solver: self.solver.unwrap_or("default").to_owned(),
            variables,
            clauses,
            encoding_seconds,
            seconds: Vec::new(),
            answers: Vec::new(),
        };
        for repeat in 0..self.session.get::<u32>("repeat").unwrap_or(3) {
            let finished =
                self.run(self.session.get::<u64>("seed").unwrap_or(0).wrapping_add(repeat.into()))?;
            row.seconds.push(
                finished
                    .as_ref()
                    .map_or(self.timeout.as_secs_f64(), |run| (run.1 - encoding_seconds).max(0.0)),
            );
            row.answers.extend(finished.map(|run| run.0));
        }
        Ok(row)
    }

    /// The answer and the seconds taken, or `None` at the time-out.
    fn run(&self, seed: u64) -> Result<Option<(String, f64)>> {
        let failed = |source| Error::Io { action: "cannot start a run".into(), source };
        let folder = tempfile::Builder::new().prefix("boardsat-").tempdir().map_err(failed)?;
        let [model, stdout, stderr] = ["model.toml", "stdout", "stderr"].map(|name| folder.path().join(name));
        fs::write(&model, self.question.model.problem_toml()).map_err(failed)?;
        let mut command = Command::new(std::env::current_exe().map_err(failed)?);
        command.arg(self.task).arg(&model).args(self.options(seed)).stdin(Stdio::null());
        command.stdout(File::create(&stdout).map_err(failed)?).stderr(File::create(&stderr).map_err(failed)?);
        let mut child = command.spawn().map_err(failed)?;
        let status = loop {
            let ended = child.try_wait().map_err(failed)?;
            // Ctrl-C reaches the child too, which may end before this process has noticed.
            if ended.is_some_and(|status| !matches!(status.code(), Some(0..=4))) {
                std::thread::sleep(Duration::from_millis(100));
            }
            match (self.session.cancel.reason(), ended) {
                (Some(stop), Some(_)) => return Err(Error::Stopped(stop)),
                (Some(stop), None) => {
                    terminate(&mut child);
                    return Err(Error::Stopped(stop));
                }
                (None, Some(status)) => break status,
                (None, None) => std::thread::sleep(Duration::from_millis(2)),
            }
        };
        let json: serde_json::Value =
            serde_json::from_slice(&fs::read(&stdout).map_err(failed)?).unwrap_or_default();
        let answer = json["count"].as_str().or(json["status"].as_str()).map(str::to_owned);
        let cause =
            fs::read_to_string(&stderr).unwrap_or_default().trim().trim_start_matches("error: ").to_owned();
        match (status.code(), answer.zip(json["seconds"].as_f64())) {
            (Some(0 | 1), Some(finished)) => Ok(Some(finished)),
            (Some(3), _) if cause.contains("--timeout") => Ok(None),
            (Some(3), _) => Err(Error::Undecided(cause)),
            (Some(2), _) => Err(Error::Input(cause)),
            _ => Err(Error::Solver(format!("a run failed ({status}): {cause}"))),
        }
    }

    fn options(&self, seed: u64) -> Vec<String> {
        let session = self.session;
        let mut options = vec![
            "--json".into(),
            "--quiet".into(),
            "--engine=sat".into(),
            format!("--seed={seed}"),
            format!("--plain={}", session.flag("plain")),
            format!("--every-branch={}", session.flag("every-branch")),
            format!("--threads={}", session.get::<u32>("threads").unwrap_or(1)),
            format!("--timeout={}", self.timeout.as_secs_f64()),
        ];
        if self.task == "solve" {
            // Said either way, so that the run solves the formula whose size is in its row.
            options.push(format!("--break-symmetry={}", session.flag("break-symmetry")));
        }
        options.extend(session.get::<u64>("max-memory").map(|bytes| format!("--max-memory={bytes}")));
        options.extend(self.encodings.iter().map(|pair| format!("--encoding={pair}")));
        options.extend(self.solver.map(|solver| format!("--solver={solver}")));
        if self.solver.is_some_and(|name| Solver::named(name, &[]).program().is_some()) {
            options.extend(
                session.words("solver-arg").iter().map(|argument| format!("--solver-arg={argument}")),
            );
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
