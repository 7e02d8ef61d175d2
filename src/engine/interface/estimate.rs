//! What a count is expected to take.

use crate::base::memory;
use crate::engine::run::Engine;

/// JSON has no infinity.
pub const HUGE: f64 = 1e300;

/// What a count is expected to take. See [`Inquiry::estimate`](crate::Inquiry::estimate).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The engine that would do most of the work.
    pub engine: Engine,
    /// The best guess.
    pub likely: Cost,
    /// The other end of a range, if the states of a sweep were still growing when it was stopped.
    /// `likely` is then only a floor.
    pub most: Option<Cost>,
}

/// The time, memory and disk of an [`Estimate`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Cost {
    /// On one thread.
    pub seconds: f64,
    /// At the peak.
    pub bytes: f64,
    /// What a sweep's [`scratch`](crate::Settings::scratch) folder would hold at the peak, if it had to go there.
    pub disk_bytes: f64,
}

impl Cost {
    fn then(self, next: Cost) -> Cost {
        Cost {
            seconds: (self.seconds + next.seconds).min(HUGE),
            bytes: self.bytes.max(next.bytes).min(HUGE),
            disk_bytes: self.disk_bytes.max(next.disk_bytes).min(HUGE),
        }
    }
}

impl Estimate {
    /// Of a count that needs no more memory than the process holds.
    pub(crate) fn of_time(engine: Engine, seconds: f64) -> Estimate {
        let likely = Cost { seconds: seconds.min(HUGE), bytes: memory::resident() as f64, disk_bytes: 0.0 };
        Estimate { engine, likely, most: None }
    }

    /// Of these counts, one after the other.
    pub(crate) fn total(terms: &[Estimate]) -> Estimate {
        let longest = terms.iter().max_by(|a, b| a.likely.seconds.total_cmp(&b.likely.seconds));
        let likely = terms.iter().map(|term| term.likely).fold(Cost::default(), Cost::then);
        let most =
            terms.iter().map(|term| term.most.unwrap_or(term.likely)).fold(Cost::default(), Cost::then);
        let most = terms.iter().any(|term| term.most.is_some()).then_some(most);
        Estimate { engine: longest.map_or(Engine::Search, |term| term.engine), likely, most }
    }
}
