//! What at-most-one constraints say about a sum.
//!
//! Split a sum's choices into groups that each allow one choice. No solution can collect more than
//! the heaviest choice of each group, and what it falls short by is its *slack*. With no slack every
//! group must be used: that is how n queens on n rows become an exact cover.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Choice, Constraint, Lit, Problem, Sum, made, matching};

/// More would cost more to keep up than their bounds prune.
const MOST_PARTITIONS: usize = 8;
/// The odds of an empty group from which a packing counts as roomy.
const ROOMY: f64 = 0.125;

/// Groups of weighted choices, of which at most one in each group is made.
pub struct Partition(pub Vec<Vec<(Choice, u32)>>);

pub fn heaviest(group: &[(Choice, u32)]) -> u32 {
    group.iter().map(|&(_, weight)| weight).max().unwrap_or(0)
}

pub fn lightest(group: &[(Choice, u32)]) -> u32 {
    group.iter().map(|&(_, weight)| weight).min().unwrap_or(0)
}

impl Partition {
    pub fn capacity(&self) -> u32 {
        self.0.iter().map(|group| heaviest(group)).sum()
    }
}

/// A problem in which "this group is left empty" is a choice too.
pub struct Padded {
    pub problem: Problem,
    /// The defining choices of the original problem.
    pub defining: std::ops::Range<Choice>,
    /// One for each added choice. These follow the original choices.
    groups: Vec<Group>,
}

struct Group {
    choices: Vec<Choice>,
    /// A guess at how many solutions leave it empty for each that does not.
    odds: f64,
}

impl Problem {
    /// At least one partition of these terms, found greedily, in rising order of capacity.
    pub(crate) fn partitions(&self, terms: &[(Choice, u32)]) -> Vec<Partition> {
        let exclusive = self.constraints.iter().filter_map(Constraint::exclusive).collect_vec();
        let mut unused = exclusive.clone();
        let mut partitions = Vec::new();
        while partitions.len() < MOST_PARTITIONS {
            let mut left = vec![0; self.len()];
            terms.iter().for_each(|&(choice, weight)| left[choice as usize] = weight);
            let take = |choices: &[Choice], left: &mut [u32]| -> Vec<(Choice, u32)> {
                let terms =
                    choices.iter().map(|&choice| (choice, std::mem::take(&mut left[choice as usize])));
                terms.filter(|&(_, weight)| weight > 0).collect()
            };
            let mut groups = Vec::new();
            unused.retain(|choices| {
                let is_whole = choices.iter().all(|&choice| left[choice as usize] > 0);
                groups.extend(is_whole.then(|| take(choices, &mut left)));
                !is_whole
            });
            if groups.is_empty() && !partitions.is_empty() {
                break;
            }
            for choices in &exclusive {
                if choices.iter().filter(|&&choice| left[choice as usize] > 0).count() > 1 {
                    groups.push(take(choices, &mut left));
                }
            }
            groups.extend(terms.iter().filter(|term| left[term.0 as usize] > 0).map(|&term| vec![term]));
            groups.retain(|group| !group.is_empty());
            partitions.push(if partitions.is_empty() {
                self.rematched(groups, &exclusive)
            } else {
                Partition(groups)
            });
        }
        partitions.sort_by_key(Partition::capacity);
        partitions
    }

    /// The tightest partition of a sum, and those others that have little enough slack to prune.
    pub(crate) fn bounding_partitions(&self, sum: &Sum) -> Vec<Partition> {
        let mut partitions = self.partitions(&sum.terms);
        let prunes = |partition: &&Partition| 2 * partition.capacity().saturating_sub(sum.total) <= sum.total;
        partitions.truncate(1 + partitions[1..].iter().take_while(prunes).count());
        partitions
    }

    /// For each choice, whether an exactly-one constraint holds it.
    pub(crate) fn in_exactly_one(&self) -> Vec<bool> {
        let mut is_held = vec![false; self.len()];
        for constraint in &self.constraints {
            if let Constraint::ExactlyOne(choices) = constraint {
                for &choice in choices {
                    is_held[choice as usize] = true;
                }
            }
        }
        is_held
    }

