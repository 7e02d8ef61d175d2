//! A choice among several values, and the work that is saved where the values are interchangeable.
//!
//! If every permutation of the values maps solutions to solutions, and m of the choices must all differ, then those may
//! as well have the first m values. Each such solution stands for k (k - 1) ... (k - m + 1), where k values exist.

use itertools::Itertools;
use num_bigint::BigUint;

use super::choice::{Choice, Point};
use super::constraint::Constraint;
use super::definition::Problem;
use super::reduction::Reduced;
use super::symmetry::Checker;
use crate::base::limits;

impl Problem {
    /// Adds a choice among so many values: a Boolean choice for each, of which exactly one is made.
    ///
    /// Where all such choices have the same values, and the constraints treat those alike, counting and solving notice
    /// that, and save up to the factorial of their number.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let [left, right] = [0, 1].map(|x| problem.choice_among(3, [(x, 0)]));
    /// for colour in 0..3 {
    ///     problem.at_most_one([left[colour], right[colour]]);
    /// }
    /// assert_eq!(problem.count(&Default::default())?, 6u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn choice_among(&mut self, values: usize, places: impl IntoIterator<Item = Point>) -> Vec<Choice> {
        if let Err(error) = limits::VALUES.check(values) {
            self.find_fault(error.to_string());
            return Vec::new();
        }
        let places = places.into_iter().collect_vec();
        let choices = (0..values).map(|_| self.choice(places.iter().copied())).collect_vec();
        self.exactly_one(choices.iter().copied());
        self.domains.push(choices.clone());
        choices
    }

    /// `None` unless the values are shown to be interchangeable, and that saves more than a factor of `least`.
    pub(crate) fn pinned(&self, least: usize) -> Option<Reduced> {
        let values = self.domains.iter().map(Vec::len).all_equal_value().ok().filter(|&values| values > 1)?;
        let clique = self.largest_clique();
        if clique.len() > values {
            return None;
        }
        let weight: BigUint = (values - clique.len() + 1..=values).product();
        if weight <= least.into() || !self.has_interchangeable_values(values) {
            return None;
        }
        let mut problem = Problem { domains: Vec::new(), ..self.clone() };
        for (value, domain) in clique.into_iter().enumerate() {
            problem.any_of([domain[value]], []);
        }
        Some(Reduced { problem, weight })
    }

    /// Domains of which only one can take the first value.
    fn largest_clique(&self) -> Vec<&[Choice]> {
        let mut domain_of = vec![None; self.len()];
        for domain in &self.domains {
            domain_of[domain[0] as usize] = Some(&domain[..]);
        }
        let members =
            |choices: &[Choice]| choices.iter().filter_map(|&c| domain_of[c as usize]).collect_vec();
        let cliques = self.constraints.iter().filter_map(Constraint::exclusive).map(members);
        // Of equals the first is taken, which is where most sweeps start.
        cliques.rev().max_by_key(Vec::len).unwrap_or_default()
    }

    /// A swap and a cycle generate all the permutations.
    fn has_interchangeable_values(&self, values: usize) -> bool {
        // Folding by a symmetry that permutes the values makes domains overlap.
        if !self.domains.iter().flatten().all_unique() {
            return false;
        }
        let mut checker = Checker::new(self);
        [2, values].into_iter().all(|cycled| {
            let mut images = self.choices().collect_vec();
            for (&choice, &next) in
                self.domains.iter().flat_map(|own| own[..cycled].iter().circular_tuple_windows())
            {
                images[choice as usize] = next;
            }
            checker.fault(&images).is_none()
        })
    }
}
