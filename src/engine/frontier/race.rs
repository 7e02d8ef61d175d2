//! Choosing among sweeps by running each of them briefly.
//!
//! Widths mislead, since they do not say how many values of the open memories really occur. A forecast from the
//! first layers is better, but errs on the low side. So the sweep with the least forecast runs on, until another
//! has less or it has held the lead for long enough. Only states are counted, on one thread, so every machine
//! chooses alike.

use super::builder::{Builder, Cutoff, Headway, Hopeless};
use super::half::Half;
use super::layout::Layout;
use crate::base::{Control, Result, thresholds};

/// The leader is looked at again when it has stepped so many times its states.
const STRIDE: f64 = 1.3;
/// It wins once it has stepped this share of its forecast, or if its start says little, this of the next best.
const CONVINCING: f64 = 0.12;
const CONVINCING_IN_DOUBT: f64 = 0.3;
/// The race ends anyway after so many states.
const LONGEST: f64 = 3e6;

/// One way to count a problem.
pub struct Entrant<'a> {
    pub layout: Layout<'a>,
    pub half: Option<Half<'a>>,
}

pub struct Winner {
    pub index: usize,
    /// Whether enough is left of it for a race to pay.
    pub is_long: bool,
    /// Whether to join its half.
    pub is_halved: bool,
    pub headway: Headway,
}

struct Runner<'a> {
    index: usize,
    entrant: &'a Entrant<'a>,
    builder: Builder<'a>,
    /// The states of its whole sweep.
    forecast: f64,
    is_halved: bool,
}

/// Runs one sweep until it ends or proves long. `None` if it is hopeless before that.
pub fn try_alone(entrant: &Entrant, is_hopeless: Hopeless, control: &Control) -> Result<Option<Winner>> {
    let mut runner = Runner::new(0, entrant, Headway::none(&entrant.layout));
    runner.run_to(thresholds::RACE_TRIAL.get(), control)?;
    while !runner.builder.is_finished() && !runner.is_long() {
        if is_hopeless(&runner.builder) {
            return Ok(None);
        }
        runner.run_to(STRIDE * runner.builder.history.states, control)?;
    }
    Ok(Some(runner.win()))
}

/// The entrants come in the order of their widths, and the first has a start. `None` once the leader is hopeless.
pub fn run(
    entrants: &[Entrant],
    start: Headway,
    is_hopeless: Hopeless,
    control: &Control,
) -> Result<Option<Winner>> {
    let (mut runners, mut start) = (Vec::new(), Some(start));
    for (index, entrant) in entrants.iter().enumerate() {
        let headway = start.take().unwrap_or_else(|| Headway::none(&entrant.layout));
        runners
            .push_mut(Runner::new(index, entrant, headway))
            .run_to(thresholds::RACE_TRIAL.get(), control)?;
    }
    loop {
        runners.sort_by(|a, b| a.forecast.total_cmp(&b.forecast));
        let Some((leader, others)) = runners.split_first_mut() else { return Ok(None) };
        let states = leader.builder.history.states;
        let convincing = match others.first() {
            None => 0.0,
            Some(_) if leader.may_be_trusted_early() => CONVINCING * leader.forecast,
            Some(next) => CONVINCING_IN_DOUBT * next.forecast,
        };
        if leader.builder.is_finished() {
            return Ok(Some(runners.swap_remove(0).win()));
        } else if is_hopeless(&leader.builder) {
            return Ok(None);
        } else if states < convincing.min(LONGEST) {
            leader.run_to(STRIDE * states, control)?;
        } else if states >= convincing || leader.may_be_trusted_early() {
            return Ok(Some(runners.swap_remove(0).win()));
        } else {
            let plain = runners.into_iter().filter(|runner| runner.entrant.layout.twins.is_empty());
            return Ok(plain.min_by_key(|runner| runner.index).map(Runner::win));
        }
    }
}

impl<'a> Runner<'a> {
    fn new(index: usize, entrant: &'a Entrant<'a>, headway: Headway) -> Self {
        let builder = Builder::new(&entrant.layout, headway, entrant.layout.steps.len());
        Runner { index, entrant, builder, forecast: 0.0, is_halved: false }
    }

    /// The first rows of a large tiling have far fewer states than its later ones, so there only the narrowest
    /// sweep is. Widths say much less of a graph, and nothing of twins or of halves.
    fn may_be_trusted_early(&self) -> bool {
        let Layout { problem, twins, .. } = &self.entrant.layout;
        self.index == 0 || self.is_halved || problem.has_graph() || !twins.is_empty()
    }

    fn is_long(&self) -> bool {
        let least = thresholds::RACE_LEAST_STATES.get()
            + thresholds::RACE_HEAD_START.get() * self.builder.history.states;
        !self.builder.is_finished() && self.forecast >= least
    }

    fn win(self) -> Winner {
        let (is_long, Runner { index, builder, is_halved, .. }) = (self.is_long(), self);
        Winner { index, is_long, is_halved, headway: builder.headway() }
    }

    fn run_to(&mut self, states: f64, control: &Control) -> Result<()> {
        while !self.builder.is_finished() && self.builder.history.states <= states {
            self.builder.advance(Cutoff::NONE, 1, control)?;
        }
        let (Entrant { layout, half }, history) = (self.entrant, &self.builder.history);
        let whole = history.forecast(&layout.widths);
        let halved = half.as_ref().filter(|half| half.suits(whole.peak) && !self.builder.is_finished());
        let rest = halved.map_or(whole.states, |half| {
            history.forecast(&layout.widths[..half.end.max(history.last().step)]).states
        });
        (self.forecast, self.is_halved) = (history.states + rest, halved.is_some());
        Ok(())
    }
}
