//! Cutting a problem into cubes: sets of literals that share out its solutions.
//!
//! Two cubes that a symmetry carries into each other have equally many solutions, so only one is kept,
//! with the weight of both. That is sound whichever constraint is branched on, and it includes "one
//! branch of each orbit" as the case of sibling cubes. Nothing here depends on threads or the clock.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::rows;
use crate::base::{Control, Result, thresholds};
use crate::problem::{Action, Choice, Cube, Lit, Padded, Propagator, made};

/// Beyond this, cubes cost more to keep than symmetry saves.
const MOST_CUBES: usize = 100_000;

/// How many times its due a cube may be guessed to hold.
const MOST_UNEVEN: f64 = 4.0;

/// The largest group for which it pays to look for rows that it permutes.
const MOST_FOR_ROWS: usize = 16;

/// An orbit is cut into a cube for each of its subsets, so it must be short, and the tree worth so many cubes.
const MOST_FOR_ORBITS: usize = 8;

/// With less to spend, the tree is too small to pay for branching on all the rows of an orbit.
const LEAST_EFFORT_FOR_ROWS: f64 = 2e3;

/// Rows that cross others save little more than those alone, so their cubes must be this much easier to afford.
const CROSSING_ROWS: f64 = 8.0;

/// Symmetry is worth a few levels even where the tree is too small to share out.
const LEAST_CUBES_WITH_SYMMETRY: usize = 8;

/// Two choices use up the shifts of a torus, and a third most of its linear maps.
const LEVELS_FOR_A_LARGE_GROUP: usize = 3;

/// The choices that a cube makes, implied ones included, and those that it rules out by decision. In order.
type Canonical = Vec<Lit>;

/// A cube while it may still be cut.
struct Node {
    cube: Cube,
    /// A guess at its part of the work, without regard to its weight.
    share: f64,
    form: Option<Canonical>,
}

pub struct Splitter<'a> {
    pub padded: &'a Padded,
    pub symmetry: Option<&'a dyn Action>,
    /// How many images of literals may be computed in the hunt for equal cubes.
    pub effort: f64,
    /// How many cubes times choices the branching on permuted rows may come to.
    pub reach: f64,
}

