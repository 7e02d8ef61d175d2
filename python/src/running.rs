//! The options that say how to compute an answer, as `_options.Running` has them.

use std::time::{Duration, Instant};

use boardsat::{Cancel, Engine, Error, Result, Settings, Solver, text};
use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::encoding::Registered;

/// Asking the machine for its cores and memory costs more than a small count, so its answer serves this long.
const SHELF_LIFE: Duration = Duration::from_secs(1);

#[derive(Default, FromPyObject)]
pub struct Running {
    threads: Option<usize>,
    timeout: Option<String>,
    max_memory: Option<String>,
    scratch: Option<String>,
    seed: u64,
    /// A name, and its arguments.
    solver: Vec<String>,
    plain: bool,
    cross_check: bool,
    break_symmetry: Option<bool>,
    encodings: Vec<Registered>,
    pub progress: Option<Py<PyAny>>,
    pub note: Option<Py<PyAny>>,
}

impl Running {
    /// The time limit is not in them: the worker keeps that, for a whole call.
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = defaults();
        (settings.seed, settings.plain, settings.cross_check) = (self.seed, self.plain, self.cross_check);
        settings.break_symmetry = self.break_symmetry;
        settings.scratch = self.scratch.as_ref().map(Into::into);
        settings.threads = self.threads.unwrap_or(settings.threads);
        if let Some(size) = &self.max_memory {
            // What Python holds already is not ours to limit.
            let held = memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem as u64);
            settings.max_memory = text::bytes(size).map_err(naming("max_memory"))?.saturating_add(held);
        }
        if let [name, arguments @ ..] = &self.solver[..] {
            settings.solver = Solver::named(name, arguments);
            if !arguments.is_empty() && !matches!(settings.solver, Solver::Program { .. }) {
                return Err(Error::Input(format!("{name} takes no arguments; only a program does")));
            }
        }
        for registered in &self.encodings {
            settings.encodings.register(registered.encoding())?;
        }
        if self.option_for_sat().is_some() {
            settings.engine = Engine::Sat;
        }
        Ok(settings)
    }

    /// For a step whose end is not that of the whole call.
    pub fn only_notes(&self, py: Python) -> Running {
        let note = self.note.as_ref().map(|tell| tell.clone_ref(py));
        Running { note, encodings: self.encodings.clone(), ..Running::default() }
    }

    pub fn timeout(&self) -> Result<Option<Duration>> {
        self.timeout.as_deref().map(text::duration).transpose().map_err(naming("timeout"))
    }

    /// One that is given, and that only the `sat` engine has.
    pub fn option_for_sat(&self) -> Option<&'static str> {
        let options = [
            ("solver", !self.solver.is_empty()),
            ("plain", self.plain),
            ("break-symmetry", self.break_symmetry == Some(true)),
        ];
        options.into_iter().find(|&(_, is_given)| is_given).map(|(option, _)| option)
    }
}

fn defaults() -> Settings {
    static LAST: Mutex<Option<(Instant, Settings)>> = Mutex::new(None);
    let mut last = LAST.lock();
    last.take_if(|(asked, _)| asked.elapsed() > SHELF_LIFE);
    let mut settings = last.get_or_insert_with(|| (Instant::now(), Settings::default())).1.clone();
    // A clone would share its switch with other calls.
    settings.cancel = Cancel::default();
    settings
}

fn naming(option: &str) -> impl Fn(Error) -> Error {
    move |error| Error::Input(format!("{option}: {error}"))
}
