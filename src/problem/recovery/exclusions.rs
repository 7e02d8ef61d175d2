//! At-most-one constraints, from the clauses on their pairs: the cliques of the graph of conflicts.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use crate::problem::choice::Choice;
use crate::problem::constraint::Constraint;
use crate::problem::definition::Problem;

/// A pairwise encoding takes a few look-ups for each of its pairs. A graph with no such structure is given up on after
/// so many for each, and so many more.
const LOOKUPS_PER_PAIR: usize = 16;
const SPARE_LOOKUPS: usize = 20_000_000;

impl Problem {
    /// Replaces each clause "not both" by an exclusion that covers it, and adds the `groups` that are known to be such.
    pub(super) fn gather_exclusions(&mut self, groups: Vec<Vec<Choice>>) {
        let mut groups = BTreeSet::from_iter(groups);
        let (pairs, others): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.constraints).into_iter().partition_map(|constraint| match &constraint {
                Constraint::Clause(lits) if lits.len() == 2 && lits.iter().all(|lit| lit.is_neg()) => {
                    itertools::Either::Left([lits[0].vidx32(), lits[1].vidx32()])
                }
                _ => itertools::Either::Right(constraint),
            });
        let mut conflicts = Conflicts::new(self.len(), &pairs);
        for constraint in others {
            match constraint.demanded().filter(|choices| choices.len() > 1) {
                Some(choices) if groups.remove(&choices) => self.exactly_one(choices),
                Some(choices) if conflicts.is_clique(&choices) => self.exactly_one(conflicts.cover(choices)),
                _ => self.constraints.push(constraint),
            }
        }
        for group in groups {
            self.at_most_one(group);
        }
        for [a, b] in pairs {
            if !conflicts.is_covered(a, b) {
                let clique = conflicts.clique_around(a, b);
                self.at_most_one(conflicts.cover(clique));
            }
        }
    }
}

struct Conflicts {
    /// For each choice, those that it excludes, in order, and whether an exclusion says so yet.
    rivals: Vec<Vec<(Choice, bool)>>,
    lookups_left: usize,
}

impl Conflicts {
    fn new(choices: usize, pairs: &[[Choice; 2]]) -> Conflicts {
        let mut rivals = vec![Vec::new(); choices];
        for &[a, b] in pairs {
            rivals[a as usize].push((b, false));
            rivals[b as usize].push((a, false));
        }
        for own in &mut rivals {
            own.sort_unstable();
            own.dedup();
        }
        Conflicts { rivals, lookups_left: LOOKUPS_PER_PAIR * pairs.len() + SPARE_LOOKUPS }
    }

    fn place(&self, a: Choice, b: Choice) -> Option<usize> {
        self.rivals[a as usize].binary_search_by_key(&b, |rival| rival.0).ok()
    }

    fn has(&self, a: Choice, b: Choice) -> bool {
        self.place(a, b).is_some()
    }

    fn is_covered(&self, a: Choice, b: Choice) -> bool {
        self.place(a, b).is_some_and(|place| self.rivals[a as usize][place].1)
    }

    fn is_clique(&self, choices: &[Choice]) -> bool {
        choices.iter().array_combinations().all(|[&a, &b]| self.has(a, b))
    }

    fn cover(&mut self, clique: Vec<Choice>) -> Vec<Choice> {
        for (&a, &b) in clique.iter().cartesian_product(&clique) {
            if let Some(place) = self.place(a, b) {
                self.rivals[a as usize][place].1 = true;
            }
        }
        clique
    }

    /// Of the rivals of both, those with the most rivals among the others go first: the rest of a line, and not the few
    /// cells off it that see both.
    fn clique_around(&mut self, a: Choice, b: Choice) -> Vec<Choice> {
        let mut clique = vec![a, b];
        if self.lookups_left == 0 {
            return clique;
        }
        let of_a = self.rivals[a as usize].iter().map(|rival| rival.0);
        let mut common = of_a.filter(|&rival| self.has(b, rival)).collect_vec();
        let lookups = self.rivals[a as usize].len() + 2 * common.len().pow(2);
        self.lookups_left = self.lookups_left.saturating_sub(lookups);
        let all = common.clone();
        common.sort_by_cached_key(|&own| Reverse(all.iter().filter(|&&other| self.has(own, other)).count()));
        for candidate in common {
            if clique.iter().all(|&member| self.has(candidate, member)) {
                clique.push(candidate);
            }
        }
        clique
    }
}
