//! Counting exact covers over bitsets.
//!
//! The whole state is two sets: the options still live and the items still open. Taking an option
//! is two AND-NOTs and needs no undoing, and the tightest item is found by population counts. Once
//! every item has few options, the `lanes` of a vector take over.

use super::bits::Bits;
use super::cover::Cover;
use super::lanes;
use super::matrix::{Items, Matrix, Row, with_width};
use super::watch::Watch;
use crate::base::cpu::{Cpu, with_best_cpu};
use crate::base::{Control, Result, thresholds};

/// With fewer open items, the rest of the search is cheaper than squeezing or flooding.
const ITEMS_WORTH_SQUEEZING: u32 = 16;
const ITEMS_WORTH_FLOODING: u32 = 32;
/// Regions of an odd size die soon enough by themselves, so dominoes gain nothing from flooding.
const LEAST_GRAIN_FOR_FLOODING: u32 = 3;

/// Counts the covers. There must be no quotas.
pub fn count(cover: &Cover, control: &Control) -> Result<u64> {
    debug_assert!(cover.quotas.is_empty());
    let mut watch = Watch::new(control);
    let (options, items) = (0..cover.options.len(), Items::of(0..cover.items.len()));
    let count = with_best_cpu!(|cpu| {
        with_width!(cover.words(), W => Matrix::<W>::new(cover).count(&Bits::of(options), items, &mut watch, cpu))
    });
    watch.outcome().map(|_| count)
}

impl<const W: usize> Matrix<W> {
    /// Whether the live options cut the local items into a region whose size no options add up to.
    #[inline(always)]
    fn has_unfillable_region(&self, live: &Bits<W>, open: Items) -> bool {
        let mut outside = open.and(&self.local);
        if self.grain < LEAST_GRAIN_FOR_FLOODING || outside.len() < ITEMS_WORTH_FLOODING {
            return false;
        }
        while let Some(seed) = outside.members().next() {
            let region = self.region_around(seed, live, outside);
            // An item with no option left is not even in its own region.
            if region.is_empty() || !region.len().is_multiple_of(self.grain) {
                return true;
            }
            outside = outside.without(&region);
        }
        false
    }

    /// Those of `items` that a chain of live options links to the seed.
    #[inline(always)]
    fn region_around(&self, seed: usize, live: &Bits<W>, items: Items) -> Items {
        let (mut reach, mut outside) = (self.columns[seed].and(live), items);
        loop {
            let before = outside.len();
            for item in outside.members() {
                if !self.columns[item].and(&reach).is_empty() {
                    reach = reach.or(&self.columns[item].and(live));
                    outside = outside.without(&Items::of([item]));
                }
            }
            if outside.len() == before {
                return items.without(&outside);
            }
        }
    }

    #[inline(always)]
    fn count(&self, live: &Bits<W>, open: Items, watch: &mut Watch, cpu: impl Cpu) -> u64 {
        cpu.run(
            #[inline(always)]
            || self.branch(live, &self.tightest(live, open), open, watch, cpu),
        )
    }

    /// Tries each of `options`. A child is examined here, so that a dead one costs no call.
    #[inline(always)]
    fn branch(
        &self,
        live: &Bits<W>,
        options: &Bits<W>,
        open: Items,
        watch: &mut Watch,
        cpu: impl Cpu,
    ) -> u64 {
        if watch.must_end_after(1) || (W > 2 && self.has_unfillable_region(live, open)) {
            return 0;
        }
        if options.len() > 1
            && live.len() >= thresholds::OPTIONS_WORTH_LANES.get()
            && self.fits_lanes(live, open)
        {
            return lanes::count(self, live, open, watch);
        }
        // Wider matrices seldom come down to one word while it pays, and few branches cannot pay for it.
        if matches!(W, 2 | 4) && open.len() >= ITEMS_WORTH_SQUEEZING && live.len() <= 64 && options.len() > 2
        {
            return self.count_squeezed(live, open, watch, cpu);
        }
        let mut count = 0;
        for option in options.members() {
            let row = &self.rows[option];
            let (live, open) = (live.without(&row.conflicts), open.without(&row.items));
            if open.is_empty() {
                count += 1;
                continue;
            }
            let options = self.tightest(&live, open);
            if !options.is_empty() {
                count += cpu.run(
                    #[inline(always)]
                    || self.branch(&live, &options, open, watch, cpu),
                );
            }
        }
        count
    }

