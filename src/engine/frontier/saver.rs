//! Saving a layer to the journal now and then, and taking up a saved one.

use std::time::{Duration, Instant};

use super::layout::Layout;
use super::store::{Chunk, Part};
use crate::error::Result;
use crate::problem::Fingerprint;
use crate::run::{Journal, Run};

/// Saving a layer waits until the work since the last save has taken this many times as long.
const WORK_PER_SAVE: u32 = 40;

pub struct Saver<'a> {
    journal: &'a Journal,
    identity: (Fingerprint, Fingerprint),
    since: Instant,
    seconds_per_byte: f64,
}

impl<'a> Saver<'a> {
    /// What creating, syncing and renaming even an empty file is taken to cost.
    const OVERHEAD: Duration = Duration::from_millis(3);

    pub fn new(journal: &'a Journal, layout: &Layout) -> Self {
        let identity = (layout.problem.fingerprint(), layout.fingerprint());
        Saver { journal, identity, since: Instant::now(), seconds_per_byte: 2e-9 }
    }

    /// Loads the saved layer, if there is one, and returns its step.
    pub fn restore<const K: usize>(
        &self,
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
        Ok(Some(step))
    }

    pub fn save_if_due(&mut self, step: usize, layer: &[Part], bytes: usize, run: &Run) -> Result<()> {
        let cost = Self::OVERHEAD + Duration::from_secs_f64(bytes as f64 * self.seconds_per_byte);
        if self.since.elapsed() < cost * WORK_PER_SAVE {
            return Ok(());
        }
        let started = Instant::now();
        let blocks =
            layer.iter().flat_map(|part| &part.0).map(|chunk| (chunk.limbs as u32, &chunk.words[..]));
        self.journal.save_layer(self.identity, step, blocks, &run.control)?;
        self.seconds_per_byte =
            started.elapsed().saturating_sub(Self::OVERHEAD).as_secs_f64() / bytes.max(1 << 20) as f64;
        self.since = Instant::now();
        Ok(())
    }
}
