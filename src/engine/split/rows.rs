//! Finding a few exactly-one constraints, here called rows, that a group permutes. Once all of them have been
//! branched on, the group permutes the cubes, and so saves its whole order.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::problem::{Action, Choice, Constraint, Padded};

/// The cubes number up to the length of a row to this power.
const MOST_ROWS: usize = 4;

/// The orbit of rows that makes the fewest cubes, and among those rules out the most. Empty if none serves.
pub fn permuted(padded: &Padded, symmetry: &dyn Action) -> Vec<Vec<Choice>> {
    let constraints = &padded.problem.constraints;
    let mut conflicts = vec![0; padded.problem.len()];
    for choices in constraints.iter().filter_map(Constraint::exclusive) {
        for &choice in choices {
            conflicts[choice as usize] += choices.len();
        }
    }
    let rows = constraints.iter().filter_map(|constraint| match constraint {
        Constraint::ExactlyOne(choices) if choices.len() > 1 => Some(choices),
        _ => None,
    });
    // The group does not act on padding, so a row is known by its other choices.
    let defining = |row: &[Choice]| row.iter().copied().filter(|c| padded.defining.contains(c)).collect_vec();
    let row_of: FxHashMap<_, _> = rows.clone().map(|row| (defining(row), row)).collect();

    let mut seen = FxHashSet::default();
    let mut candidates = Vec::new();
    for row in rows {
        let choices = defining(row);
        if choices.is_empty() || seen.contains(row) {
            continue;
        }
        let image = |element| choices.iter().map(|&c| symmetry.image(element, c)).sorted().collect_vec();
        let images: Option<Vec<_>> =
            (0..symmetry.order()).map(|element| row_of.get(&image(element)).copied()).collect();
        let Some(images) = images else { continue };
        seen.extend(images.iter().copied());
        let orbit = images.into_iter().unique().cloned().collect_vec();
        if orbit.len() <= MOST_ROWS {
            let cubes = (row.len() as u64).saturating_pow(orbit.len() as u32);
            let ruled_out: usize = row.iter().map(|&choice| conflicts[choice as usize]).sum();
            candidates.push((cubes, Reverse(ruled_out), orbit));
        }
    }
    candidates.into_iter().min().map_or(Vec::new(), |(_, _, orbit)| orbit)
}

/// Those of an orbit that cross no earlier one. As a rule, half the group still permutes them.
pub fn parallel(orbit: Vec<Vec<Choice>>) -> Vec<Vec<Choice>> {
    let mut kept: Vec<Vec<Choice>> = Vec::new();
    for row in orbit {
        if !kept.iter().flatten().any(|choice| row.contains(choice)) {
            kept.push(row);
        }
    }
    kept
}
