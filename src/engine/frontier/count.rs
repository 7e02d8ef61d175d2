//! The fold that counts. Each state carries the number of ways to reach it, so only the last layer is needed.

use super::builder::{Advance, Builder, Cutoff, Headway, Hopeless};
use super::disk::Disk;
use super::half::Half;
use super::history::History;
use super::layout::Layout;
use super::room::Room;
use super::saver::{Saved, Saver};
use crate::base::{Error, Result};
use crate::engine::run::Run;
use crate::problem::Tally;

/// What a sweep came to.
#[derive(Default)]
pub struct Swept {
    /// `None` if it was given up.
    pub tally: Option<Tally>,
    pub history: History,
}

/// Goes on from what the journal has of this sweep, or else from the headway.
pub fn count(
    layout: &Layout,
    half: Option<&Half>,
    mut headway: Headway,
    limit: Cutoff,
    is_hopeless: Hopeless,
    run: &Run,
) -> Result<Swept> {
    let disk = Disk::new(layout, headway.history.bytes, run)?;
    if let Some(tally) = disk.as_ref().map_or(Ok(None), Disk::resume)? {
        return Ok(on_the_disk(tally));
    }
    let saved = Saved::find(layout, run)?;
    if let Some(saved) = &saved {
        drop(headway);
        if let Some(disk) = disk.as_ref().filter(|disk| saved.bytes > disk.room().bytes) {
            return disk.after_saving(saved).map(on_the_disk);
        }
        headway = Headway::at(saved.load(usize::MAX, run, |_| Ok(()))?);
    }
    let saved_step = saved.map_or(0, |saved| saved.step);
    let saver = run.journal.map(|journal| Saver::new(&journal.layer, layout, saved_step, run));
    in_memory(layout, half, headway, Stores { saver, disk }, limit, is_hopeless, run)
}

/// Where the layers may go besides the memory.
struct Stores<'a> {
    saver: Option<Saver<'a>>,
    disk: Option<Disk<'a>>,
}

fn in_memory(
    layout: &Layout,
    half: Option<&Half>,
    headway: Headway,
    Stores { mut saver, disk }: Stores,
    limit: Cutoff,
    is_hopeless: Hopeless,
    run: &Run,
) -> Result<Swept> {
    let room = disk.as_ref().map_or(Room::ALL, Disk::room);
    let promises =
        |history: &History| history.states + history.forecast(&layout.widths).states <= limit.most_states;
    let mut half = half.filter(|half| headway.layer.step <= half.start);
    let mut builder = Builder::new(layout, headway, half.map_or(layout.steps.len(), |half| half.start));
    loop {
        let control = saver.as_ref().map_or(&run.control, Saver::control);
        match (builder.advance_in(room, limit, run.settings.threads, control)?, &disk) {
            (Advance::Whole, _) => {}
            // A sweep on the disk is never given up, so it must promise to stay within its limit.
            (Advance::Overflowed(left), Some(disk)) if promises(&builder.history) => {
                drop(saver);
                return disk.after_overflow(builder.headway(), left).map(on_the_disk);
            }
            _ => break,
        }
        if builder.is_finished() {
            let Some(half) = half.take().filter(|_| !builder.layer.is_empty()) else {
                return Ok(Swept { tally: Some(layout.tally(&builder.layer)), history: builder.history });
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

fn on_the_disk(tally: Tally) -> Swept {
    Swept { tally: Some(tally), history: History::default() }
}
