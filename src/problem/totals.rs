//! A set of whole numbers, as ranges.

use std::ops::RangeInclusive;

use itertools::Itertools;

/// The ranges rise, and no two touch, so a set has only one spelling. One with no upper end runs to `u32::MAX`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Totals(Vec<[u32; 2]>);

impl Totals {
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<u32>>) -> Totals {
        let ends =
            ranges.into_iter().filter(|range| !range.is_empty()).map(|range| range.into_inner().into());
        let joined = |[least, most]: [u32; 2], [next, last]: [u32; 2]| {
            let touch = next <= most.saturating_add(1);
            if touch { Ok([least, most.max(last)]) } else { Err(([least, most], [next, last])) }
        };
        Totals(ends.sorted_unstable().coalesce(joined).collect())
    }

    pub fn exactly(total: u32) -> Totals {
        Totals::new([total..=total])
    }

    pub fn at_least(least: u32) -> Totals {
        Totals::new([least..=u32::MAX])
    }

    pub fn is_all(&self) -> bool {
        self.has_all(0, u32::MAX)
    }

    /// Each as its least and its greatest member.
    pub fn ranges(&self) -> &[[u32; 2]] {
        &self.0
    }

    pub fn greatest(&self) -> Option<u32> {
        self.0.last().map(|&[_, most]| most)
    }

    pub fn contains(&self, total: u32) -> bool {
        self.has_any(total, total)
    }

    /// Whether some number from `low` to `high` is a member.
    #[inline]
    pub fn has_any(&self, low: u32, high: u32) -> bool {
        self.0.iter().any(|&[least, most]| least <= high && low <= most)
    }

    pub fn has_all(&self, low: u32, high: u32) -> bool {
        self.0.iter().any(|&[least, most]| least <= low && high <= most)
    }

    pub fn up_to(&self, high: u32) -> Totals {
        Totals::new(self.0.iter().map(|&[least, most]| least..=most.min(high)))
    }

    /// What may still be added to `held`.
    pub fn less(&self, held: u32) -> Totals {
        let rest = |&[least, most]: &[u32; 2]| Some(least.saturating_sub(held)..=most.checked_sub(held)?);
        Totals::new(self.0.iter().filter_map(rest))
    }

    pub fn complement(&self) -> Totals {
        let starts = [Some(0)].into_iter().chain(self.0.iter().map(|&[_, most]| most.checked_add(1)));
        let ends = self.0.iter().map(|&[least, _]| least.checked_sub(1)).chain([Some(u32::MAX)]);
        Totals::new(starts.zip(ends).filter_map(|(start, end)| Some(start?..=end?)))
    }

    /// The least number from which on, up to `high`, either all are members or none is.
    pub fn threshold(&self, high: u32) -> u32 {
        let changes = self.0.iter().flat_map(|&[least, most]| [least, most.saturating_add(1)]);
        changes.filter(|&change| change <= high).max().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_has_one_spelling_however_it_is_made() {
        let set = Totals::new([5..=u32::MAX, 1..=1, 0..=0, 7..=9]);
        assert_eq!(set.ranges(), [[0, 1], [5, u32::MAX]]);
        assert_eq!(set.complement().ranges(), [[2, 4]]);
        assert_eq!(set.complement().complement(), set);
        assert_eq!(set.up_to(6).less(2).ranges(), [[3, 4]]);
        assert_eq!([set.threshold(9), set.threshold(4), set.threshold(1)], [5, 2, 0]);
    }
}