    #[inline(always)]
    fn fits_lanes(&self, live: &Bits<W>, open: Items) -> bool {
        open.members().all(|item| self.columns[item].and(live).len() <= lanes::MOST_OPTIONS)
    }

    /// Goes on in a matrix of the live options alone, which needs only one word.
    #[inline(always)]
    fn count_squeezed(&self, live: &Bits<W>, open: Items, watch: &mut Watch, cpu: impl Cpu) -> u64 {
        let mut rows = Vec::with_capacity(64);
        for row in live.members().map(|option| &self.rows[option]) {
            rows.push(Row { conflicts: row.conflicts.squeezed(live, cpu), items: row.items });
        }
        let mut columns = vec![Bits::EMPTY; self.columns.len()];
        for item in open.members() {
            columns[item] = self.columns[item].squeezed(live, cpu);
        }
        let narrow = Matrix { rows, columns, local: self.local, grain: self.grain };
        narrow.count(&live.squeezed(live, cpu), open, watch, cpu)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Cancel;
    use crate::base::cpu::Portable;
    use crate::problem::{Problem, Propagator};

    /// Bars of this length on a board, but for some cells.
    fn bars(length: i32, (width, height): (i32, i32), holes: &[(i32, i32)]) -> Cover {
        let cells = itertools::iproduct!(0..width, 0..height)
            .filter(|cell| !holes.contains(cell))
            .collect::<Vec<_>>();
        let mut problem = Problem::new();
        for (&(x, y), (dx, dy)) in itertools::iproduct!(&cells, [(1, 0), (0, 1)]) {
            let bar = (0..length).map(|k| (x + k * dx, y + k * dy));
            if bar.clone().all(|cell| cells.contains(&cell)) {
                problem.choice(bar);
            }
        }
        for cell in &cells {
            let covering: Vec<_> =
                problem.choices().filter(|&bar| problem.points[bar as usize].contains(cell)).collect();
            problem.exactly_one(covering);
        }
        Cover::left_by(&problem, &Propagator::new(&problem).unwrap()).unwrap()
    }

    #[test]
    fn every_width_counts_alike_squeezed_or_not() {
        fn at<const W: usize>(cover: &Cover, cpu: impl Cpu) -> u64 {
            let control = Control::new(None, u64::MAX, &Cancel::default());
            let (live, open) = (Bits::of(0..cover.options.len()), Items::of(0..cover.items.len()));
            Matrix::<W>::new(cover).count(&live, open, &mut Watch::new(&control), cpu)
        }
        let dominoes = bars(2, (6, 6), &[]);
        assert_eq!(
            [at::<1>(&dominoes, Portable), at::<2>(&dominoes, Portable), at::<8>(&dominoes, Portable)],
            [6728; 3]
        );
        assert_eq!(with_best_cpu!(|cpu| at::<4>(&dominoes, cpu)), 6728);
    }

    #[test]
    fn a_region_is_unfillable_if_the_grain_does_not_divide_it() {
        for (wall, is_unfillable) in [(3, false), (4, true)] {
            let cover = bars(3, (13, 4), &[(wall, 0), (wall, 1), (wall, 2), (wall, 3)]);
            let (live, open) = (Bits::of(0..cover.options.len()), Items::of(0..cover.items.len()));
            assert_eq!(Matrix::<2>::new(&cover).has_unfillable_region(&live, open), is_unfillable);
        }
    }
}
