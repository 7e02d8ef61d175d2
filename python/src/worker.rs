//! Work on a thread of its own. The caller's thread waits without the GIL, and wakes only to look for Ctrl-C and to
//! pass on progress and notes. So even work that cannot be stopped, such as varisat's, does not hold up an interrupt.
//! Only a registered encoding calls Python from another thread.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use boardsat::{Cancel, Error, Progress, Result, Settings, Stop};
use parking_lot::Mutex;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{exception, exception_saying, with_keywords};
use crate::encoding;
use crate::running::Running;

/// Short enough that Ctrl-C feels immediate.
const TICK: Duration = Duration::from_millis(50);
/// How long stopped work has to wind itself up, and to end any outside solver. It is then abandoned.
const GRACE: Duration = Duration::from_millis(500);
/// A wait on the channel makes the worker wake us for its very next item, which costs it more than finding that did.
/// After a nap there are dozens to take at once.
const NAP: Duration = Duration::from_micros(200);
/// As much as a main thread has, which is where the command works.
const STACK_BYTES: usize = 8 << 20;
/// A stream holds at most so many items that were not yet asked for, and so many cells or choices in them.
const MOST_AHEAD: (usize, usize) = (512, 1 << 20);

enum Event<T> {
    Item(T),
    End(Result<()>),
}

/// What the work has to say meanwhile.
#[derive(Default)]
struct News {
    progress: Option<Progress>,
    /// What is known of a `min` or a `max`.
    bound: Option<String>,
    notes: Vec<String>,
    /// How many of the notes were passed on.
    told: usize,
}

pub struct Worker<T> {
    /// `None` once the work has ended.
    events: Option<Receiver<Event<T>>>,
    /// An end that came after items, which are to be seen first.
    end: Option<Result<()>>,
    news: Arc<Mutex<News>>,
    cancel: Cancel,
    timeout: Option<Duration>,
    running: Arc<Running>,
    /// Whether items have come, so that more are likely on their way.
    is_flowing: bool,
}

/// Waits for work that has one result.
pub fn run<T: Send + 'static>(
    py: Python,
    running: &Arc<Running>,
    work: impl FnOnce(&Settings) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let mut worker = Worker::start(running, usize::MAX, |settings, give| give(work(settings)?))?;
    let result = worker.take(py)?.pop().ok_or_else(|| PyRuntimeError::new_err("the work gave no result"))?;
    worker.report(py, 1.0, "done")?;
    Ok(result)
}

impl<T: Send + 'static> Worker<T> {
    /// `work` hands each item to its second argument, which fails once no more are wanted. Each has about `size`
    /// cells or choices.
    pub fn start(
        running: &Arc<Running>,
        size: usize,
        work: impl FnOnce(&Settings, &dyn Fn(T) -> Result<()>) -> Result<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (mut settings, timeout) =
            (running.settings().map_err(exception)?, running.timeout().map_err(exception)?);
        let (news, cancel) = (listen(&mut settings), settings.cancel.clone());
        let (sender, events) = mpsc::sync_channel((MOST_AHEAD.1 / size.max(1)).clamp(2, MOST_AHEAD.0));
        let thread = std::thread::Builder::new().name("boardsat".into()).stack_size(STACK_BYTES);
        thread.spawn(move || {
            let give = |item| sender.send(Event::Item(item)).map_err(|_| Error::Stopped(Stop::Interrupted));
            drop(sender.send(Event::End(work(&settings, &give))));
        })?;
        let running = running.clone();
        Ok(Worker { events: Some(events), end: None, news, cancel, timeout, running, is_flowing: false })
    }

    /// Waits for at least one item, and takes all that are ready. There are none once the work has ended.
    pub fn take(&mut self, py: Python) -> PyResult<Vec<T>> {
        let taken = self.wait(py);
        if taken.is_err() {
            self.stop(py);
        }
        taken
    }

    fn wait(&mut self, py: Python) -> PyResult<Vec<T>> {
        let started = Instant::now();
        loop {
            let items = py.detach(|| self.receive())?;
            py.check_signals()?;
            self.pass_on_news(py)?;
            if !items.is_empty() {
                return Ok(items);
            }
            if self.events.is_none() {
                return self
                    .end
                    .take()
                    .unwrap_or(Ok(()))
                    .map(|()| items)
                    .map_err(|error| self.failure(error));
            }
            if self.timeout.is_some_and(|timeout| started.elapsed() > timeout) {
                return Err(self.failure(Error::Stopped(Stop::Timeout)));
            }
        }
    }

    fn failure(&self, error: Error) -> PyErr {
        let error = match encoding::raised_in(error) {
            Ok(raised) => return raised,
            Err(error) => error,
        };
        let message = match (&error, &self.news.lock().bound) {
            (Error::Stopped(_), Some(bound)) => format!("{error}; {bound}"),
            _ => error.to_string(),
        };
        exception_saying(&error, message)
    }

    /// What comes within one tick.
    fn receive(&mut self) -> PyResult<Vec<T>> {
        let (Some(events), mut items) = (&self.events, Vec::new()) else { return Ok(Vec::new()) };
        if self.is_flowing {
            std::thread::sleep(NAP);
        }
        let first = match events.recv_timeout(TICK) {
            Ok(first) => first,
            Err(RecvTimeoutError::Timeout) => return Ok(items),
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("boardsat panicked")),
        };
        for event in [first].into_iter().chain(events.try_iter().take(MOST_AHEAD.0)) {
            match event {
                Event::Item(item) => items.push(item),
                Event::End(end) => self.end = Some(end),
            }
        }
        self.is_flowing = true;
        if self.end.is_some() {
            self.events = None;
        }
        Ok(items)
    }

    fn pass_on_news(&self, py: Python) -> PyResult<()> {
        let (progress, notes) = {
            let mut news = self.news.lock();
            let untold = news.notes[news.told..].to_vec();
            news.told = news.notes.len();
            (news.progress.take(), untold)
        };
        if let Some(tell) = &self.running.note {
            for note in notes {
                tell.call1(py, (note,))?;
            }
        }
        progress.map_or(Ok(()), |Progress { fraction, detail, .. }| self.report(py, fraction, &detail))
    }

    fn report(&self, py: Python, fraction: f64, detail: &str) -> PyResult<()> {
        self.running.progress.as_ref().map_or(Ok(()), |tell| tell.call1(py, (fraction, detail)).map(drop))
    }

    fn stop(&mut self, py: Python) {
        self.cancel.stop(Stop::Interrupted);
        let (Some(events), deadline) = (self.events.take(), Instant::now() + GRACE) else { return };
        py.detach(move || {
            while let Ok(Event::Item(_)) =
                events.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {}
        });
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.cancel.stop(Stop::Interrupted);
    }
}

/// Has the settings' callbacks leave their news. Each note is kept once, though every board of a range may have it.
fn listen(settings: &mut Settings) -> Arc<Mutex<News>> {
    let news = Arc::new(Mutex::new(News::default()));
    let (for_progress, for_notes) = (news.clone(), news.clone());
    settings.progress = Some(Arc::new(move |progress| match progress.is_bound {
        true => for_progress.lock().bound = Some(progress.detail.clone()),
        false => for_progress.lock().progress = Some(progress.clone()),
    }));
    settings.notes = Some(Arc::new(move |note| {
        let (notes, note) = (&mut for_notes.lock().notes, with_keywords(&note.to_string()));
        if !notes.contains(&note) {
            notes.push(note);
        }
    }));
    news
}
