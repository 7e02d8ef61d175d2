//! Stopping the work: at a time limit, at a memory limit, or on request.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::error::{Error, Result, Stop};
use super::memory;

/// Each check reads a file of the system, which is too slow to do at every poll.
const MILLISECONDS_BETWEEN_MEMORY_CHECKS: u64 = 20;

/// A switch that stops the work from another thread. Its clones share one state.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Switch>);

#[derive(Debug, Default)]
struct Switch {
    reason: OnceLock<Stop>,
    holds: AtomicUsize,
}

impl Cancel {
    /// Makes the work end soon with [`Error::Stopped`]. The first reason given stands.
    pub fn stop(&self, reason: Stop) {
        self.0.reason.get_or_init(|| reason);
    }

    /// Why the work was told to stop, if it was.
    ///
    /// ```
    /// let cancel = boardsat::Cancel::default();
    /// cancel.stop(boardsat::Stop::Interrupted);
    /// assert_eq!((cancel.reason(), cancel.is_held()), (Some(boardsat::Stop::Interrupted), false));
    /// ```
    pub fn reason(&self) -> Option<Stop> {
        self.0.reason.get().copied()
    }

    /// Whether some work will save itself after a stop, and so should be waited for.
    pub fn is_held(&self) -> bool {
        self.0.holds.load(Ordering::Relaxed) > 0
    }
}

/// Lets a piece of work go on after a stop, until it has saved itself and drops this.
pub struct Hold {
    /// Heeds the memory limit alone.
    pub control: Control,
    cancel: Cancel,
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.cancel.0.holds.fetch_sub(1, Ordering::Relaxed);
    }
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
    pub fn new(timeout: Option<Duration>, max_memory: u64, cancel: &Cancel) -> Control {
        let started = Instant::now();
        Control(Arc::new(Limits {
            started,
            deadline: timeout.and_then(|timeout| started.checked_add(timeout)),
            max_memory,
            cancel: cancel.clone(),
            reached: Cancel::default(),
            next_memory_check: AtomicU64::new(0),
        }))
    }

    /// The same limits, and a time limit from now that may be shorter.
    pub fn within(&self, time: Duration) -> Control {
        let left = self.0.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        Control::new(Some(left.map_or(time, |left| left.min(time))), self.0.max_memory, &self.0.cancel)
    }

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

    pub fn hold(&self) -> Hold {
        let cancel = self.0.cancel.clone();
        cancel.0.holds.fetch_add(1, Ordering::Relaxed);
        Hold { control: Control::new(None, self.0.max_memory, &Cancel::default()), cancel }
    }

    /// The same as [`reserve`](Self::reserve), but it spares small work the look at the system.
    pub fn reserve_if_large(&self, bytes: u64) -> Result<()> {
        if bytes < 1 << 20 { Ok(()) } else { self.reserve(bytes) }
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
