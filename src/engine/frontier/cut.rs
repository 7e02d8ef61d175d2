//! Cutting a layer into bins for the disk. A pass is to the memory what a phase is to the cache.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::key::with_key_words;
use super::layout::Layout;
use super::untouched::{Shape, Untouched};

/// A few large groups hold much of a layer, so there must be many more groups than loads.
const FOR_A_PASS: Shape = Shape { most_steps: 64, spare_bits: 4.0, least_bits: 0.0 };
/// So that loads can be evened out once the layer is known, even if it is larger than expected.
const BINS_PER_LOAD: usize = 6;

/// The steps of a pass, and into how many bins the layer before them is cut on the disk.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    pub start: usize,
    pub end: usize,
    pub bins: usize,
}

impl Cut {
    pub fn at_the_end(steps: usize) -> Cut {
        Cut { start: steps, end: steps, bins: 1 }
    }

    /// The longest start of these steps that leaves enough untouched to make so many loads of so many states.
    pub fn new(layout: &Layout, steps: Range<usize>, loads: usize, states: usize, scale: f64) -> Cut {
        let (start, last) = (steps.start, steps.end.min(steps.start + FOR_A_PASS.most_steps));
        if start == last {
            return Cut::at_the_end(start);
        }
        let spare = FOR_A_PASS.spare_width(layout, start, states, loads, scale);
        let widths = with_key_words!(layout.key_words(), K => {
            Untouched::<K>::through(layout, start..last).iter().map(Untouched::width).collect_vec()
        });
        // A single load needs nothing untouched. One that grew would become a long sweep with no checkpoint.
        let only_narrows = layout.widths[start..last].iter().all(|&width| width <= layout.widths[start]);
        let fits = |&&width: &&i64| (loads == 1 && only_narrows) || (widths[0] - width) as f64 <= spare;
        let length = widths[1..].iter().take_while(fits).count();
        Cut { start, end: start + length.max(1), bins: BINS_PER_LOAD * loads }
    }
}
