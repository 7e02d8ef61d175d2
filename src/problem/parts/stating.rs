//! Stating the constraint on components.

use std::ops::{RangeBounds, RangeInclusive};

use itertools::Itertools;

use crate::problem::choice::{Choice, literal};
use crate::problem::components::{Components, Likeness};
use crate::problem::constraint::Constraint;
use crate::problem::definition::Problem;
use crate::problem::linking::bonds;
use crate::problem::stating::inclusive;

impl Problem {
    /// Requires that the `cuts` which are made are just the edges between the parts of a partition of the graph into
    /// connected parts. Their number lies in `number`, and the number of vertices of each in `sizes`. Each edge is its
    /// choice and its two ends. The graph has `vertices`, and all others that an edge names.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let ring = (0..6).map(|x| (problem.choice([(x, 0)]), [x, (x + 1) % 6])).collect::<Vec<_>>();
    /// problem.components(0..6, ring, 2..=3, 2..=3); // Two threes in three ways, or three twos in two.
    /// assert_eq!(problem.count(&Default::default())?, 5u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn components<V: Ord + Copy>(
        &mut self,
        vertices: impl IntoIterator<Item = V>,
        cuts: impl IntoIterator<Item = (Choice, [V; 2])>,
        number: impl RangeBounds<u32>,
        sizes: impl RangeBounds<u32>,
    ) {
        let edges = cuts.into_iter().map(|(cut, ends)| (!literal(cut), ends)).collect_vec();
        for &(on, _) in edges.iter().filter(|(_, [u, v])| u == v) {
            self.clause([on]);
        }
        let any = Components::of(bonds(vertices, &edges));
        self.require_components(Components { number: inclusive(number), sizes: inclusive(sizes), ..any });
    }

    /// Here the graph may have no vertex, and the ranges may be any.
    pub(crate) fn require_components(&mut self, rules: Components) {
        if rules.vertices() == 0 && rules.number.contains(&0) {
            return;
        }
        match tightened(rules) {
            Some(rules) => self.constraints.push(Constraint::Components(Box::new(rules))),
            None => self.any_of([], []),
        }
    }

    /// Derived choices that grade a solution by a number of at most this, once they are its `digits`.
    pub(crate) fn graded_digits(&mut self, most: u32) -> Vec<Choice> {
        let mut digits = Vec::new();
        for bit in 0..u32::BITS - most.leading_zeros() {
            // With a point, a sweep comes to it last, when the number is known.
            let digit = self.derived([(0, 0)]);
            self.grade(digit, 1 << bit);
            digits.push(digit);
        }
        digits
    }

    pub(crate) fn has_components(&self) -> bool {
        self.constraints.iter().any(|constraint| matches!(constraint, Constraint::Components(_)))
    }

    /// The constraint on components that are to be alike, if there is one.
    pub(crate) fn like_components(&self) -> Option<&Components> {
        self.constraints.iter().find_map(|constraint| match constraint {
            Constraint::Components(rules) if rules.likeness != Likeness::Nothing => Some(&**rules),
            _ => None,
        })
    }

    /// The same problem but for that constraint.
    pub(crate) fn without(&self, rules: &Components) -> Problem {
        let mut problem = self.clone();
        problem.constraints.retain(|own| !matches!(own, Constraint::Components(own) if **own == *rules));
        problem
    }
}

/// In the form that the engines rely on. `None` if the numbers alone rule it out.
pub(super) fn tightened(mut rules: Components) -> Option<Components> {
    let within = |range: &RangeInclusive<u32>, bounds: RangeInclusive<u32>| {
        let common = *range.start().max(bounds.start())..=*range.end().min(bounds.end());
        (!common.is_empty()).then_some(common)
    };
    let vertices = rules.vertices();
    rules.sizes = within(&rules.sizes, 1..=vertices)?;
    rules.number = within(&rules.number, rules.numbers_for(vertices))?;
    if rules.likeness == Likeness::Nothing {
        return Some(rules);
    }
    match rules.even_numbers()[..] {
        [] => None,
        [only] => Some(rules.with_even_number(only)),
        [least, .., most] => {
            Some(Components { number: least..=most, sizes: vertices / most..=vertices / least, ..rules })
        }
    }
}
