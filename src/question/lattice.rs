//! Möbius inversion over subgroups, for what Burnside's lemma cannot count: classes that contain a
//! symmetric solution when the symmetry is not normal, and exact types of symmetry.
//!
//! Call a solution *wanted* if its stabiliser holds one of the base subgroups. Each wanted solution is
//! given the weight 1 / (wanted solutions in its class), which depends on its stabiliser alone. The
//! engines count solutions whose stabiliser *contains* a subgroup, so that subgroup's coefficient is its
//! weight less the coefficients of all the smaller ones.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::types::Typing;
use crate::base::{Result, limits};
use crate::board::{Group, Motion, TurnSet};
use crate::problem::FiniteGroup;
use crate::verb::{Summand, Weight};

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

    fn holds(&self, motions: &[Motion]) -> bool {
        motions.iter().all(|motion| self.has(motion))
    }

    fn contains(&self, other: &Subgroup) -> bool {
        let order = self.elements.len();
        let others = other.elements.len();
        order > others && order.is_multiple_of(others) && self.holds(&other.generators)
    }

    /// What a solution with just this stabiliser adds to each type: to one, its share of its class.
    fn weights(&self, Views { each, number_of }: &Views, typing: &Typing) -> Weights {
        let mut has = vec![false; number_of.len()];
        for number in self.elements.iter().filter_map(|motion| number_of.get(motion)) {
            has[*number] = true;
        }
        let holds = |base: &Vec<usize>| base.iter().all(|&motion| has[motion]);
        let wanted = each.iter().filter(|view| view.bases.iter().any(holds)).collect_vec();
        let type_in = |view: &&View| {
            let own = view.turns.iter().filter(|&&(_, motion)| has[motion]).map(|&(turn, _)| turn);
            typing.type_of(own)
        };
        let stabilising = each.iter().filter(|view| has[view.by]).count();
        let members = if typing.by_every_member { each.iter().collect() } else { wanted.clone() };
        let mut weights = vec![Weight::ZERO; typing.types()];
        weights[members.iter().map(type_in).max().unwrap_or(0)] =
            Weight::new(stabilising as i64, wanted.len() as i64);
        weights
    }

    /// Its generators as they look after each of the moves, once for each look.
    fn conjugates(&self, moves: &[Motion]) -> Vec<Vec<Motion>> {
        moves.iter().map(|by| self.conjugate(by)).unique().collect()
    }

    fn conjugate(&self, by: &Motion) -> Vec<Motion> {
        self.generators.iter().map(|motion| self.group.conjugate(motion, by)).collect()
    }
}

/// Moved back by `by`, a solution has the symmetry m exactly when it had by m by^-1. These are such conjugates.
struct View {
    by: usize,
    bases: Vec<Vec<usize>>,
    turns: Vec<(TurnSet, usize)>,
}

/// One for each motion of the classes. Motions go by numbers here, since each subgroup looks them all up.
struct Views {
    each: Vec<View>,
    number_of: FxHashMap<Motion, usize>,
}

impl Views {
    fn new(classes: &Group, bases: &[Subgroup], turns: &[(TurnSet, Motion)]) -> Views {
        let mut each = Vec::new();
        let mut number_of = FxHashMap::default();
        let mut number = |motion: Motion| {
            let next = number_of.len();
            *number_of.entry(motion).or_insert(next)
        };
        for by in classes.elements() {
            each.push(View {
                by: number(by),
                bases: bases
                    .iter()
                    .map(|base| base.conjugate(&by).into_iter().map(&mut number).collect())
                    .collect(),
                turns: turns
                    .iter()
                    .map(|(name, motion)| (*name, number(classes.conjugate(motion, &by))))
                    .collect(),
            });
        }
        Views { each, number_of }
    }
}

/// One for each type.
type Weights = Vec<Weight>;

