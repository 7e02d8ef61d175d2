//! Packings, restated as exact covers: "this group is left empty" becomes a choice too.

use itertools::Itertools;

use super::choice::{Choice, Lit, Weighted};
use super::constraint::{Constraint, Sum};
use super::definition::Problem;
use super::partition::{Partition, heaviest};

/// The odds of an empty group from which a packing counts as roomy.
const ROOMY: f64 = 0.125;
const EVEN: f64 = 0.5;

/// The same solutions, stated so that each choice of a packing lies in an exactly-one constraint.
/// Empty groups use up a sum's slack, so plain propagation bounds the sum.
pub struct Padded {
    pub problem: Problem,
    /// The defining choices of the original problem.
    pub defining: std::ops::Range<Choice>,
    /// One for each added choice. These follow the original choices.
    groups: Vec<Group>,
    /// The share of the solutions that is guessed to make a choice, where the tree branches on just one.
    density: f64,
}

struct Group {
    choices: Vec<Choice>,
    /// A guess at how many solutions leave it empty for each that does not.
    odds: f64,
}

impl Problem {
    /// Whether the constraints are only exclusions, exact sums and fixed choices. Only one sum may have choices
    /// that are in no exactly-one: several such, as in an army, are better searched as they stand.
    pub(crate) fn is_packing(&self) -> bool {
        let is_plain = |constraint: &Constraint| match constraint {
            Constraint::Clause(lits) => lits.len() <= 1,
            Constraint::AtMostOne(_) | Constraint::ExactlyOne(_) | Constraint::Sum(_) => true,
            _ => false,
        };
        let sums = self.constraints.iter().filter_map(Constraint::sum);
        let has_one_loose_sum = || {
            let is_held = self.in_exactly_one();
            sums.clone().filter(|(terms, _)| terms.iter().any(|term| !is_held[term.0 as usize])).count() <= 1
        };
        self.constraints.iter().all(is_plain) && (sums.clone().count() <= 1 || has_one_loose_sum())
    }

    /// Whether they are only those, sums with ranges, and clauses that negate no choice.
    pub(crate) fn is_monotone(&self) -> bool {
        self.constraints.iter().all(|constraint| match constraint {
            Constraint::Clause(lits) => lits.len() <= 1 || lits.iter().all(|lit| lit.is_pos()),
            _ => constraint.exclusive().is_some() || constraint.sum().is_some(),
        })
    }

    /// A guess at the share of the choices that a solution makes, from the longest sum. It is a half at most, and
    /// a half where the sums leave out most of the choices.
    fn density(&self) -> f64 {
        let sums = self.constraints.iter().filter_map(Constraint::sum);
        let summed = sums.clone().flat_map(|(terms, _)| terms.iter().map(|term| term.0)).unique().count();
        let Some((terms, range)) =
            sums.max_by_key(|(terms, _)| terms.len()).filter(|_| 2 * summed > self.len())
        else {
            return EVEN;
        };
        let all: u32 = terms.iter().map(|term| term.1).sum();
        (f64::from(*range.end().max(&1)) / f64::from(all.max(1))).min(EVEN)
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

    /// A problem that is no packing stays as it is.
    pub(crate) fn padded(&self) -> Padded {
        let mut padded =
            Padded { problem: self.clone(), defining: self.defining(), groups: Vec::new(), density: EVEN };
        if !self.is_packing() {
            padded.density = self.density();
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
                for partition in self.bounding_partitions(sum) {
                    padded.bound(sum, &partition);
                }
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

    /// Whether a sum allows so few choices that nearly all of the tree lies where a given one is not made.
    pub fn is_sparse(&self) -> bool {
        self.density < EVEN
    }

    /// Whether so many groups stay empty that branching on the tightest gains little.
    pub fn has_room(&self) -> bool {
        self.groups.first().is_some_and(|group| group.odds >= ROOMY)
    }

    /// A guess at the part of the solutions that lies under each of these branches. With a few pieces on
    /// a large board, nearly all lie under the one that leaves a group empty.
    pub fn shares(&self, branches: &[Lit]) -> Vec<f64> {
        if let &[lit, other] = branches
            && lit == !other
        {
            return [lit, other]
                .map(|lit| if lit.is_pos() { self.density } else { 1.0 - self.density })
                .to_vec();
        }
        let weight = |lit: &Lit| {
            let added = lit.vidx().checked_sub(self.original_len());
            added.map_or(1.0, |added| (self.groups[added].odds * (branches.len() - 1) as f64).max(1.0))
        };
        let total: f64 = branches.iter().map(weight).sum();
        branches.iter().map(|lit| weight(lit) / total).collect()
    }

    /// What the groups fall short of their heaviest choices adds up to the slack.
    fn bound(&mut self, sum: &Sum, partition: &Partition) {
        let slack = partition.capacity().saturating_sub(sum.total);
        let odds = f64::from(slack) / f64::from(sum.total.max(1));
        let mut shortfalls = Vec::new();
        for group in &partition.0 {
            let most = heaviest(group);
            shortfalls.push((self.allow_empty(group, odds), most));
            shortfalls.extend(group.iter().map(|&(choice, weight)| (choice, most - weight)));
        }
        // This sum only prunes, so it is left out where one heavy choice among many would make it overflow.
        if shortfalls.iter().map(|term| u64::from(term.1)).sum::<u64>() <= u64::from(u32::MAX) {
            self.problem.weigh(shortfalls, slack, slack);
        }
    }

    fn allow_empty(&mut self, group: &[Weighted], odds: f64) -> Choice {
        let empty = self.problem.choice([]);
        let choices = group.iter().map(|term| term.0).collect_vec();
        self.problem.exactly_one(choices.iter().copied().chain([empty]));
        self.groups.push(Group { choices, odds });
        empty
    }
}
