//! Saving a layer to the journal now and then, and taking up a saved one.

use std::time::{Duration, Instant};

use super::layout::Layout;
use super::store::{Chunk, Part};
use crate::control::{Control, Hold};
use crate::error::Result;
use crate::problem::Fingerprint;
use crate::run::{Journal, Run};

/// Saving a layer waits until the work since the last save has taken this many times as long.
const WORK_PER_SAVE: u32 = 40;
/// While the layers grow, that never comes about: each costs as much more to save as it took to make.
/// So a save is also due once half of the work is unsaved, if that has taken this many times as long,
/// and is worth keeping at all. Such saves double in size, so together they cost about twice the last.
const WORK_PER_SAVE_WHILE_GROWING: u32 = 4;
const WORTH_KEEPING: Duration = Duration::from_secs(1);

pub struct Saver<'a> {
    journal: &'a Journal,
    identity: (Fingerprint, Fingerprint),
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

    pub fn new(journal: &'a Journal, layout: &Layout, run: &Run) -> Self {
        let identity = (layout.problem.fingerprint(), layout.fingerprint());
        let (hold, now) = (run.control.hold(), Instant::now());
        Saver { journal, identity, hold, started: now, since: now, saved_step: 0, seconds_per_byte: 2e-9 }
    }

    /// What the work within a phase should heed.
    pub fn control(&self) -> &Control {
        &self.hold.control
    }

    /// Loads the saved layer, if there is one, and returns its step.
    pub fn restore<const K: usize>(
        &mut self,
        part: &mut Part,
        layout: &Layout,
        run: &Run,
    ) -> Result<Option<usize>> {
        let Some(step) = self.journal.saved_step(self.identity)? else { return Ok(None) };
        self.journal.load_layer(|limbs, words| {
            let limbs = limbs as usize;
            if limbs == 0 || !words.len().is_multiple_of(K + limbs) || step > layout.steps.len() {
                return Err(self.journal.damaged_layer());
            }
            part.0.push(Chunk { limbs, words: words.to_vec() });
            run.control.check()
        })?;
        self.saved_step = step;
        Ok(Some(step))
    }

    /// Saves the layer before `step` if that is due, or if the work is to stop, and then passes the stop on.
    pub fn offer(&mut self, step: usize, layer: &[Part], bytes: usize, run: &Run) -> Result<()> {
        let stop = run.control.check();
        if step > self.saved_step && (stop.is_err() || self.is_due(bytes)) {
            self.save(step, layer, bytes)?;
        }
        stop.and_then(|()| run.control.check())
    }

    fn is_due(&self, bytes: usize) -> bool {
        let cost = Self::OVERHEAD + Duration::from_secs_f64(bytes as f64 * self.seconds_per_byte);
        let (saved, unsaved) = (self.since - self.started, self.since.elapsed());
        unsaved >= cost * WORK_PER_SAVE
            || unsaved >= saved.max(cost * WORK_PER_SAVE_WHILE_GROWING).max(WORTH_KEEPING)
    }

    fn save(&mut self, step: usize, layer: &[Part], bytes: usize) -> Result<()> {
        let started = Instant::now();
        let blocks =
            layer.iter().flat_map(|part| &part.0).map(|chunk| (chunk.limbs as u32, &chunk.words[..]));
        self.journal.save_layer(self.identity, step, blocks)?;
        self.seconds_per_byte =
            started.elapsed().saturating_sub(Self::OVERHEAD).as_secs_f64() / bytes.max(1 << 20) as f64;
        (self.since, self.saved_step) = (Instant::now(), step);
        Ok(())
    }
}
