//! Saving a layer to the journal now and then, and taking up a saved one.

use std::time::{Duration, Instant};

use super::kinds::KEY_REVISION;
use super::layout::Layout;
use super::store::{Chunk, Layer, Part};
use crate::control::{Control, Hold};
use crate::error::Result;
use crate::journal::{Heading, LayerFile, SweepId};
use crate::problem::Fingerprint;
use crate::run::Run;

/// Saving a layer waits until the work since the last save has taken this many times as long.
const WORK_PER_SAVE: u32 = 40;
/// While the layers grow, that never comes about: each costs as much more to save as it took to make.
/// So a save is also due once half of the work is unsaved, if that has taken this many times as long,
/// and is worth keeping at all. Such saves double in size, so together they cost about twice the last.
const WORK_PER_SAVE_WHILE_GROWING: u32 = 4;
const WORTH_KEEPING: Duration = Duration::from_secs(1);

/// What a saved layer must match to be continued.
pub fn identify(layout: &Layout) -> SweepId {
    SweepId::new(layout.name, KEY_REVISION, layout.fingerprint())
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

    pub fn new(file: &'a LayerFile, layout: &Layout, run: &Run) -> Self {
        let (problem, sweep) = (layout.problem.fingerprint(), identify(layout));
        let (hold, now, seconds_per_byte) =
            (run.control.hold(), Instant::now(), Self::GUESSED_SECONDS_PER_BYTE);
        Saver { file, problem, sweep, hold, started: now, since: now, saved_step: 0, seconds_per_byte }
    }

    /// What the work within a phase should heed.
    pub fn control(&self) -> &Control {
        &self.hold.control
    }

    /// The saved layer, if there is one of this sweep.
    pub fn restore(&mut self, layout: &Layout, run: &Run) -> Result<Option<Layer>> {
        let saved = self.file.heading(self.problem)?;
        let Some(Heading { step, .. }) = saved.filter(|saved| saved.sweep.fits(&self.sweep)) else {
            return Ok(None);
        };
        let mut layer = Layer { step, key_words: layout.key_words(), parts: Vec::new() };
        self.file.load(|limbs, words| {
            let limbs = limbs as usize;
            if limbs == 0 || !words.len().is_multiple_of(layer.key_words + limbs) || step > layout.steps.len()
            {
                return Err(self.file.damaged());
            }
            // As parts of their own, the chunks can be dealt out on all threads.
            layer.parts.push(Part(vec![Chunk { limbs, words: words.to_vec() }]));
            run.control.check()
        })?;
        self.saved_step = step;
        Ok(Some(layer))
    }

    /// Saves the layer if that is due, or if the work is to stop, and then passes the stop on.
    pub fn offer(&mut self, layer: &Layer, bytes: usize, run: &Run) -> Result<()> {
        let stop = run.control.check();
        if layer.step > self.saved_step && (stop.is_err() || self.is_due(bytes)) {
            self.save(layer, bytes)?;
        }
        stop.and_then(|()| run.control.check())
    }

    fn is_due(&self, bytes: usize) -> bool {
        let cost = Self::OVERHEAD + Duration::from_secs_f64(bytes as f64 * self.seconds_per_byte);
        let (saved, unsaved) = (self.since - self.started, self.since.elapsed());
        unsaved >= cost * WORK_PER_SAVE
            || unsaved >= saved.max(cost * WORK_PER_SAVE_WHILE_GROWING).max(WORTH_KEEPING)
    }

    fn save(&mut self, layer: &Layer, bytes: usize) -> Result<()> {
        let started = Instant::now();
        let blocks = layer.chunks().map(|chunk| (chunk.limbs as u32, &chunk.words[..]));
        self.file.save(self.problem, &self.sweep, layer.step, blocks)?;
        self.seconds_per_byte =
            started.elapsed().saturating_sub(Self::OVERHEAD).as_secs_f64() / bytes.max(1 << 20) as f64;
        (self.since, self.saved_step) = (Instant::now(), layer.step);
        Ok(())
    }
}
