//! Saving a layer to the journal now and then, and taking up a saved one.

use std::time::{Duration, Instant};

use super::kinds::KEY_REVISION;
use super::layout::Layout;
use super::store::{Chunk, Layer, Part};
use crate::base::{Control, Error, Hold, Result};
use crate::engine::run::Run;
use crate::problem::Fingerprint;
use crate::store::{Heading, LayerFile, SweepId};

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

/// A layer in the journal's file.
pub struct Saved<'a> {
    file: &'a LayerFile,
    key_words: usize,
    pub step: usize,
    pub bytes: usize,
}

impl<'a> Saved<'a> {
    /// `None` unless the run has one of this sweep.
    pub fn find(layout: &Layout, run: &Run<'a>) -> Result<Option<Self>> {
        let Some(file) = run.journal.map(|journal| &journal.layer) else { return Ok(None) };
        let saved = file.heading(layout.problem.fingerprint())?;
        let Some(Heading { step, .. }) = saved.filter(|saved| saved.sweep.fits(&identify(layout))) else {
            return Ok(None);
        };
        if step > layout.steps.len() {
            return Err(file.damaged());
        }
        let bytes = file.path.metadata().map_err(Error::reading(&file.path))?.len() as usize;
        Ok(Some(Saved { file, key_words: layout.key_words(), step, bytes }))
    }

    /// Hands over portions of about so many bytes, and returns the rest. They may be trusted only after that.
    pub fn load(
        &self,
        portion: usize,
        run: &Run,
        mut take: impl FnMut(Layer) -> Result<()>,
    ) -> Result<Layer> {
        let empty = || (Layer { step: self.step, key_words: self.key_words, parts: Vec::new() }, 0);
        let mut held = empty();
        self.file.load(|limbs, words| {
            let limbs = limbs as usize;
            if limbs == 0 || !words.len().is_multiple_of(self.key_words + limbs) {
                return Err(self.file.damaged());
            }
            if held.1 > portion {
                take(std::mem::replace(&mut held, empty()).0)?;
            }
            // As parts of their own, the chunks can be dealt out on all threads.
            held.0.parts.push(Part(vec![Chunk { limbs, words: words.to_vec() }]));
            held.1 += size_of_val(words);
            run.control.check()
        })?;
        Ok(held.0)
    }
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
        let (problem, sweep) = (layout.problem.fingerprint(), identify(layout));
        let (hold, now, seconds_per_byte) =
            (run.control.hold(), Instant::now(), Self::GUESSED_SECONDS_PER_BYTE);
        Saver { file, problem, sweep, hold, started: now, since: now, saved_step, seconds_per_byte }
    }

    /// What the work within a phase should heed.
    pub fn control(&self) -> &Control {
        &self.hold.control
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
