//! What is left of a packing under a partial assignment, renumbered for the kernel.

use crate::base::Lists;
use crate::problem::{Choice, Constraint, Problem, Propagator};

/// The widest sets for which the kernel is compiled: 32 words of options, and two of items.
pub const MOST_OPTIONS: usize = 2048;
pub const MOST_ITEMS: usize = 128;

/// An exact cover in Knuth's words: choose *options* so that each *item* gets exactly one.
pub struct Cover {
    /// The choice that each option stands for.
    pub options: Vec<Choice>,
    /// The options of each item.
    pub items: Lists<usize>,
    /// Further sets of options that exclude each other.
    pub exclusions: Lists<usize>,
    pub quotas: Vec<Quota>,
    /// The items whose options all touch one point, such as the cells of a tiling.
    pub local_items: Vec<usize>,
}

pub struct Quota {
    /// The weight of each option.
    pub weights: Vec<u32>,
    /// What the weights must still add up to.
    pub total: u32,
}

impl Cover {
    /// `None` while too much is left. `problem` is a padded packing.
    pub fn left_by(problem: &Problem, propagator: &Propagator) -> Option<Cover> {
        if propagator.undecided() > MOST_OPTIONS || propagator.unfilled() > MOST_ITEMS {
            return None;
        }
        let options: Vec<Choice> =
            problem.choices().filter(|&choice| propagator.value(choice).is_none()).collect();
        let mut option_of = vec![None; problem.len()];
        for (option, &choice) in (0u16..).zip(&options) {
            option_of[choice as usize] = Some(option);
        }
        let (mut items, mut exclusions) = (Lists::default(), Lists::default());
        let (mut quotas, mut local_items, mut open) = (Vec::new(), Vec::new(), Vec::new());
        for constraint in &problem.constraints {
            open.clear();
            let choices = constraint.exclusive().unwrap_or_default();
            open.extend(choices.iter().filter_map(|&choice| option_of[choice as usize].map(usize::from)));
            match constraint {
                Constraint::ExactlyOne(_) if !open.is_empty() => {
                    let points = |option: &usize| &problem.points[options[*option] as usize];
                    let is_common = |point| open.iter().all(|option| points(option).contains(point));
                    if points(&open[0]).iter().any(is_common) {
                        local_items.push(items.len());
                    }
                    items.push(open.iter().copied());
                }
                Constraint::AtMostOne(_) if open.len() > 1 => exclusions.push(open.iter().copied()),
                Constraint::Sum(sum) => {
                    let mut quota = Quota { weights: vec![0; options.len()], total: sum.total };
                    for &(choice, weight) in &sum.terms {
                        match option_of[choice as usize] {
                            Some(option) => quota.weights[option as usize] = weight,
                            None if propagator.value(choice) == Some(true) => quota.total -= weight,
                            None => {}
                        }
                    }
                    // Propagation has ruled out the options of a quota that is met.
                    if quota.total > 0 {
                        quotas.push(quota);
                    }
                }
                _ => {}
            }
        }
        Some(Cover { options, items, exclusions, quotas, local_items })
    }

    /// The words that a set of its options needs.
    pub fn words(&self) -> usize {
        self.options.len().div_ceil(64)
    }
}
