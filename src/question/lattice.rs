//! Möbius inversion over subgroups, for what Burnside's lemma cannot count: classes that contain a
//! symmetric solution when the symmetry is not normal, and exact types of symmetry.
//!
//! Call a solution *wanted* if its stabiliser holds one of the base subgroups. Each wanted solution is
//! given the weight 1 / (wanted solutions in its class), which depends on its stabiliser alone. The
//! engines count solutions whose stabiliser *contains* a subgroup, so that subgroup's coefficient is its
//! weight less the coefficients of all the smaller ones.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::burnside::{Summand, TYPES, Weight, type_of};
use crate::board::{Group, Motion, Turn};
use crate::error::Result;
use crate::limits;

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
}

/// With `turns`, a class goes to the last type that any of its wanted solutions has.
pub fn invert(classes: &Group, bases: &[Group], turns: &[(Turn, Motion)]) -> Result<Vec<Summand>> {
    let frame = classes.frame;
    limits::LATTICE.check(classes.order())?;
    let generators =
        bases.iter().chain([classes]).flat_map(Group::generators).chain(turns.iter().map(|turn| turn.1));
    let whole = Group::generated(frame, &generators.collect_vec()).elements().collect_vec();
    let bases = bases.iter().cloned().map(Subgroup::new).collect_vec();
    let subgroups = overgroups(&bases, &whole)?;
    let moves = classes.elements().collect_vec();

    let mut summands: Vec<(&Subgroup, [Weight; TYPES.len()])> = Vec::new();
    for subgroup in &subgroups {
        // Moved back by `by`, a solution has the symmetry m exactly when it had by m by^-1.
        let has_after = |by: &Motion, motion: &Motion| subgroup.has(&frame.conjugate(motion, by));
        let is_wanted = |by: &&Motion| {
            bases.iter().any(|base| base.generators.iter().all(|motion| has_after(by, motion)))
        };
        let wanted = moves.iter().filter(is_wanted).collect_vec();
        let kind = |by: &&Motion| {
            type_of(|turn| turns.iter().any(|(name, motion)| *name == turn && has_after(by, motion)))
        };
        let mut weights = [Weight::ZERO; TYPES.len()];
        let stabilising = moves.iter().filter(|motion| subgroup.has(motion)).count();
        weights[wanted.iter().map(kind).max().unwrap_or(0)] =
            Weight::new(stabilising as i64, wanted.len() as i64);
        for (smaller, coefficients) in &summands {
            if smaller.generators.iter().all(|motion| subgroup.has(motion)) {
                weights.iter_mut().zip(coefficients).for_each(|(weight, coefficient)| *weight -= coefficient);
            }
        }
        summands.extend((weights != [Weight::ZERO; TYPES.len()]).then_some((subgroup, weights)));
    }

    // Subgroups that a class motion carries into each other fix equally many solutions.
    let mut merged: Vec<(&Subgroup, [Weight; TYPES.len()])> = Vec::new();
    for (subgroup, weights) in summands {
        let is_conjugate = |other: &Subgroup| {
            other.elements.len() == subgroup.elements.len()
                && moves.iter().any(|by| {
                    subgroup.generators.iter().all(|motion| other.has(&frame.conjugate(motion, by)))
                })
        };
        match merged.iter_mut().find(|(other, _)| is_conjugate(other)) {
            Some((_, sums)) => sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight),
            None => merged.push((subgroup, weights)),
        }
    }
    Ok(merged
        .into_iter()
        .rev()
        .map(|(subgroup, weights)| Summand { group: subgroup.group.clone(), weights })
        .collect())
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
