//! The seam of a wrapped board: what a sweep must remember from its first lines until it comes round to them again.

use itertools::Itertools;

use super::layout::Layout;
use super::memory::Lifetime;
use crate::base::thresholds;
use crate::problem::Choice;

/// A seam has at least this share of the memories of the widest frontier. The ends of a path are none.
const LEAST_SHARE: f64 = 0.25;

pub struct Seam {
    /// For each memory, whether it lies untouched for most of the sweep.
    pub is_dormant: Vec<bool>,
    /// The choices that concern those memories before that, in order.
    pub choices: Vec<Choice>,
    /// The step after the last of them.
    pub end: usize,
}

impl Seam {
    pub fn of(layout: &Layout) -> Option<Seam> {
        let steps = layout.steps.len() as f64;
        let step = |choice: Choice| layout.step_of[choice as usize];
        let (mut is_dormant, mut choices) = (Vec::new(), Vec::new());
        for (own, &Lifetime { first, last }) in layout.memories.choices.iter().zip(&layout.lifetimes) {
            let touches = own.iter().map(|&choice| step(choice).clamp(first, last)).sorted_unstable();
            let is_pause = |&(from, to): &(u32, u32)| {
                3.0 * f64::from(from) < steps
                    && f64::from(to - from) > thresholds::DORMANT_SHARE.get() * steps
            };
            let pause = touches.tuple_windows().find(is_pause);
            is_dormant.push(pause.is_some());
            choices.extend(own.iter().filter(|&&choice| pause.is_some_and(|(from, _)| step(choice) <= from)));
        }
        let end = choices.iter().map(|&choice| step(choice)).max()? as usize + 1;
        let open = layout.open_before(layout.widths.iter().position_max()? as u32 + 1).count();
        let is_wide = is_dormant.iter().filter(|&&is| is).count() as f64 >= LEAST_SHARE * open as f64;
        is_wide.then(|| Seam {
            is_dormant,
            choices: choices.into_iter().sorted_unstable().dedup().collect(),
            end,
        })
    }
}
