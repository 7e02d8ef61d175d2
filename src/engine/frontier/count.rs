//! The fold that counts. Each state carries the number of ways to reach it, so only the last layer is needed.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::builder::{Advance, Builder, Cutoff, Headway, Hopeless};
use super::disk::checkpoint::{self, Saver};
use super::disk::{Disk, loads};
use super::half::Half;
use super::history::History;
use super::layout::Layout;
use super::room::Room;
use super::store::Layer;
use crate::base::{Error, Result};
use crate::engine::run::Run;
use crate::problem::Tally;
use crate::store::Spill;

/// Some megabytes.
const BLOCKS_AT_A_TIME: usize = 16;

/// What a sweep came to.
#[derive(Default)]
pub struct Swept {
    /// `None` if it was given up.
    pub tally: Option<Tally>,
    pub history: History,
    /// How many more sweeps like that of the history the count has, as a trace does.
    pub repeats: usize,
}

impl Swept {
    pub(super) fn once(tally: Option<Tally>, history: History) -> Swept {
        Swept { tally, history, repeats: 0 }
    }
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
    let mut disk = Disk::new(layout, headway.history.bytes, run)?;
    if let (Some(half), Some(own)) = (half, &disk)
        && own.holds(half)?
    {
        disk = disk.map(|disk| disk.halved(half));
    }
    if let Some(tally) = disk.as_ref().map_or(Ok(None), Disk::resume)? {
        return Ok(on_the_disk(tally));
    }
    let saved = checkpoint::saved(layout, run)?;
    if let Some((saved, step)) = &saved {
        let (states, bytes) = (loads::states(saved.blocks()), loads::bytes(saved.blocks()));
        headway = Headway::at(Layer { step: *step, key_words: layout.key_words(), parts: Vec::new() });
        headway.history.record(*step, states, bytes, 0);
        if let Some(disk) = disk.as_ref().filter(|disk| bytes > disk.room().bytes) {
            return disk.after_saving(saved, *step).map(on_the_disk);
        }
    }
    let half = half.filter(|half| headway.layer.step <= half.start);
    let mut builder = Builder::counting(layout, headway, half.map_or(layout.steps.len(), |half| half.start));
    if let Some((saved, _)) = &saved {
        load(saved, &mut builder, disk.as_ref().map_or(Room::ALL, Disk::room), run)?;
    }
    let saved_step = saved.map_or(0, |(_, step)| step);
    let saver = run.journal.map(|journal| Saver::new(&journal.layer, layout, saved_step, run));
    in_memory(layout, half, builder, Stores { saver, disk }, limit, is_hopeless, run)
}

/// A dense layer is ranked as it is read, since it may not fit the memory with its keys.
fn load(saved: &Spill, builder: &mut Builder, room: Room, run: &Run) -> Result<()> {
    let Layer { step, key_words, .. } = builder.layer;
    let in_turn = |visit: &mut dyn FnMut(&Layer) -> ControlFlow<()>| {
        for blocks in saved.blocks().chunks(BLOCKS_AT_A_TIME) {
            if visit(&loads::read(saved, blocks, step, key_words, run)?).is_break() {
                break;
            }
        }
        Ok(())
    };
    if !builder.try_to_rank(&in_turn, room)? {
        builder.layer = loads::read(saved, saved.blocks(), step, key_words, run)?;
    }
    Ok(())
}

/// Where the layers may go besides the memory.
struct Stores<'a> {
    saver: Option<Saver<'a>>,
    disk: Option<Disk<'a>>,
}

fn in_memory<'a>(
    layout: &'a Layout<'a>,
    mut half: Option<&'a Half<'a>>,
    mut builder: Builder<'a>,
    Stores { mut saver, disk }: Stores<'a>,
    limit: Cutoff,
    is_hopeless: Hopeless,
    run: &Run,
) -> Result<Swept> {
    let room = disk.as_ref().map_or(Room::ALL, Disk::room);
    let pays =
        |half: &&Half, history: &History| half.suits(history.forecast(&layout.widths[..half.end]).peak);
    loop {
        let control = saver.as_ref().map_or(&run.control, Saver::control);
        match builder.advance_in(room, limit, run.settings.threads, control)? {
            Advance::Whole => {}
            Advance::CutShort => break,
            Advance::Overflowed(left) => {
                // A sweep on the disk is never given up, so it must promise to stay within its limit.
                let states = builder.history.states + builder.history.forecast(&layout.widths).states;
                let Some(mut disk) = disk.filter(|_| states <= limit.most_states) else { break };
                if let Some(half) = half.filter(|half| pays(half, &builder.history)) {
                    disk = disk.halved(half);
                }
                drop(saver);
                return disk.after_overflow(builder.headway(), left).map(on_the_disk);
            }
        }
        if builder.is_finished() {
            let Some(half) = half.take().filter(|_| !builder.layer.is_empty()) else {
                return Ok(Swept::once(Some(layout.tally(&builder.layer)), builder.history));
            };
            if pays(&half, &builder.history)
                && let Some(count) = try_meeting_in_the_middle(half, &builder, run)?
            {
                return Ok(Swept::once(Some(Tally::of(count)), builder.history));
            }
            builder = Builder::counting(layout, builder.headway(), layout.steps.len());
        }
        if is_hopeless(&builder) {
            break;
        }
        let widths = &layout.widths[..half.map_or(layout.steps.len(), |half| half.end)];
        run.report(builder.history.fraction(widths), || builder.progress());
        if let Some(saver) = &mut saver {
            saver.offer(&builder, run)?;
        }
    }
    Ok(Swept::once(None, builder.history))
}

/// `None` if the join does not fit, or is stopped. The layer is still whole, so a stop is passed on once it is saved.
fn try_meeting_in_the_middle(half: &Half, builder: &Builder, run: &Run) -> Result<Option<BigUint>> {
    if !half.fits(&builder.history, run.settings.max_memory) {
        return Ok(None);
    }
    match half.count(builder, run) {
        Err(Error::Stopped(_)) => Ok(None),
        counted => counted.map(Some),
    }
}

fn on_the_disk(tally: Tally) -> Swept {
    Swept::once(Some(tally), History::default())
}
