//! What every engine needs while it works: settings, progress, threads, cubes and journals.

pub mod cpu;
pub mod cubes;
pub mod journal;
pub mod pool;
pub mod sample;
mod settings;
mod tally;
mod total;
pub mod tree;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use journal::Journal;
pub use settings::{Engine, ProgressCallback, Settings};
pub use tally::Tally;
pub use total::{Check, Method, Total};

use crate::control::Control;

/// How far one count has come. A count of classes is several counts, each reported from 0 to 1.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The estimated share of the work that is done.
    pub fraction: f64,
    /// The same in words, such as "120 of 4096 cubes".
    pub detail: String,
}

/// One call of the library.
pub struct Run<'a> {
    pub settings: &'a Settings,
    pub control: Control,
    methods: Mutex<Vec<String>>,
}

impl<'a> Run<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        let control = Control::new(settings.timeout, settings.max_memory, &settings.cancel);
        Run { settings, control, methods: Mutex::default() }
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