impl Splitter<'_> {
    /// About `target` cubes, or more if symmetry pays for them, over the choices of the unpadded problem.
    pub fn split(
        mut self,
        propagator: &mut Propagator,
        target: usize,
        control: &Control,
    ) -> Result<Vec<Cube>> {
        let mut rows = match self.symmetry {
            Some(symmetry) if !self.is_large() && self.effort > LEAST_EFFORT_FOR_ROWS => {
                rows::permuted(self.padded, symmetry)
            }
            _ => Vec::new(),
        };
        if !self.affords(CROSSING_ROWS * rows.iter().map(|row| row.len() as f64).product::<f64>()) {
            rows = rows::parallel(rows);
        }
        let least = target.max(if self.symmetry.is_some() { LEAST_CUBES_WITH_SYMMETRY } else { 1 });
        let root = Node { cube: Cube { lits: Vec::new(), weight: 1 }, share: 1.0, form: None };
        let goes_by_orbits =
            rows.is_empty() && self.padded.is_sparse() && target >= thresholds::LEAST_CUBES_FOR_ORBITS.get();
        let mut level = VecDeque::from(if goes_by_orbits {
            self.by_orbits(root, propagator, control)?
        } else {
            vec![root]
        });
        let mut finished = Vec::new();
        for depth in 0.. {
            if rows.get(depth).is_some_and(|row| !self.affords((level.len() * row.len()) as f64)) {
                rows.clear();
            }
            let row = rows.get(depth);
            // Merging will shrink the next level again, so a level that symmetry pays for is finished.
            let is_worth_merging = row.is_some()
                || (self.is_large()
                    && depth < LEVELS_FOR_A_LARGE_GROUP
                    && self.merging_cost(level.len()) < self.effort);
            let goal = if is_worth_merging { MOST_CUBES.max(target) } else { least };
            let mut next = Vec::new();
            while finished.len() + level.len() + next.len() < goal
                && let Some(node) = level.pop_front()
            {
                control.check()?;
                let branches = |propagator: &Propagator| {
                    row.map_or_else(|| propagator.branches(), |row| not_false(row, propagator))
                };
                match self.children(&node, branches, propagator) {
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
        let nodes = self.evened(level.into_iter().chain(finished).collect(), target, propagator, control)?;
        Ok(nodes.into_iter().map(|node| node.cube).collect())
    }

    /// Decides whole orbits of choices, after which the group permutes the cubes. The cube that makes none of an
    /// orbit is its own image, and goes on to the next.
    fn by_orbits(&mut self, root: Node, propagator: &mut Propagator, control: &Control) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        let mut rest = Some(root);
        while let Some(orbit) = rest.as_ref().and_then(|rest| self.next_orbit(rest, propagator))
            && nodes.len() < MOST_CUBES
            && self.effort > 0.0
        {
            let mut level = Vec::from_iter(rest.take());
            for choice in orbit {
                control.check()?;
                let both = |_: &Propagator| vec![made(choice), !made(choice)];
                level =
                    level.iter().flat_map(|node| self.children(node, both, propagator)).flatten().collect();
            }
            rest = level.pop_if(|node| node.cube.lits.iter().all(|lit| lit.is_neg()));
            nodes.extend(self.merged(level, control)?);
        }
        nodes.extend(rest);
        Ok(nodes)
    }

    /// The orbit of the choice on which the tree would branch, if it is small and the group acts on it.
    fn next_orbit(&self, node: &Node, propagator: &mut Propagator) -> Option<Vec<Choice>> {
        let symmetry = self.symmetry.filter(|symmetry| symmetry.order() <= MOST_FOR_ORBITS)?;
        let root = propagator.mark();
        let first =
            if propagator.assume(&node.cube.lits) { propagator.branches().first().copied() } else { None };
        propagator.rollback(&root);
        let choice = first.map(|lit| lit.vidx32()).filter(|choice| self.padded.defining.contains(choice))?;
        Some((0..symmetry.order()).map(|element| symmetry.image(element, choice)).unique().collect())
    }

    /// Goes on cutting the few cubes that hold far more than their due.
    fn evened(
        &mut self,
        mut nodes: Vec<Node>,
        target: usize,
        propagator: &mut Propagator,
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
                match self.children(&node, |propagator| propagator.branches(), propagator) {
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
        branches: impl Fn(&Propagator) -> Vec<Lit>,
        propagator: &mut Propagator,
    ) -> Option<Vec<Node>> {
        let root = propagator.mark();
        let is_alive = propagator.assume(&cube.lits);
        debug_assert!(is_alive, "a cube is kept only if propagation leaves it standing");
        let branches = branches(propagator);
        let mark = propagator.mark();
        let mut children = Vec::new();
        for (&lit, part) in branches.iter().zip(self.padded.shares(&branches)) {
            if propagator.assume(&[lit]) {
                let lits = cube.lits.iter().copied().chain(self.spell(lit)).unique().collect_vec();
                let form = self.form(&lits, propagator);
                children.push(Node { cube: Cube { lits, weight: cube.weight }, share: share * part, form });
            }
            propagator.rollback(&mark);
        }
        propagator.rollback(&root);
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
    fn form(&self, lits: &[Lit], propagator: &Propagator) -> Option<Canonical> {
        let is_defining = |lit: &Lit| self.padded.defining.contains(&lit.vidx32());
        (self.symmetry.is_some() && lits.iter().all(is_defining)).then(|| {
            let made = propagator.trail().iter().filter(|lit| lit.is_pos() && is_defining(lit));
            made.chain(lits.iter().filter(|lit| lit.is_neg())).copied().sorted_unstable().collect()
        })
    }

    /// Whether propagating so many cubes costs less than searching the tree.
    fn affords(&self, cubes: f64) -> bool {
        cubes * self.padded.problem.len() as f64 <= self.reach
    }

    /// A torus's group, which keeps no small set of rows but still merges the first levels.
    fn is_large(&self) -> bool {
        self.symmetry.is_some_and(|symmetry| symmetry.order() > MOST_FOR_ROWS)
    }

    /// A guess at the images needed to merge the children of so many cubes, at four children each.
    fn merging_cost(&self, cubes: usize) -> f64 {
        (4 * cubes * self.symmetry.map_or(0, |symmetry| symmetry.order())) as f64
    }

    /// Gives each cube the weights of its images among the later ones, for as long as the effort lasts.
    fn merged(&mut self, mut nodes: Vec<Node>, control: &Control) -> Result<Vec<Node>> {
        let Some(symmetry) = self.symmetry else { return Ok(nodes) };
        let forms = nodes.iter_mut().map(|node| node.form.take()).collect_vec();
        let mut level = Level::new(&forms, self.padded.problem.len());
        for (place, form) in forms.iter().enumerate() {
            let Some(form) = form else { continue };
            if nodes[place].cube.weight == 0 || self.effort <= 0.0 {
                continue;
            }
            control.check()?;
            for element in 0..symmetry.order() {
                let twin = level.find(
                    form.iter().map(|lit| Lit::new(symmetry.image(element, lit.vidx32()), lit.is_neg())),
                );
                self.effort -= 1.0 + level.image.len() as f64;
                if let Some(twin) = twin.filter(|&twin| twin > place) {
                    let weight = std::mem::take(&mut nodes[twin].cube.weight);
                    nodes[place].cube.weight = nodes[place].cube.weight.saturating_add(weight);
                }
            }
        }
        nodes.retain(|node| node.cube.weight > 0);
        Ok(nodes)
    }
}

/// The forms of some cubes, among which images are looked up.
struct Level<'a> {
    place_of: FxHashMap<&'a Canonical, usize>,
    /// For each literal, whether any of the forms has it.
    occurs: Vec<bool>,
    /// The latest image, as far as it was made.
    image: Canonical,
}

impl<'a> Level<'a> {
    fn new(forms: &'a [Option<Canonical>], choices: usize) -> Self {
        let mut level = Level {
            place_of: FxHashMap::default(),
            occurs: vec![false; 2 * choices],
            image: Canonical::new(),
        };
        for (place, form) in forms.iter().enumerate() {
            let Some(form) = form else { continue };
            level.place_of.insert(form, place);
            for lit in form {
                level.occurs[lit.lidx()] = true;
            }
        }
        level
    }

    /// The cube that has just these literals. Most images are given up at their first, which no cube has.
    fn find(&mut self, lits: impl Iterator<Item = Lit>) -> Option<usize> {
        self.image.clear();
        for lit in lits {
            if !self.occurs[lit.lidx()] {
                return None;
            }
            self.image.push(lit);
        }
        self.image.sort_unstable();
        self.place_of.get(&self.image).copied()
    }
}

fn not_false(row: &[Choice], propagator: &Propagator) -> Vec<Lit> {
    row.iter()
        .filter(|&&choice| propagator.value(choice) != Some(false))
        .map(|&choice| made(choice))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Cancel;
    use crate::problem::Problem;

    /// The identity, and the mirror of each row of five.
    struct Mirror;

    impl Action for Mirror {
        fn order(&self) -> usize {
            2
        }

        fn image(&self, element: usize, choice: Choice) -> Choice {
            if element == 0 { choice } else { choice / 5 * 5 + 4 - choice % 5 }
        }
    }

    #[test]
    fn the_weighted_cubes_hold_every_solution_once() {
        let mut problem = Problem::new();
        for row in 0..2 {
            let choices = (0..5).map(|x| problem.choice([(x, row)])).collect_vec();
            problem.exactly_one(choices);
        }
        let (padded, control) = (problem.padded(), Control::new(None, u64::MAX, &Cancel::default()));
        for (symmetry, cubes) in [(None, 25), (Some(&Mirror as &dyn Action), 13)] {
            let splitter = Splitter { padded: &padded, symmetry, effort: 1e6, reach: 1e6 };
            let split =
                splitter.split(&mut Propagator::new(&padded.problem).unwrap(), 100, &control).unwrap();
            assert_eq!((split.len(), split.iter().map(|cube| cube.weight).sum()), (cubes, 25u64));
            assert!(split.iter().map(|cube| &cube.lits).all_unique());
        }
    }
}