pub fn invert(classes: &Group, bases: &[Group], typing: &Typing) -> Result<Vec<Summand<Motion>>> {
    let turns = &typing.turns;
    limits::LATTICE.check(classes.order())?;
    let generators =
        bases.iter().chain([classes]).flat_map(Group::generators).chain(turns.iter().map(|turn| turn.1));
    let whole = Group::generated(classes.frame, &generators.collect_vec()).elements().collect_vec();
    let bases = bases.iter().cloned().map(Subgroup::new).collect_vec();
    let subgroups = overgroups(&bases, &whole)?;
    let moves = classes.elements().collect_vec();

    let views = Views::new(classes, &bases, turns);

    let mut coefficients: Vec<(&Subgroup, Weights)> = Vec::new();
    for subgroup in &subgroups {
        let mut weights = subgroup.weights(&views, typing);
        for (_, smaller) in coefficients.iter().filter(|(other, _)| subgroup.contains(other)) {
            for (own, less) in weights.iter_mut().zip(smaller) {
                *own -= less;
            }
        }
        if weights.iter().any(|weight| *weight != Weight::ZERO) {
            coefficients.push((subgroup, weights));
        }
    }

    // Subgroups that a class motion carries into each other fix equally many solutions.
    let mut merged: Vec<(&Subgroup, Weights)> = Vec::new();
    let mut conjugates: Vec<Vec<Vec<Motion>>> = Vec::new();
    for (subgroup, weights) in coefficients {
        let is_conjugate = |((other, _), looks): (&(&Subgroup, Weights), &Vec<Vec<Motion>>)| {
            other.elements.len() == subgroup.elements.len() && looks.iter().any(|look| subgroup.holds(look))
        };
        match merged.iter().zip(&conjugates).position(is_conjugate) {
            Some(kin) => {
                let (_, sums) = &mut merged[kin];
                for (sum, weight) in sums.iter_mut().zip(weights) {
                    *sum += weight;
                }
            }
            None => {
                merged.push((subgroup, weights));
                conjugates.push(subgroup.conjugates(&moves));
            }
        }
    }
    let summand =
        |(subgroup, weights): (&Subgroup, Weights)| Summand { imposed: subgroup.generators.clone(), weights };
    Ok(merged.into_iter().rev().map(summand).collect())
}

/// Every subgroup of `whole` that holds one of the bases, smallest first.
fn overgroups(bases: &[Subgroup], whole: &[Motion]) -> Result<Vec<Subgroup>> {
    let mut found: Vec<Subgroup> = Vec::new();
    let starts = bases.iter().map(|base| (base.group.frame, base.generators.clone()));
    let signature = |(frame, generators): &(_, Vec<Motion>)| Group::signature(*frame, generators);
    let mut stack = starts.unique_by(signature).collect_vec();
    let mut seen: FxHashSet<_> = stack.iter().map(signature).collect();
    let index_of: FxHashMap<Motion, usize> = whole.iter().copied().zip(0..).collect();
    while let Some((frame, generators)) = stack.pop() {
        let subgroup = Subgroup::new(Group::generated(frame, &generators));
        // All the motions of one double coset generate the same larger group.
        let mut is_tried = vec![false; whole.len()];
        let mut is_new = |motion: &Motion| !std::mem::replace(&mut is_tried[index_of[motion]], true);
        for motion in whole {
            if !is_new(motion) {
                continue;
            }
            let mut coset = vec![*motion];
            while let Some(member) = coset.pop() {
                for by in &subgroup.generators {
                    coset.extend(
                        [frame.compose(by, &member), frame.compose(&member, by)]
                            .into_iter()
                            .filter(&mut is_new),
                    );
                }
            }
            let generators = [&subgroup.generators[..], &[*motion]].concat();
            // Most groups are reached many times, and are far dearer to list than to recognise.
            if seen.insert(Group::signature(frame, &generators)) {
                stack.push((frame, generators));
            }
        }
        found.push(subgroup);
        limits::LATTICE.check(found.len())?;
    }
    found.sort_by(|a, b| (a.elements.len(), &a.elements).cmp(&(b.elements.len(), &b.elements)));
    Ok(found)
}

/// Whatever has a symmetry has one of prime order. The type "none" is the total, whose terms are given, less all of those.
pub fn by_type(
    classes: &Group,
    typing: &Typing,
    total: Vec<Summand<Motion>>,
) -> Result<Vec<Summand<Motion>>> {
    let cyclic = typing.turns.iter().map(|&(_, motion)| Group::generated(classes.frame, &[motion]));
    let mut summands =
        invert(classes, &cyclic.filter(|group| matches!(group.order(), 2 | 3)).collect_vec(), typing)?;
    for summand in &mut summands {
        summand.weights[0] = -summand.weights.iter().sum::<Weight>();
    }
    for mut summand in total {
        summand.weights.resize(typing.types(), Weight::ZERO);
        summands.push(summand);
    }
    Ok(summands)
}
