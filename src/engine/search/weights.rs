//! Sums over bitsets, and how many more options they and the exclusions leave room for.

use itertools::Itertools;

use super::bits::Bits;
use super::demands::Demands;

/// More would cost more at each node than they prune.
const MOST_FAMILIES: usize = 6;

/// Weights of options, as a set for each weight that occurs, the heaviest first. Most sums have just one.
pub struct Weights<const W: usize>(pub Vec<(u32, Bits<W>)>);

impl<const W: usize> Weights<W> {
    pub fn new(terms: impl Iterator<Item = (usize, u32)>) -> Self {
        let by_weight = terms.map(|(option, weight)| (weight, option)).into_group_map();
        let classes = by_weight.into_iter().map(|(weight, options)| (weight, Bits::of(options)));
        Weights(classes.sorted_by_key(|class| std::cmp::Reverse(class.0)).collect())
    }

    #[inline(always)]
    pub fn of(&self, options: &Bits<W>) -> u32 {
        // An iterator's sum is not always inlined, and then lacks the processor's population count.
        let mut total = 0;
        for (weight, class) in &self.0 {
            total += weight * class.and(options).len();
        }
        total
    }

    #[inline(always)]
    pub fn at_least(&self, least: u32) -> Bits<W> {
        let heavy = self.0.iter().take_while(|class| class.0 >= least);
        heavy.fold(Bits::EMPTY, |all, class| all.or(&class.1))
    }
}

/// A quota, or an exclusion as the quota of at most one.
pub struct Limit<const W: usize> {
    pub weights: Weights<W>,
    pub members: Bits<W>,
    pub heaviest: u32,
    lightest: u32,
    pub least: u32,
    pub most: u32,
}

impl<const W: usize> Limit<W> {
    pub fn new(terms: impl Iterator<Item = (usize, u32)>, least: u32, most: u32) -> Self {
        let weights = Weights::new(terms);
        let (heaviest, lightest) = (weights.0[0].0, weights.0[weights.0.len() - 1].0);
        Limit { members: weights.at_least(0), weights, heaviest, lightest, least, most }
    }

    #[inline(always)]
    fn picks(&self, made: &Bits<W>, live: &Bits<W>) -> u32 {
        let room = self.most - self.weights.of(made);
        let fitting = if self.lightest == 1 { room } else { room / self.lightest };
        fitting.min(self.members.and(live).len())
    }
}

/// Limits that share no option, such as the rows of a board.
pub struct Family<const W: usize> {
    limits: Vec<Limit<W>>,
    members: Bits<W>,
}

impl<const W: usize> Family<W> {
    /// Each limit joins the first family that it fits. Those are kept that are about as tight as the tightest.
    pub fn tightest(demands: &Demands) -> Vec<Family<W>> {
        let quotas = demands.quotas.iter().map(|quota| (quota.terms.clone(), quota.most));
        let exclusions =
            demands.exclusions.iter().map(|rivals| (rivals.iter().map(|&own| (own, 1)).collect(), 1));
        let mut families: Vec<Family<W>> = Vec::new();
        for (terms, most) in quotas.chain(exclusions) {
            let members = Bits::of(terms.iter().map(|term| term.0));
            let family = match families.iter().position(|family| family.members.and(&members).is_empty()) {
                Some(index) => &mut families[index],
                None if families.len() == MOST_FAMILIES => continue,
                None => families.push_mut(Family { limits: Vec::new(), members: Bits::EMPTY }),
            };
            family.members = family.members.or(&members);
            family.limits.push(Limit::new(terms.into_iter(), 0, most));
        }
        let all = Bits::of(0..demands.options.len());
        let picks = |family: &Family<W>| family.picks(&Bits::EMPTY, &all);
        let fewest = families.iter().map(picks).min().unwrap_or(0);
        families.retain(|family| 2 * picks(family) <= (3 * fewest).min(all.len()));
        families
    }

    /// At most so many of the live options can still be made.
    #[inline(always)]
    pub fn picks(&self, made: &Bits<W>, live: &Bits<W>) -> u32 {
        let mut picks = live.without(&self.members).len();
        for limit in &self.limits {
            picks += limit.picks(made, live);
        }
        picks
    }
}
