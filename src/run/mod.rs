//! What every engine needs while it works: limits, progress, threads, cubes and journals.

pub mod cpu;
pub mod cubes;
pub mod journal;
pub mod memory;
pub mod pool;
mod tally;
pub mod tree;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

pub use journal::Journal;
pub use tally::Tally;

use crate::error::{Error, Result, Stop};
use crate::settings::Settings;

const MILLISECONDS_BETWEEN_MEMORY_CHECKS: u64 = 20;

/// A switch that stops the work from another thread. Its clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<OnceLock<Stop>>);

impl Cancel {
    /// Makes the work end soon with [`Error::Stopped`]. The first reason given stands.
    pub fn stop(&self, reason: Stop) {
        self.0.get_or_init(|| reason);
    }

    pub(crate) fn reason(&self) -> Option<Stop> {
        self.0.get().copied()
    }
}

/// How far one count has come. A count of classes is several counts, each reported from 0 to 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The estimated share of the work that is done.
    pub fraction: f64,
    /// The same in words, such as "120 of 4096 cubes".
    pub detail: String,
}

/// The limits of one call, which solvers and workers poll.
#[derive(Clone)]
pub struct Control(Arc<Limits>);

struct Limits {
    started: Instant,
    deadline: Option<Instant>,
    max_memory: u64,
    cancel: Cancel,
    /// A limit once reached stays reached, so that every thread sees it.
    reached: Cancel,
    next_memory_check: AtomicU64,
}

impl Control {
    pub fn check(&self) -> Result<()> {
        let limits = &*self.0;
        let now = Instant::now();
        if limits.deadline.is_some_and(|deadline| now >= deadline) {
            limits.reached.stop(Stop::Timeout);
        }
        let elapsed = (now - limits.started).as_millis() as u64;
        if elapsed >= limits.next_memory_check.load(Ordering::Relaxed) {
            limits.next_memory_check.store(elapsed + MILLISECONDS_BETWEEN_MEMORY_CHECKS, Ordering::Relaxed);
            self.reserve(0)?;
        }
        limits.cancel.reason().or(limits.reached.reason()).map_or(Ok(()), |stop| Err(Error::Stopped(stop)))
    }

    /// Asks before one large allocation.
    pub fn reserve(&self, bytes: u64) -> Result<()> {
        if memory::resident().saturating_add(bytes) <= self.0.max_memory {
            return Ok(());
        }
        self.0.reached.stop(Stop::Memory);
        Err(Error::Stopped(Stop::Memory))
    }
}

/// One call of the library.
pub struct Run<'a> {
    pub settings: &'a Settings,
    pub control: Control,
    methods: Mutex<Vec<String>>,
}

impl<'a> Run<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        let started = Instant::now();
        let limits = Limits {
            started,
            deadline: settings.timeout.and_then(|timeout| started.checked_add(timeout)),
            max_memory: settings.max_memory,
            cancel: settings.cancel.clone(),
            reached: Cancel::default(),
            next_memory_check: AtomicU64::new(0),
        };
        Run { settings, control: Control(Arc::new(limits)), methods: Mutex::default() }
    }

    /// Other settings under the same limits.
    pub fn with<'b>(&self, settings: &'b Settings) -> Run<'b> {
        Run { settings, control: self.control.clone(), methods: Mutex::default() }
    }

    pub fn journal(&self) -> Option<&'a Journal> {
        self.settings.journal.as_deref()
    }

    pub fn report(&self, fraction: f64, detail: impl FnOnce() -> String) {
        if let Some(callback) = &self.settings.progress {
            callback(&Progress { fraction, detail: detail() });
        }
    }

    /// Records that a method took part in the answer.
    pub fn used(&self, method: impl Into<String>) {
        let (method, mut methods) = (method.into(), lock(&self.methods));
        if !methods.contains(&method) {
            methods.push(method);
        }
    }

    pub fn methods(&self) -> Vec<String> {
        lock(&self.methods).clone()
    }
}

/// Locks a mutex. Poison is ignored, since the panic behind it is already on its way up.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
