//! Spilling a layer beside the journal now and then, and taking up one that was.

use std::time::{Duration, Instant};

use super::loads;
use crate::base::{Cancel, Control, Hold, Result};
use crate::engine::frontier::builder::Builder;
use crate::engine::frontier::layout::Layout;
use crate::engine::frontier::store::{Chunk, Layer, Part, RECORDS_PER_CHUNK};
use crate::engine::run::Run;
use crate::problem::Fingerprint;
use crate::store::{LayerFile, PartWriter, Spill, SweepId};

/// Saving a layer waits until the work since the last save has taken this many times as long.
const WORK_PER_SAVE: u32 = 40;
/// While the layers grow, that never comes about: each costs as much more to save as it took to make.
/// So a save is also due once half of the work is unsaved, if that has taken this many times as long,
/// and is worth keeping at all. Such saves double in size, so together they cost about twice the last.
const WORK_PER_SAVE_WHILE_GROWING: u32 = 4;
const WORTH_KEEPING: Duration = Duration::from_secs(1);

/// The journal's layer and its step, if it is of this sweep.
pub fn saved(layout: &Layout, run: &Run) -> Result<Option<(Spill, usize)>> {
    let Some(file) = run.journal.map(|journal| &journal.layer) else { return Ok(None) };
    let heading = file.heading(layout.problem.fingerprint())?;
    let Some(heading) = heading.filter(|heading| heading.sweep.fits(&layout.id())) else { return Ok(None) };
    if heading.step > layout.steps.len() {
        return Err(file.damaged());
    }
    let key_words = layout.key_words();
    let respill = |limbs: u32, words: &[u64], copy: &PartWriter| {
        let stride = key_words + limbs as usize;
        if limbs == 0 || !words.len().is_multiple_of(stride) {
            return Err(file.damaged());
        }
        let chunk = |words: &[u64]| Chunk { limbs: limbs as usize, words: words.to_vec() };
        let parts = vec![Part(words.chunks(RECORDS_PER_CHUNK * stride).map(chunk).collect())];
        loads::write(&Layer { step: heading.step, key_words, parts }, copy, 1, &run.control)
    };
    Ok(Some((file.open(&heading, respill)?, heading.step)))
}

pub struct Saver<'a> {
    file: &'a LayerFile,
    problem: Fingerprint,
    sweep: SweepId,
    /// A stop waits for the end of the phase, since only a whole layer can be saved.
    hold: Hold,
    started: Instant,
    since: Instant,
    saved_step: usize,
    seconds_per_byte: f64,
}

impl<'a> Saver<'a> {
    /// What creating, syncing and renaming even an empty file is taken to cost.
    const OVERHEAD: Duration = Duration::from_millis(3);

    /// Until a save has been timed: 500 MB a second.
    const GUESSED_SECONDS_PER_BYTE: f64 = 2e-9;

    pub fn new(file: &'a LayerFile, layout: &Layout, saved_step: usize, run: &Run) -> Self {
        let now = Instant::now();
        Saver {
            file,
            problem: layout.problem.fingerprint(),
            sweep: layout.id(),
            hold: run.control.hold(),
            started: now,
            since: now,
            saved_step,
            seconds_per_byte: Self::GUESSED_SECONDS_PER_BYTE,
        }
    }

    /// What the work within a phase should heed.
    pub fn control(&self) -> &Control {
        &self.hold.control
    }

    /// Saves the layer if that is due, or if the work is to stop, and then passes the stop on.
    pub fn offer(&mut self, builder: &Builder, run: &Run) -> Result<()> {
        let stop = run.control.check();
        if builder.layer.step > self.saved_step && (stop.is_err() || self.is_due(builder.history.bytes)) {
            self.save(builder, run.settings.threads)?;
        }
        stop.and_then(|()| run.control.check())
    }

    fn is_due(&self, bytes: usize) -> bool {
        let cost = Self::OVERHEAD + Duration::from_secs_f64(bytes as f64 * self.seconds_per_byte);
        let saved = self.since - self.started;
        let unsaved = self.since.elapsed();
        unsaved >= cost * WORK_PER_SAVE
            || unsaved >= saved.max(cost * WORK_PER_SAVE_WHILE_GROWING).max(WORTH_KEEPING)
    }

    fn save(&mut self, builder: &Builder, threads: usize) -> Result<()> {
        let (layer, bytes) = (&builder.layer, builder.history.bytes);
        let started = Instant::now();
        // A layer that has run into the limit on memory is worth saving all the more.
        let unlimited = Control::new(None, u64::MAX, &Cancel::default());
        self.file.save(self.problem, &self.sweep, layer.step, |file| {
            // Ranked states get their keys a few at a time, since they may not fit the memory with them.
            for part in builder.ranked().iter().flat_map(|ranked| ranked.parts(layer.key_words)) {
                loads::write(&Layer { parts: vec![part], ..*layer }, file, 1, &unlimited)?;
            }
            loads::write(layer, file, threads, &unlimited)
        })?;
        self.seconds_per_byte =
            started.elapsed().saturating_sub(Self::OVERHEAD).as_secs_f64() / bytes.max(1 << 20) as f64;
        self.since = Instant::now();
        self.saved_step = layer.step;
        Ok(())
    }
}