    /// Pairs up the choices that the greedy pass left alone, by regrouping other pairs.
    fn rematched(&self, groups: Vec<Vec<(Choice, u32)>>, exclusive: &[&[Choice]]) -> Partition {
        let pairs = exclusive.iter().filter_map(|&choices| choices.try_into().ok()).collect_vec();
        let single = groups.iter().filter(|group| group.len() == 1).map(|group| group[0].0).collect_vec();
        if pairs.is_empty() || single.len() < 2 {
            return Partition(groups);
        }
        let (small, mut groups): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| group.len() <= 2);
        let (mut mates, mut weights) = (vec![None; self.len()], vec![0; self.len()]);
        for group in &small {
            for (&(choice, weight), &(other, _)) in group.iter().zip(group.iter().rev()) {
                (mates[choice as usize], weights[choice as usize]) =
                    ((other != choice).then_some(other), weight);
            }
        }
        matching::augment(&pairs, &mut mates, &single);
        let firsts = small
            .iter()
            .flatten()
            .map(|term| term.0)
            .filter(|&choice| mates[choice as usize].is_none_or(|mate| mate > choice));
        let group = |choice: Choice| {
            [Some(choice), mates[choice as usize]]
                .into_iter()
                .flatten()
                .map(|c| (c, weights[c as usize]))
                .collect()
        };
        groups.extend(firsts.map(group));
        Partition(groups)
    }

    /// An upper bound on how many choices a solution makes.
    pub(crate) fn capacity(&self) -> u32 {
        self.partitions(&self.choices().map(|choice| (choice, 1)).collect_vec())[0].capacity()
    }

    /// Replaces each sum that has no slack by exactly-one constraints.
    pub(crate) fn tighten(&mut self) {
        let is_sum = |constraint: &mut Constraint| matches!(constraint, Constraint::Sum(_));
        for constraint in self.constraints.extract_if(.., is_sum).collect_vec() {
            let Constraint::Sum(sum) = &constraint else { continue };
            let partitions = self.partitions(&sum.terms);
            match partitions[0].capacity().cmp(&sum.total) {
                std::cmp::Ordering::Less => self.clause([]),
                std::cmp::Ordering::Greater => self.constraints.push(constraint),
                std::cmp::Ordering::Equal => {
                    let tight = partitions.iter().filter(|partition| partition.capacity() == sum.total);
                    tight.flat_map(|partition| &partition.0).for_each(|group| self.fill(group));
                }
            }
        }
        let (filled, others): (Vec<_>, Vec<_>) = std::mem::take(&mut self.constraints)
            .into_iter()
            .partition(|constraint| matches!(constraint, Constraint::ExactlyOne(_)));
        let mut seen = FxHashSet::default();
        let keep =
            filled.iter().chain(&others).map(|c| c.exclusive().is_none_or(|choices| seen.insert(choices)));
        let keep = keep.collect_vec();
        let kept = filled.into_iter().chain(others).zip(keep).filter(|&(_, keep)| keep);
        self.constraints = kept.map(|(constraint, _)| constraint).collect();
    }

    /// Requires one of the group's heaviest choices.
    fn fill(&mut self, group: &[(Choice, u32)]) {
        let most = heaviest(group);
        self.exactly_one(group.iter().filter(|term| term.1 == most).map(|term| term.0));
        group.iter().filter(|term| term.1 < most).for_each(|term| self.clause([!made(term.0)]));
    }

    /// Whether the constraints are only exclusions, sums and fixed choices.
    pub(crate) fn is_packing(&self) -> bool {
        self.constraints.iter().all(|constraint| match constraint {
            Constraint::Clause(lits) => lits.len() <= 1,
            Constraint::AtMostOne(_) | Constraint::ExactlyOne(_) | Constraint::Sum(_) => true,
            _ => false,
        })
    }

    /// The same solutions, stated so that each choice of a packing lies in an exactly-one constraint.
    /// Empty groups use up a sum's slack, so plain propagation bounds the sum.
    pub(crate) fn padded(&self) -> Padded {
        let mut padded = Padded { problem: self.clone(), defining: self.defining(), groups: Vec::new() };
        if !self.is_packing() {
            return padded;
        }
        let mut is_covered = self.in_exactly_one();
        for constraint in &self.constraints {
            if let Constraint::Sum(sum) = constraint
                && sum.terms.iter().any(|term| !is_covered[term.0 as usize])
            {
                for &(choice, _) in &sum.terms {
                    is_covered[choice as usize] = true;
                }
                padded.bound(sum, &self.bounding_partitions(sum));
            }
        }
        let loose = self.choices().filter(|&choice| !is_covered[choice as usize]).map(|choice| (choice, 1));
        for group in &self.partitions(&loose.collect_vec())[0].0 {
            padded.allow_empty(group, 1.0);
        }
        padded
    }
}

impl Padded {
    /// The number of choices in the original problem.
    pub fn original_len(&self) -> usize {
        self.problem.len() - self.groups.len()
    }

    /// The group that an added choice leaves empty.
    pub fn group_of(&self, choice: Choice) -> Option<&[Choice]> {
        (choice as usize).checked_sub(self.original_len()).map(|added| &self.groups[added].choices[..])
    }

    pub fn groups(&self) -> impl Iterator<Item = &[Choice]> {
        self.groups.iter().map(|group| &group.choices[..])
    }

    /// Whether so many groups stay empty that branching on the tightest gains little.
    pub fn has_room(&self) -> bool {
        self.groups.first().is_some_and(|group| group.odds >= ROOMY)
    }

    /// A guess at the part of the solutions that lies under each of these branches. With a few pieces on
    /// a large board, nearly all lie under the one that leaves a group empty.
    pub fn shares(&self, branches: &[Lit]) -> Vec<f64> {
        let weight = |lit: &Lit| {
            let added = lit.vidx().checked_sub(self.original_len());
            added.map_or(1.0, |added| (self.groups[added].odds * (branches.len() - 1) as f64).max(1.0))
        };
        let total: f64 = branches.iter().map(weight).sum();
        branches.iter().map(|lit| weight(lit) / total).collect()
    }

    fn bound(&mut self, sum: &Sum, partitions: &[Partition]) {
        let slack = |partition: &Partition| partition.capacity().saturating_sub(sum.total);
        for partition in partitions {
            let mut shortfalls = Vec::new();
            let odds = f64::from(slack(partition)) / f64::from(sum.total.max(1));
            for group in &partition.0 {
                let most = heaviest(group);
                shortfalls.push((self.allow_empty(group, odds), most));
                shortfalls.extend(group.iter().map(|&(choice, weight)| (choice, most - weight)));
            }
            self.problem.sum(shortfalls, slack(partition));
        }
    }

    fn allow_empty(&mut self, group: &[(Choice, u32)], odds: f64) -> Choice {
        let empty = self.problem.choice([]);
        let choices = group.iter().map(|term| term.0).collect_vec();
        self.problem.exactly_one(choices.iter().copied().chain([empty]));
        self.groups.push(Group { choices, odds });
        empty
    }
}
