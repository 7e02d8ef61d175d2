//! What at-most-one constraints say about a sum.
//!
//! Split a sum's choices into groups that each allow one choice. No solution can collect more than
//! the heaviest choice of each group, and what it falls short by is its *slack*. With no slack every
//! group must be used: that is how n queens on n rows become an exact cover.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::choice::{Choice, Weighted};
use super::constraint::{Constraint, Sum};
use super::definition::Problem;
use super::matching;

/// More would cost more to keep up than their bounds prune.
const MOST_PARTITIONS: usize = 8;

/// Groups of weighted choices, of which at most one in each group is made.
pub struct Partition(pub Vec<Vec<Weighted>>);

pub fn heaviest(group: &[Weighted]) -> u32 {
    group.iter().map(|&(_, weight)| weight).max().unwrap_or(0)
}

pub fn lightest(group: &[Weighted]) -> u32 {
    group.iter().map(|&(_, weight)| weight).min().unwrap_or(0)
}

impl Partition {
    pub fn capacity(&self) -> u32 {
        self.0.iter().map(|group| heaviest(group)).sum()
    }
}

/// The terms that are in no group yet: the weight of each choice, or 0.
struct Ungrouped(Vec<u32>);

impl Ungrouped {
    fn new(terms: &[Weighted], choices: usize) -> Self {
        let mut weights = vec![0; choices];
        for &(choice, weight) in terms {
            weights[choice as usize] = weight;
        }
        Ungrouped(weights)
    }

    fn has(&self, choice: Choice) -> bool {
        self.0[choice as usize] > 0
    }

    /// Makes a group of those of the choices that are left.
    fn take(&mut self, choices: &[Choice]) -> Vec<Weighted> {
        let mut group = Vec::new();
        for &choice in choices {
            if self.has(choice) {
                group.push((choice, std::mem::take(&mut self.0[choice as usize])));
            }
        }
        group
    }
}

impl Problem {
    /// At least one partition of these terms, found greedily, in rising order of capacity.
    pub(crate) fn partitions(&self, terms: &[Weighted]) -> Vec<Partition> {
        let exclusions = self.constraints.iter().filter_map(Constraint::exclusive).collect_vec();
        let (mut unused, mut partitions) = (exclusions.clone(), Vec::new());
        while partitions.len() < MOST_PARTITIONS {
            // Whole exclusions that no earlier partition has come first: the rows, and next time the columns.
            let (mut left, mut groups) = (Ungrouped::new(terms, self.len()), Vec::new());
            for choices in std::mem::take(&mut unused) {
                if choices.iter().all(|&choice| left.has(choice)) {
                    groups.push(left.take(choices));
                } else {
                    unused.push(choices);
                }
            }
            if groups.is_empty() && !partitions.is_empty() {
                break;
            }
            // Then what is left of any exclusion, and last each choice by itself.
            for choices in &exclusions {
                if choices.iter().filter(|&&choice| left.has(choice)).count() > 1 {
                    groups.push(left.take(choices));
                }
            }
            groups.extend(terms.iter().filter(|term| left.has(term.0)).map(|&term| vec![term]));
            groups.retain(|group| !group.is_empty());
            if partitions.is_empty() {
                groups = rematched(groups, &exclusions, self.len());
            }
            partitions.push(Partition(groups));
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

    /// An upper bound on how many choices a solution makes.
    pub(crate) fn capacity(&self) -> u32 {
        self.partitions(&self.choices().map(|choice| (choice, 1)).collect_vec())[0].capacity()
    }

    /// Replaces each sum that has no slack by exactly-one constraints, and one that cannot be met by a plain no,
    /// unless the problem is literal.
    pub(crate) fn tighten(&mut self) {
        let has_clauses =
            self.constraints.iter().any(|own| matches!(own, Constraint::Clause(lits) if lits.len() > 1));
        let is_sum = |constraint: &mut Constraint| matches!(constraint, Constraint::Sum(_));
        for constraint in self.constraints.extract_if(.., is_sum).collect_vec() {
            let Constraint::Sum(sum) = &constraint else { continue };
            let partitions = self.partitions(&sum.terms);
            let capacity = partitions[0].capacity();
            let is_refuted =
                capacity < sum.total || (has_clauses && self.least_weight(&sum.terms) > sum.total);
            if is_refuted && !self.is_literal {
                self.clause([]);
            } else if is_refuted || capacity > sum.total {
                self.constraints.push(constraint);
            } else {
                let tight = partitions.iter().filter(|partition| partition.capacity() == sum.total);
                for group in tight.flat_map(|partition| &partition.0) {
                    self.fill(group);
                }
            }
        }
        self.drop_repeated_exclusions();
    }

    /// Requires one of the group's heaviest choices.
    fn fill(&mut self, group: &[Weighted]) {
        let most = heaviest(group);
        self.exactly_one(group.iter().filter(|term| term.1 == most).map(|term| term.0));
        for &(lighter, _) in group.iter().filter(|term| term.1 < most) {
            self.any_of([], [lighter]);
        }
    }

    /// The exactly-one constraints go first, so that of two on the same choices the stronger stays.
    fn drop_repeated_exclusions(&mut self) {
        self.constraints.sort_by_key(|constraint| !matches!(constraint, Constraint::ExactlyOne(_)));
        let (mut seen, mut is_repeat) = (FxHashSet::default(), Vec::new());
        for constraint in &self.constraints {
            is_repeat.push(match constraint.exclusive() {
                Some(choices) => !seen.insert(choices),
                None => false,
            });
        }
        let constraints = std::mem::take(&mut self.constraints).into_iter().zip(is_repeat);
        self.constraints = constraints.filter(|&(_, is_repeat)| !is_repeat).map(|(kept, _)| kept).collect();
    }
}

/// Pairs up the choices that the greedy pass left alone, by regrouping other pairs.
fn rematched(groups: Vec<Vec<Weighted>>, exclusions: &[&[Choice]], choices: usize) -> Vec<Vec<Weighted>> {
    let pairs = exclusions.iter().filter_map(|&choices| choices.try_into().ok()).collect_vec();
    let single = groups.iter().filter(|group| group.len() == 1).map(|group| group[0].0).collect_vec();
    if pairs.is_empty() || single.len() < 2 {
        return groups;
    }
    let (small, mut groups): (Vec<_>, Vec<_>) = groups.into_iter().partition(|group| group.len() <= 2);
    let mut mates = vec![None; choices];
    for group in &small {
        if let [(a, _), (b, _)] = group[..] {
            (mates[a as usize], mates[b as usize]) = (Some(b), Some(a));
        }
    }
    matching::augment(&pairs, &mut mates, &single);

    let terms = small.concat();
    let mut left = Ungrouped::new(&terms, choices);
    for (choice, _) in terms {
        match mates[choice as usize] {
            None => groups.push(left.take(&[choice])),
            Some(mate) if choice < mate => groups.push(left.take(&[choice, mate])),
            Some(_) => {}
        }
    }
    groups
}
