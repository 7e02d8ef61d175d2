//! What an engine is given.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::base::{Lists, Result};
use crate::problem::{Choice, Problem, Symmetry};

/// A problem, and symmetries of it that an engine may use to save work.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub problem: &'a Problem,
    pub symmetry: Option<&'a dyn Symmetry>,
}

impl<'a> Job<'a> {
    pub fn plain(problem: &'a Problem) -> Self {
        Job { problem, symmetry: None }
    }

    /// That of its group, before any check.
    pub fn order(&self) -> usize {
        self.symmetry.map_or(1, Symmetry::claimed_order)
    }

    /// The defining choices, in the sets that the symmetries carry into one another.
    pub fn orbits(&self) -> Lists<Choice> {
        let (action, defining) = (self.symmetry.and_then(Symmetry::checked), self.problem.defining());
        let (mut orbits, mut is_seen) = (Lists::default(), vec![false; defining.len()]);
        for choice in defining {
            if is_seen[choice as usize] {
                continue;
            }
            let images = action.iter().flat_map(|group| (0..group.order()).map(|by| group.image(by, choice)));
            let orbit = images.chain([choice]).sorted_unstable().dedup().collect_vec();
            for &member in &orbit {
                is_seen[member as usize] = true;
            }
            orbits.push(orbit);
        }
        orbits
    }
}

/// Receives each solution as the values of the choices.
pub type Visitor<'a> = &'a mut dyn FnMut(&[bool]) -> Result<ControlFlow<()>>;
