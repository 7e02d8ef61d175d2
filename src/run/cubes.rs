//! Cutting a problem into cubes: sets of literals that share out its solutions.
//!
//! Two cubes that a symmetry carries into each other have equally many solutions, so only one is kept,
//! with the weight of both. That is sound whichever constraint is branched on, and it includes "one
//! branch of each orbit" as the case of sibling cubes. Nothing here depends on threads or the clock.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::control::Control;
use crate::error::Result;
use crate::problem::packing::Padded;
use crate::problem::partial::Partial;
use crate::problem::{Action, Choice, Constraint, Lit, made};

/// Beyond this, cubes cost more to keep than symmetry saves.
const MOST_CUBES: usize = 100_000;

/// How many times its due a cube may be guessed to hold.
const MOST_UNEVEN: f64 = 4.0;

/// The largest group for which it pays to look for rows that it permutes.
const MOST_FOR_ROWS: usize = 16;

/// The choices that a cube makes, implied ones included, and those that it rules out by decision. In order.
type Form = Vec<Lit>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cube {
    pub lits: Vec<Lit>,
    /// How many cubes like it this one stands for.
    pub weight: u64,
}

/// A cube while it may still be cut.
struct Node {
    cube: Cube,
    /// A guess at its part of the work, without regard to its weight.
    share: f64,
    form: Option<Form>,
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
        let rows = self.symmetric_rows();
        // Symmetry is worth a few levels even where the tree is too small to share out.
        let least = target.max(if self.symmetry.is_some() { 8 } else { 1 });
        let mut level =
            VecDeque::from([Node { cube: Cube { lits: Vec::new(), weight: 1 }, share: 1.0, form: None }]);
        let mut finished = Vec::new();
        for depth in 0.. {
            let row = rows.get(depth);
            // Merging will shrink the next level again, so a level that symmetry pays for is finished.
            let is_worth_merging = row.is_some()
                || (self.is_large() && depth < 3 && self.merging_cost(level.len()) < self.effort);
            let goal = if is_worth_merging { MOST_CUBES.max(target) } else { least };
            let mut next = Vec::new();
            while finished.len() + level.len() + next.len() < goal
                && let Some(node) = level.pop_front()
            {
                control.check()?;
                match self.children(&node, row, partial) {
                    Some(children) => next.extend(children),
                    None => finished.push(node),
                }
            }
            let is_last = next.is_empty() || !level.is_empty();
            level.extend(self.merged(next, control)?);
            if is_last {
                break;
            }
        }
        let nodes = self.evened(level.into_iter().chain(finished).collect(), target, partial, control)?;
        Ok(nodes.into_iter().map(|node| node.cube).collect())
    }

    /// Goes on cutting the few cubes that hold far more than their due.
    fn evened(
        &mut self,
        mut nodes: Vec<Node>,
        target: usize,
        partial: &mut Partial,
        control: &Control,
    ) -> Result<Vec<Node>> {
        loop {
            let due = nodes.iter().map(|node| node.share).sum::<f64>() / target as f64;
            let heavy = nodes.extract_if(.., |node| node.share > MOST_UNEVEN * due).collect_vec();
            if heavy.is_empty() || nodes.len() > MOST_CUBES {
                return Ok(nodes.into_iter().chain(heavy).collect());
            }
            let mut next = Vec::new();
            for node in heavy {
                control.check()?;
                match self.children(&node, None, partial) {
                    Some(children) => next.extend(children),
                    None => nodes.push(Node { share: 0.0, ..node }),
                }
            }
            nodes.extend(self.merged(next, control)?);
        }
    }

    /// The cubes that propagation does not refute. `None` if the cube is one solution.
    fn children(
        &self,
        Node { cube, share, .. }: &Node,
        row: Option<&Vec<Choice>>,
        partial: &mut Partial,
    ) -> Option<Vec<Node>> {
        let root = partial.mark();
        partial.assume(&cube.lits);
        let branches = row.map_or_else(|| partial.branches(), |row| not_false(row, partial));
        let (mark, mut children) = (partial.mark(), Vec::new());
        for (&lit, part) in branches.iter().zip(self.padded.shares(&branches)) {
            if partial.assume(&[lit]) {
                let lits = cube.lits.iter().copied().chain(self.spell(lit)).unique().collect_vec();
                let form = self.form(&lits, partial);
                children.push(Node { cube: Cube { lits, weight: cube.weight }, share: share * part, form });
            }
            partial.rollback(&mark);
        }
        partial.rollback(&root);
        (!branches.is_empty()).then_some(children)
    }

    /// A literal in terms of the unpadded problem: an empty group is all of its choices unmade.
    fn spell(&self, lit: Lit) -> Vec<Lit> {
        match self.padded.group_of(lit.vidx32()) {
            Some(group) => group.iter().map(|&choice| !made(choice)).collect(),
            None => vec![lit],
        }
    }

    /// `None` if the cube decides a derived choice, on which symmetries do not act.
    fn form(&self, lits: &[Lit], partial: &Partial) -> Option<Form> {
        let is_defining = |lit: &Lit| self.padded.defining.contains(&lit.vidx32());
        (self.symmetry.is_some() && lits.iter().all(is_defining)).then(|| {
            let made = partial.trail().iter().filter(|lit| lit.is_pos() && is_defining(lit));
            made.chain(lits.iter().filter(|lit| lit.is_neg())).copied().sorted_unstable().collect()
        })
    }

    /// A torus's group, which keeps no small set of rows but still merges the first levels.
    fn is_large(&self) -> bool {
        self.symmetry.is_some_and(|symmetry| symmetry.order() > MOST_FOR_ROWS)
    }

    /// A guess at the images needed to merge the children of so many cubes.
    fn merging_cost(&self, cubes: usize) -> f64 {
        (4 * cubes * self.symmetry.map_or(0, |symmetry| symmetry.order())) as f64
    }

    /// Gives each cube the weights of its images among the later ones, for as long as the effort lasts.
    fn merged(&mut self, mut nodes: Vec<Node>, control: &Control) -> Result<Vec<Node>> {
        let forms = nodes.iter_mut().map(|node| node.form.take()).collect_vec();
        let Some(symmetry) = self.symmetry else { return Ok(nodes) };
        let place_of: FxHashMap<&Form, usize> =
            forms.iter().zip(0..).filter_map(|(form, place)| Some((form.as_ref()?, place))).collect();
        let mut occurs = vec![false; 2 * self.padded.problem.len()];
        forms.iter().flatten().flatten().for_each(|lit| occurs[lit.lidx()] = true);
        let mut image = Form::new();
        for (place, form) in forms.iter().enumerate() {
            let Some(form) = form.as_ref().filter(|_| nodes[place].cube.weight > 0 && self.effort > 0.0)
            else {
                continue;
            };
            control.check()?;
            for element in 0..symmetry.order() {
                // Most images are given up at their first literal, which no cube of this level has.
                let lits =
                    form.iter().map(|lit| Lit::new(symmetry.image(element, lit.vidx32()), lit.is_neg()));
                image.clear();
                image.extend(lits.take_while(|lit| occurs[lit.lidx()]));
                self.effort -= 1.0 + image.len() as f64;
                image.sort_unstable();
                if let Some(&twin) =
                    place_of.get(&image).filter(|&&twin| twin > place && image.len() == form.len())
                {
                    nodes[place].cube.weight =
                        std::mem::take(&mut nodes[twin].cube.weight).saturating_add(nodes[place].cube.weight);
                }
            }
        }
        nodes.retain(|node| node.cube.weight > 0);
        Ok(nodes)
    }

    /// A few exactly-one constraints that the group permutes. Once all have been branched on, the group
    /// permutes the cubes, and so saves its whole order. Those that rule out the most are best.
    fn symmetric_rows(&self) -> Vec<Vec<Choice>> {
        let problem = &self.padded.problem;
        let Some(symmetry) = self.symmetry.filter(|s| s.order() <= MOST_FOR_ROWS && self.effort > 2e3) else {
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
