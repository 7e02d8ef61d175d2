//! The frontier engine: decide the choices in a sweep across the board, and merge the partial solutions
//! that look the same from the part still to come.
//!
//! `order` picks the sweep, `layout` gives each open constraint its bits in a state's key, `compile`
//! turns each step into a table of moves, `step` applies them, and `layers` runs the whole, a
//! `phase` at a time.

mod compile;
mod forecast;
mod key;
mod layers;
mod layout;
mod order;
mod phase;
mod saver;
mod step;
mod store;

use std::time::{Duration, Instant};

use super::estimate::{Cost, Estimate};
use crate::control::memory;
use crate::error::{Result, refuse};
use crate::problem::Problem;
use crate::problem::partial::Partial;
use crate::run::{Engine, Run, Settings, Tally};
use forecast::{Forecast, History};
use layers::Limit;
use layout::Layout;
use order::Order;

/// Even a forecast that has the states right misses the longer counts and the cache misses of the large
/// layers: by up to 2.3 times in memory, on the quarterings of 28x28 and 30x30.
const MARGIN: f64 = 3.0;

/// The most that an attempt may take.
#[derive(Clone, Copy)]
pub struct Budget {
    pub states: f64,
    pub bytes: u64,
}

pub struct Sweep<'a> {
    /// `None` if there is plainly no solution.
    layout: Option<Layout<'a>>,
}

impl<'a> Sweep<'a> {
    pub fn best(problem: &'a Problem) -> Result<Self> {
        Sweep::new(problem, 0)
    }

    /// A sweep that passes through other states than the best one, for a second opinion.
    pub fn second_best(problem: &'a Problem) -> Result<Self> {
        Sweep::new(problem, 1)
    }

    fn new(problem: &'a Problem, rank: usize) -> Result<Self> {
        let Some(root) = Partial::new(problem) else { return Ok(Sweep { layout: None }) };
        let fixed = root.fixed().to_vec();
        let order = Order::ranked(problem, &fixed, rank);
        match Layout::new(problem, fixed, order) {
            Some(layout) => Ok(Sweep { layout: Some(layout) }),
            None => refuse!("this problem is too wide for the frontier engine; use --engine search or sat"),
        }
    }

    pub fn count(&self, run: &Run) -> Result<Tally> {
        Ok(self.run(Limit::default(), run)?.0.expect("a sweep with no limit does not give up"))
    }

    /// `None` as soon as the budget looks too small.
    pub fn count_within(&self, budget: Budget, run: &Run) -> Result<Option<Tally>> {
        Ok(self.run(Limit { budget: Some(budget), deadline: None }, run)?.0)
    }

    /// Sweeps for a while, and extends the growth of the states to the rest of the board. `None` if the
    /// budget looks too small.
    pub fn estimate(
        &self,
        budget: Option<Budget>,
        patience: Duration,
        run: &Run,
    ) -> Result<Option<Estimate>> {
        let settings = Settings { threads: 1, journal: None, progress: None, ..run.settings.clone() };
        let (started, resident) = (Instant::now(), memory::resident() as f64);
        let (tally, history) =
            self.run(Limit { budget, deadline: Some(started + patience) }, &run.with(&settings))?;
        let is_early = started.elapsed() < patience;
        let widths = self.layout.as_ref().map_or(&[][..], |layout| &layout.widths);
        let mut forecast = history.forecast(widths);
        if tally.is_some() {
            forecast.states = 0.0;
        }
        let cost = |forecast: &Forecast| Cost {
            seconds: history.seconds * (1.0 + forecast.states / history.states.max(1.0)),
            bytes: resident + forecast.peak * history.bytes_per_state,
        };
        let likely = cost(&forecast);
        let is_over = |budget: Budget| {
            is_early || history.states + forecast.states > budget.states || likely.bytes > budget.bytes as f64
        };
        if tally.is_none() && budget.is_some_and(is_over) {
            return Ok(None);
        }
        let most = (tally.is_none() && history.is_still_growing()).then(|| {
            let gloomy = cost(&history.gloomy_forecast(widths));
            Cost {
                seconds: MARGIN * gloomy.seconds.max(likely.seconds),
                bytes: MARGIN * gloomy.bytes.max(likely.bytes),
            }
        });
        Ok(Some(Estimate { engine: Engine::Frontier, likely, most }))
    }

    fn run(&self, limit: Limit, run: &Run) -> Result<(Option<Tally>, History)> {
        let Some(layout) = &self.layout else {
            run.used("frontier");
            return Ok((Some(Tally::default()), History::default()));
        };
        let outcome = match layout.words {
            ..=1 => layers::sweep::<1>(layout, limit, run),
            2 => layers::sweep::<2>(layout, limit, run),
            3 => layers::sweep::<3>(layout, limit, run),
            4 => layers::sweep::<4>(layout, limit, run),
            5..=8 => layers::sweep::<8>(layout, limit, run),
            _ => layers::sweep::<{ layout::MOST_WORDS }>(layout, limit, run),
        }?;
        if outcome.0.is_some() {
            run.used(if run.settings.cross_check {
                format!("frontier ({})", layout.name)
            } else {
                "frontier".into()
            });
        }
        Ok(outcome)
    }
}
