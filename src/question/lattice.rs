//! Möbius inversion over subgroups, for what Burnside's lemma cannot count: classes that contain a
//! symmetric solution when the symmetry is not normal, and exact types of symmetry.
//!
//! Call a solution *wanted* if its stabiliser holds one of the base subgroups. Each wanted solution is
//! given the weight 1 / (wanted solutions in its class), which depends on its stabiliser alone. The
//! engines count solutions whose stabiliser *contains* a subgroup, so that subgroup's coefficient is its
//! weight less the coefficients of all the smaller ones.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::types::{TYPES, type_of};
use crate::board::{Group, Motion, Turn};
use crate::error::Result;
use crate::group::FiniteGroup;
use crate::limits;
use crate::terms::{Summand, Weight};

struct Subgroup {
    group: Group,
    generators: Vec<Motion>,
    /// In order.
    elements: Vec<Motion>,
}

impl Subgroup {
    fn new(group: Group) -> Subgroup {
        Subgroup {
            generators: group.generators(),
            elements: group.elements().sorted_unstable().collect(),
            group,
        }
    }

    fn has(&self, motion: &Motion) -> bool {
        self.elements.binary_search(motion).is_ok()
    }

    /// Moved back by `by`, a solution has the symmetry m exactly when it had by m by^-1.
    fn has_after(&self, by: &Motion, motion: &Motion) -> bool {
        self.has(&self.group.conjugate(motion, by))
    }

    /// Whether the other holds this one as it looks after `by`.
    fn lies_in(&self, other: &Subgroup, by: &Motion) -> bool {
        self.generators.iter().all(|motion| other.has_after(by, motion))
    }

    /// What a solution with just this stabiliser adds to each type: to one, its share of its class.
    fn weights(&self, bases: &[Subgroup], moves: &[Motion], turns: &[(Turn, Motion)]) -> Weights {
        let wanted = moves.iter().filter(|by| bases.iter().any(|base| base.lies_in(self, by))).collect_vec();
        let type_after = |by: &&Motion| {
            type_of(|turn| turns.iter().any(|(name, motion)| *name == turn && self.has_after(by, motion)))
        };
        let stabilising = moves.iter().filter(|motion| self.has(motion)).count();
        let mut weights = [Weight::ZERO; TYPES.len()];
        weights[wanted.iter().map(type_after).max().unwrap_or(0)] =
            Weight::new(stabilising as i64, wanted.len() as i64);
        weights
    }
}

type Weights = [Weight; TYPES.len()];

/// With `turns`, a class goes to the last type that any of its wanted solutions has.
pub fn invert(classes: &Group, bases: &[Group], turns: &[(Turn, Motion)]) -> Result<Vec<Summand<Motion>>> {
    limits::LATTICE.check(classes.order())?;
    let generators =
        bases.iter().chain([classes]).flat_map(Group::generators).chain(turns.iter().map(|turn| turn.1));
    let whole = Group::generated(classes.frame, &generators.collect_vec()).elements().collect_vec();
    let bases = bases.iter().cloned().map(Subgroup::new).collect_vec();
    let (subgroups, moves) = (overgroups(&bases, &whole)?, classes.elements().collect_vec());

    let mut coefficients: Vec<(&Subgroup, Weights)> = Vec::new();
    for subgroup in &subgroups {
        let mut weights = subgroup.weights(&bases, &moves, turns);
        for (_, smaller) in
            coefficients.iter().filter(|(other, _)| other.lies_in(subgroup, &Motion::IDENTITY))
        {
            weights = std::array::from_fn(|kind| weights[kind] - smaller[kind]);
        }
        if weights != [Weight::ZERO; TYPES.len()] {
            coefficients.push((subgroup, weights));
        }
    }

    // Subgroups that a class motion carries into each other fix equally many solutions.
    let mut merged: Vec<(&Subgroup, Weights)> = Vec::new();
    for (subgroup, weights) in coefficients {
        let is_conjugate = |other: &Subgroup| {
            other.elements.len() == subgroup.elements.len()
                && moves.iter().any(|by| subgroup.lies_in(other, by))
        };
        match merged.iter_mut().find(|(other, _)| is_conjugate(other)) {
            Some((_, sums)) => *sums = std::array::from_fn(|kind| sums[kind] + weights[kind]),
            None => merged.push((subgroup, weights)),
        }
    }
    let summand = |(subgroup, weights): (&Subgroup, Weights)| Summand {
        imposed: subgroup.generators.clone(),
        weights: weights.to_vec(),
    };
    Ok(merged.into_iter().rev().map(summand).collect())
}

/// Every subgroup of `whole` that holds one of the bases, smallest first.
fn overgroups(bases: &[Subgroup], whole: &[Motion]) -> Result<Vec<Subgroup>> {
    let mut found: Vec<Subgroup> = Vec::new();
    let mut seen = FxHashSet::default();
    let mut stack = bases.iter().map(|base| base.group.clone()).collect_vec();
    while let Some(group) = stack.pop() {
        if !seen.insert(group.elements().sorted_unstable().collect_vec()) {
            continue;
        }
        let (frame, subgroup) = (group.frame, Subgroup::new(group));
        // All the motions of one double coset generate the same larger group.
        let mut tried: FxHashSet<Motion> = subgroup.elements.iter().copied().collect();
        for motion in whole {
            if !tried.contains(motion) {
                let mut coset = vec![*motion];
                while let Some(member) = coset.pop() {
                    if tried.insert(member) {
                        let products = subgroup
                            .generators
                            .iter()
                            .map(|by| [frame.compose(by, &member), frame.compose(&member, by)]);
                        coset.extend(products.flatten());
                    }
                }
                stack.push(Group::generated(frame, &[&subgroup.generators[..], &[*motion]].concat()));
            }
        }
        found.push(subgroup);
        limits::LATTICE.check(found.len())?;
    }
    found.sort_by(|a, b| (a.elements.len(), &a.elements).cmp(&(b.elements.len(), &b.elements)));
    Ok(found)
}
