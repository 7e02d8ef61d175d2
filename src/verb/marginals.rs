//! How many solutions use each spot: a cell, a laying, a move, a seam or a choice.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;

use super::instance::{Instance, Purpose};
use super::statement;
use super::terms::Symmetric;
use crate::base::{Result, refuse};
use crate::engine::{Run, plan};
use crate::problem::Marginals;

/// Each spot is its cells, in order.
pub type BySpot = BTreeMap<Vec<u32>, BigUint>;

/// The number of all the solutions, and of those that use each spot.
pub fn marginals<I: Instance>(instance: &I, run: &Run) -> Result<(BigUint, BySpot)> {
    if instance.has_classes() {
        refuse!(
            "heat counts solutions and not classes, whose members use different cells; drop --distinct or --up-to"
        );
    }
    let (whole, excluded) = instance.parts(run.settings);
    let (mut total, mut counts) = of_one_part(&whole, run)?;
    if let Some(excluded) = excluded {
        let (fewer, less) = of_one_part(&excluded, run)?;
        total -= fewer;
        for (spot, count) in less {
            *counts.entry(spot).or_default() -= count;
        }
    }
    if total.is_zero() {
        run.note_zero();
    }
    Ok((total, counts))
}

fn of_one_part<I: Instance>(instance: &I, run: &Run) -> Result<(BigUint, BySpot)> {
    let statement = instance.state(Purpose::Count, run.settings)?;
    let stage = statement::stage(instance, &statement, run.settings);
    let term = stage.term(&instance.imposed());
    let marginals = match instance.obstacle(&instance.imposed(), run) {
        Some(_) => Marginals::none(term.folded.problem.defining().len()),
        None => plan::marginals(term.job(), run)?,
    };
    let mut counts = BySpot::new();
    for choice in statement.problem().defining() {
        run.control.check()?;
        let count = &marginals.of_choice[term.folded.orbit_of[choice as usize] as usize];
        for mut spot in instance.spots(&statement, choice) {
            spot.sort_unstable();
            *counts.entry(spot).or_default() += count;
        }
    }
    Ok((marginals.total, counts))
}
