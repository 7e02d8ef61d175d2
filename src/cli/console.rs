//! Standard error: notes, progress and failures.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use boardsat::{Error, Progress, Stop};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use serde_json::json;

use super::status::{Failure, exit_code};
use super::units;

/// A quick count shows no bar, and a log gets few lines.
const BEFORE_A_BAR: Duration = Duration::from_secs(1);
const BETWEEN_BAR_UPDATES: Duration = Duration::from_millis(100);
const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Console(Arc<Mutex<State>>);

/// Saves what can be saved after a failure, and says how to go on.
type LastWords = Box<dyn FnOnce(&Error) -> Option<String> + Send>;

struct State {
    is_quiet: bool,
    is_terminal: bool,
    bar: Option<ProgressBar>,
    /// When the count at hand began, and how much of it was already done.
    origin: (Instant, f64),
    next_display: Instant,
    latest: Option<Progress>,
    /// What is known of the `min` or `max` at hand.
    bound: Option<String>,
    notes: Vec<String>,
    last_words: Vec<LastWords>,
    has_failed: bool,
}

impl State {
    fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    fn how_far(&self) -> String {
        let words = |latest: &Progress| {
            format!(" with about {:.0}% done ({})", 100.0 * latest.fraction, latest.detail)
        };
        self.latest.as_ref().map(words).unwrap_or_default()
    }

    fn say(&mut self, line: &str) {
        self.clear();
        // A closed standard error is no reason to stop counting.
        drop(writeln!(io::stderr(), "{line}"));
    }
}

impl Console {
    pub fn new() -> Console {
        let (now, is_terminal) = (Instant::now(), io::stderr().is_terminal());
        let next_display = now + if is_terminal { BEFORE_A_BAR } else { BETWEEN_PLAIN_LINES };
        let state = State {
            is_quiet: false,
            is_terminal,
            bar: None,
            origin: (now, 0.0),
            next_display,
            latest: None,
            bound: None,
            notes: Vec::new(),
            last_words: Vec::new(),
            has_failed: false,
        };
        Console(Arc::new(Mutex::new(state)))
    }

    pub fn set_quiet(&self, is_quiet: bool) {
        self.0.lock().is_quiet = is_quiet;
    }

    pub fn say(&self, line: &str) {
        let mut state = self.0.lock();
        if !state.is_quiet {
            state.say(line);
        }
    }

    /// What was asked for is said even to one who wants quiet.
    pub fn tell(&self, line: &str) {
        self.0.lock().say(line);
    }

    /// Each note is shown once, though every board of a range may have it.
    pub fn note(&self, note: impl fmt::Display) {
        let (mut state, note) = (self.0.lock(), format!("note: {note}"));
        if !state.is_quiet && !state.notes.contains(&note) {
            state.say(&note);
            state.notes.push(note);
        }
    }

    /// `act` also runs before a forced exit, which runs no destructors.
    pub fn on_failure(&self, act: impl FnOnce(&Error) -> Option<String> + Send + 'static) {
        self.0.lock().last_words.push(Box::new(act));
    }

    /// Takes the bar away, so that a result can be printed.
    pub fn clear(&self) {
        self.0.lock().clear();
    }

    /// Ends the progress of one count.
    pub fn settle(&self) {
        self.clear();
        let mut state = self.0.lock();
        state.latest = None;
        state.bound = None;
    }

    pub fn progress(&self, progress: &Progress) {
        let (mut state, now) = (self.0.lock(), Instant::now());
        if progress.is_bound {
            state.bound = Some(progress.detail.clone());
            return;
        }
        let has_restarted = |latest: &Progress| progress.fraction < latest.fraction / 2.0;
        if state.latest.as_ref().is_none_or(has_restarted) {
            state.origin = (now, progress.fraction);
        }
        state.latest = Some(progress.clone());
        if state.is_quiet || now < state.next_display {
            return;
        }
        let (elapsed, gained) = ((now - state.origin.0).as_secs_f64(), progress.fraction - state.origin.1);
        let left = (gained > 1e-9)
            .then(|| format!(", about {} left", units::time(elapsed / gained * (1.0 - progress.fraction))));
        let message = format!("{}{}", progress.detail, left.unwrap_or_default());
        if !state.is_terminal {
            state.next_display = now + BETWEEN_PLAIN_LINES.max((now - state.origin.0) / 10);
            return state.say(&format!("{:.0}% done: {message}", 100.0 * progress.fraction));
        }
        state.next_display = now + BETWEEN_BAR_UPDATES;
        let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = state.bar.get_or_insert_with(|| ProgressBar::new(1000).with_style(style));
        bar.set_position((1000.0 * progress.fraction) as u64);
        bar.set_message(message);
    }

    /// The latest progress, to go at the end of a sentence.
    pub fn how_far(&self) -> String {
        self.0.lock().how_far()
    }

    /// Reports a failure, once, and returns its exit code.
    pub fn fail(&self, error: &Error) -> u8 {
        let mut state = self.0.lock();
        let mut message = error.to_string();
        if let Error::Stopped(stop) = error {
            message += &state.how_far();
            message.extend(state.bound.as_ref().map(|bound| format!("; {bound}")));
            if *stop == Stop::Memory {
                message += "\nraise --max-memory, or try --engine search, which needs almost none";
            }
        }
        for act in state.last_words.drain(..) {
            message.extend(act(error).map(|line| format!("\n{line}")));
        }
        if !state.has_failed {
            state.has_failed = true;
            state.say(&if std::env::var_os(Failure::VARIABLE).is_some() {
                json!(Failure { is_timeout: matches!(error, Error::Stopped(Stop::Timeout)), cause: message })
                    .to_string()
            } else {
                format!("error: {message}")
            });
        }
        exit_code(error)
    }
}
