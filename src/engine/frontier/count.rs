//! The fold that counts. Each state carries the number of ways to reach it, so only the last layer is needed.

use super::builder::{Builder, Cutoff, Headway, Hopeless};
use super::half::Half;
use super::history::History;
use super::layout::Layout;
use super::limbs;
use super::saver::Saver;
use super::store::Layer;
use crate::error::{Error, Result};
use crate::problem::Tally;
use crate::run::Run;

/// What a sweep came to.
#[derive(Default)]
pub struct Swept {
    /// `None` if it was given up.
    pub tally: Option<Tally>,
    pub history: History,
}

pub fn count(
    layout: &Layout,
    half: Option<&Half>,
    headway: Headway,
    limit: Cutoff,
    is_hopeless: Hopeless,
    run: &Run,
) -> Result<Swept> {
    let mut saver = run.journal.map(|journal| Saver::new(&journal.layer, layout, run));
    let saved = match &mut saver {
        Some(saver) => saver.restore(layout, run)?,
        None => None,
    };
    let headway = saved.map_or(headway, Headway::at);
    let mut half = half.filter(|half| headway.layer.step <= half.start);
    let mut builder = Builder::new(layout, headway, half.map_or(layout.steps.len(), |half| half.start));
    loop {
        let control = saver.as_ref().map_or(&run.control, Saver::control);
        if !builder.advance(limit, run.settings.threads, control)? {
            break;
        }
        if builder.is_finished() {
            let Some(half) = half.take().filter(|_| !builder.layer.is_empty()) else {
                return Ok(Swept { tally: Some(tally(layout, &builder.layer)), history: builder.history });
            };
            let peak = builder.history.forecast(&layout.widths[..half.end]).peak;
            let is_worth_it = half.suits(peak) && half.fits(&builder.history, run.settings.max_memory);
            match if is_worth_it { half.count(&builder, run).map(Some) } else { Ok(None) } {
                Ok(Some(count)) => {
                    return Ok(Swept { tally: Some(Tally::of(count)), history: builder.history });
                }
                // The layer is still whole, so a stop is passed on once it has been saved.
                Ok(None) | Err(Error::Stopped(_)) => {
                    builder = Builder::new(layout, builder.headway(), layout.steps.len())
                }
                Err(error) => return Err(error),
            }
        }
        if is_hopeless(&builder) {
            break;
        }
        let widths = &layout.widths[..half.map_or(layout.steps.len(), |half| half.end)];
        run.report(builder.history.fraction(widths), || builder.progress());
        if let Some(saver) = &mut saver {
            saver.offer(&builder.layer, builder.history.bytes, run)?;
        }
    }
    Ok(Swept { tally: None, history: builder.history })
}

fn tally(layout: &Layout, last: &Layer) -> Tally {
    let mut tally = Tally::default();
    for (key, count) in last.records() {
        if let Some(grade) = layout.accepted_grade(key) {
            tally.add(grade, limbs::to_big(count));
        }
    }
    tally
}
