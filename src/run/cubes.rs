//! Cutting a problem into cubes: sets of literals that share out its solutions.
//!
//! Two cubes that a symmetry carries into each other have equally many solutions, so only one is kept,
//! with the weight of both. That is sound whichever constraint is branched on, and it includes "one
//! branch of each orbit" as the case of sibling cubes. Nothing here depends on threads or the clock.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Control;
use crate::error::Result;
use crate::problem::packing::Padded;
use crate::problem::partial::Partial;
use crate::problem::{Action, Choice, Constraint, Lit, made};

/// Beyond this, cubes cost more to keep than symmetry saves.
const MOST_CUBES: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cube {
    pub lits: Vec<Lit>,
    /// How many cubes like it this one stands for.
    pub weight: u64,
}

pub struct Splitter<'a> {
    pub padded: &'a Padded,
    pub symmetry: Option<&'a dyn Action>,
    /// How many images of literals may be computed in the hunt for equal cubes.
    pub effort: f64,
}

impl Splitter<'_> {
    /// About `target` cubes, or more if symmetry pays for them, over the choices of the unpadded problem.
    pub fn split(mut self, partial: &mut Partial, target: usize, control: &Control) -> Result<Vec<Cube>> {
        let root = partial.mark();
        let rows = self.symmetric_rows();
        let mut level = VecDeque::from([Cube { lits: Vec::new(), weight: 1 }]);
        let mut finished = Vec::new();
        for depth in 0.. {
            let row = rows.get(depth);
            let goal = if row.is_some() { MOST_CUBES.max(target) } else { target };
            let mut next: Vec<Cube> = Vec::new();
            let mut place_of = FxHashMap::default();
            while finished.len() + level.len() + next.len() < goal
                && let Some(cube) = level.pop_front()
            {
                control.check()?;
                partial.assume(&cube.lits);
                let branches = row.map_or_else(|| partial.branches(), |row| not_false(row, partial));
                let mark = partial.mark();
                for &lit in &branches {
                    if partial.assume(&[lit]) {
                        let lits = cube.lits.iter().copied().chain(self.spell(lit)).unique().collect_vec();
                        match self.least_image(&lits, partial).map(|image| place_of.entry(image)) {
                            Some(Entry::Occupied(place)) => {
                                let twin: &mut Cube = &mut next[*place.get()];
                                twin.weight = twin.weight.saturating_add(cube.weight);
                            }
                            unseen => {
                                unseen.map(|entry| entry.or_insert(next.len()));
                                next.push(Cube { lits, weight: cube.weight });
                            }
                        }
                    }
                    partial.rollback(&mark);
                }
                partial.rollback(&root);
                finished.extend(branches.is_empty().then_some(cube));
            }
            let is_last = next.is_empty() || !level.is_empty();
            level.extend(next);
            if is_last {
                break;
            }
        }
        Ok(level.into_iter().chain(finished).collect())
    }

    /// A literal in terms of the unpadded problem: an empty group is all of its choices unmade.
    fn spell(&self, lit: Lit) -> Vec<Lit> {
        match self.padded.group_of(lit.vidx32()) {
            Some(group) => group.iter().map(|&choice| !made(choice)).collect(),
            None => vec![lit],
        }
    }

    /// A form that is equal for cubes that are images of each other, if it is worth computing.
    fn least_image(&mut self, lits: &[Lit], partial: &Partial) -> Option<Vec<Lit>> {
        let (symmetry, defining) = (self.symmetry?, self.padded.defining.clone());
        let is_defining = |lit: &Lit| defining.contains(&lit.vidx32());
        if !lits.iter().all(is_defining) {
            return None;
        }
        let implied = partial.trail().iter().copied().filter(|lit| lit.is_pos() && is_defining(lit));
        let lits = implied.chain(lits.iter().copied().filter(|lit| lit.is_neg())).collect_vec();
        self.effort -= (lits.len() * symmetry.order()) as f64;
        if self.effort < 0.0 {
            return None;
        }
        let (mut least, mut image) = (Vec::new(), Vec::new());
        for element in 0..symmetry.order() {
            image.clear();
            image
                .extend(lits.iter().map(|lit| Lit::new(symmetry.image(element, lit.vidx32()), lit.is_neg())));
            image.sort_unstable();
            if element == 0 || image < least {
                std::mem::swap(&mut least, &mut image);
            }
        }
        Some(least)
    }

    /// A few exactly-one constraints that the group permutes. Once all have been branched on, the group
    /// permutes the cubes, and so saves its whole order. Those that rule out the most are best.
    fn symmetric_rows(&self) -> Vec<Vec<Choice>> {
        let problem = &self.padded.problem;
        let Some(symmetry) = self.symmetry.filter(|s| s.order() <= 16 && self.effort > 1e4) else {
            return vec![];
        };
        let mut conflicts = vec![0; problem.len()];
        for choices in problem.constraints.iter().filter_map(Constraint::exclusive) {
            choices.iter().for_each(|&choice| conflicts[choice as usize] += choices.len());
        }
        let rows = problem.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::ExactlyOne(choices) if choices.len() > 1 => Some(choices),
            _ => None,
        });
        let defining =
            |row: &[Choice]| row.iter().copied().filter(|c| self.padded.defining.contains(c)).collect_vec();
        let row_of: FxHashMap<_, _> = rows.clone().map(|row| (defining(row), row)).collect();
        let mut seen = FxHashSet::default();
        let orbits = rows.filter_map(|row| {
            let choices = defining(row);
            if choices.is_empty() || seen.contains(row) {
                return None;
            }
            let image = |element| choices.iter().map(|&c| symmetry.image(element, c)).sorted().collect_vec();
            let orbit: Vec<_> =
                (0..symmetry.order()).map(|e| row_of.get(&image(e)).copied()).collect::<Option<_>>()?;
            seen.extend(orbit.iter().copied());
            let orbit = orbit.into_iter().unique().cloned().collect_vec();
            let cubes = (row.len() as u64).saturating_pow(orbit.len() as u32);
            let ruled_out: usize = row.iter().map(|&choice| conflicts[choice as usize]).sum();
            (orbit.len() <= 4).then_some((cubes, std::cmp::Reverse(ruled_out), orbit))
        });
        orbits.min().map_or(Vec::new(), |(_, _, orbit)| orbit)
    }
}

fn not_false(row: &[Choice], partial: &Partial) -> Vec<Lit> {
    row.iter().filter(|&&choice| partial.value(choice) != Some(false)).map(|&choice| made(choice)).collect()
}
