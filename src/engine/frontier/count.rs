//! The fold that counts. Each state carries the number of ways to reach it, so only the last layer is needed.

use num_bigint::BigUint;

use super::builder::{Builder, Cutoff};
use super::history::History;
use super::layout::Layout;
use super::saver::Saver;
use super::store::Layer;
use crate::error::Result;
use crate::problem::Tally;
use crate::run::Run;

/// What a sweep came to.
#[derive(Default)]
pub struct Swept {
    /// `None` if it was given up.
    pub tally: Option<Tally>,
    pub history: History,
}

/// `is_hopeless` is asked after each phase.
pub fn count(
    layout: &Layout,
    limit: Cutoff,
    is_hopeless: &dyn Fn(&Builder) -> bool,
    run: &Run,
) -> Result<Swept> {
    let mut saver = run.journal.map(|journal| Saver::new(&journal.layer, layout, run));
    let saved = match &mut saver {
        Some(saver) => saver.restore(layout, run)?,
        None => None,
    };
    let mut builder = Builder::new(layout, saved.unwrap_or_else(|| Layer::first(layout.key_words())));
    loop {
        let control = saver.as_ref().map_or(&run.control, Saver::control);
        if !builder.advance(limit, run.settings.threads, control)? {
            break;
        }
        if builder.is_finished() {
            return Ok(Swept { tally: Some(tally(layout, &builder.layer)), history: builder.history });
        }
        if is_hopeless(&builder) {
            break;
        }
        let Builder { layer, history, steps, .. } = &builder;
        run.report(history.fraction(&layout.widths), || {
            format!("step {} of {steps}, {} states", layer.step, history.last().states)
        });
        if let Some(saver) = &mut saver {
            saver.offer(layer, history.bytes, run)?;
        }
    }
    Ok(Swept { tally: None, history: builder.history })
}

fn tally(layout: &Layout, last: &Layer) -> Tally {
    let mut tally = Tally::default();
    for (key, limbs) in last.records() {
        if let Some(grade) = layout.accepted_grade(key) {
            tally.add(grade, limbs.iter().rev().fold(BigUint::ZERO, |high, &limb| (high << 64u8) + limb));
        }
    }
    tally
}
