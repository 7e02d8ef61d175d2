//! One call of the library: its settings, its limits, and what it has used so far.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use parking_lot::Mutex;

use super::method::Method;
use super::note::Note;
use super::progress::Progress;
use super::series::Series;
use super::settings::{Engine, Settings};
use super::statistics::Statistics;
use crate::base::{Control, Result};
use crate::cnf::Solver;
use crate::problem::{Fingerprint, Problem, Tally};
use crate::store::{Journal, Shard};

pub struct Run<'a> {
    pub settings: &'a Settings,
    pub control: Control,
    pub started: Instant,
    pub journal: Option<&'a Journal>,
    /// The range of lengths that this count is one of.
    pub series: Option<&'a Series>,
    methods: Mutex<Vec<Method>>,
    notes: Arc<Mutex<Vec<Note>>>,
    statistics: Mutex<Statistics>,
    /// The count of a problem, as it came with its `min` or `max`.
    optimum: Mutex<Option<(Fingerprint, Tally)>>,
    /// Whether an outside solver has been asked, now or for a journal.
    has_trusted: AtomicBool,
}

impl<'a> Run<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Run::under(
            settings,
            Control::new(settings.timeout, settings.max_memory, &settings.cancel),
            Arc::default(),
        )
    }

    fn under(settings: &'a Settings, control: Control, notes: Arc<Mutex<Vec<Note>>>) -> Self {
        Run {
            settings,
            control,
            started: Instant::now(),
            journal: None,
            series: None,
            methods: Mutex::default(),
            notes,
            statistics: Mutex::default(),
            optimum: Mutex::default(),
            has_trusted: AtomicBool::default(),
        }
    }

    /// Shards must all use one method, and a cross-check must know which sweep the first count made.
    pub fn in_series(self, series: Option<&'a Series>) -> Self {
        let is_free = !self.is_shard() && !self.settings.cross_check;
        Run { series: if is_free { series } else { None }, ..self }
    }

    pub fn keeping(self, journal: Option<&'a Journal>) -> Self {
        Run { journal, ..self }
    }

    pub fn is_shard(&self) -> bool {
        self.journal.is_some_and(|journal| journal.shard().is_some())
    }

    /// This run's shard, if the shards sweep each problem together.
    pub fn shared_sweep(&self) -> Option<Shard> {
        let sweeps = self.settings.engine == Engine::Frontier && self.settings.scratch.is_some();
        if sweeps { self.journal?.shard() } else { None }
    }

    /// Whether it is one of those shards, but not the first, which starts each sweep and holds the answer.
    pub fn follows_a_sweep(&self) -> bool {
        self.shared_sweep().is_some_and(|shard| shard.index > 1)
    }

    /// A side task: other settings under the same limits, with no journal and with methods of its own.
    pub fn aside<'b>(&self, settings: &'b Settings) -> Run<'b> {
        Run::under(settings, self.control.clone(), self.notes.clone())
    }

    /// Works with a solver other than the run's, and with the default encodings.
    pub fn with_another_solver<T>(&self, work: impl FnOnce(&Run) -> Result<T>) -> Result<T> {
        let strongest = Solver::Auto.suited_to(true);
        let solver =
            if self.settings.solver.suited_to(true) == strongest { Solver::Varisat } else { strongest };
        let mut settings = Settings { solver, plain: false, ..self.settings.clone() };
        settings.encodings.forget_choices();
        let other = self.aside(&settings);
        let answer = work(&other)?;
        self.credit(&other);
        Ok(answer)
    }

    pub fn report(&self, fraction: f64, detail: impl FnOnce() -> String) {
        if let Some(callback) = &self.settings.progress {
            callback(&Progress { fraction, detail: detail(), is_bound: false });
        }
    }

    /// Says what is known of a `min` or a `max`.
    pub fn report_bound(&self, detail: String) {
        if let Some(callback) = &self.settings.progress {
            callback(&Progress { fraction: 0.0, detail, is_bound: true });
        }
    }

    /// Records that the solver or the counter of the settings has been asked.
    pub fn asked(&self, solver: String) {
        self.used(Method::Sat { solver });
        self.has_trusted.store(true, Ordering::Relaxed);
    }

    /// The outside solver on whose word a zero of this run would rest.
    pub fn trusted(&self) -> Option<String> {
        let outsider = self.settings.outsider()?;
        self.has_trusted.load(Ordering::Relaxed).then(|| outsider.display().to_string())
    }

    /// Whether a stored zero may be used. One that rests on a solver's word holds only for that same solver.
    pub fn believes(&self, word_of: Option<&str>) -> bool {
        let Some(solver) = word_of else { return true };
        let is_same = self.settings.outsider().is_some_and(|own| own.display().to_string() == solver);
        self.has_trusted.fetch_or(is_same, Ordering::Relaxed);
        is_same
    }

    /// For a zero that is part of the answer: says so if it rests on a solver's word, and returns that solver.
    pub fn note_zero(&self) -> Option<String> {
        if self.settings.cross_check {
            return None;
        }
        let solver = self.trusted()?;
        let note = Note::Unchecked { solver: solver.clone().into() };
        if !self.notes.lock().contains(&note) {
            self.note(note);
        }
        Some(solver)
    }

    /// Keeps a count for the time when that problem is asked about.
    pub fn remember(&self, problem: &Problem, tally: Tally) {
        *self.optimum.lock() = Some((problem.fingerprint(), tally));
    }

    pub fn recall(&self, problem: &Problem) -> Option<Tally> {
        self.optimum.lock().take_if(|(own, _)| *own == problem.fingerprint()).map(|(_, tally)| tally)
    }

    /// Records that a method took part in the answer.
    pub fn used(&self, method: Method) {
        let mut methods = self.methods.lock();
        if !methods.contains(&method) {
            methods.push(method);
        }
    }

    /// Takes over the methods and the statistics of a side task.
    pub fn credit(&self, side: &Run) {
        for method in side.methods() {
            self.used(method);
        }
        self.add_statistics(side.statistics());
        self.has_trusted.fetch_or(side.trusted().is_some(), Ordering::Relaxed);
    }

    pub fn methods(&self) -> Vec<Method> {
        self.methods.lock().clone()
    }

    pub fn add_statistics(&self, more: Statistics) {
        *self.statistics.lock() += more;
    }

    pub fn statistics(&self) -> Statistics {
        *self.statistics.lock()
    }

    pub fn note(&self, note: Note) {
        if let Some(callback) = &self.settings.notes {
            callback(&note);
        }
        self.notes.lock().push(note);
    }

    pub fn notes(&self) -> Vec<Note> {
        self.notes.lock().clone()
    }
}
