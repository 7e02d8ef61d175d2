//! The arguments that a person would try before searching for a placement.

use itertools::Itertools;

use super::placement::Placement;
use super::quota::Quota;
use crate::base::text::plural;

pub fn find(placement: &Placement) -> Option<String> {
    // These arguments count the pieces of one side.
    if placement.switches.sides {
        return None;
    }
    let by_quota = || placement.quotas.iter().find_map(|quota| against_quota(placement, quota));
    fixed_attack(placement).or_else(|| too_many_fixed(placement)).or_else(by_quota)
}

fn fixed_attack(placement: &Placement) -> Option<String> {
    // In an army, a given cell does not say what stands on it.
    if !placement.army.is_empty() {
        return placement.check_peace(&placement.placed).err().map(|fault| fault.to_string());
    }
    let pieces = placement.fixed_cells().into_iter().map(|cell| (cell, 0)).collect_vec();
    placement.check_peace(&pieces).err().map(|fault| format!("the given cells {fault}"))
}

fn too_many_fixed(placement: &Placement) -> Option<String> {
    let (fixed, number) = (placement.fixed_cells().len(), placement.number.fixed()?);
    (number < fixed as i64)
        .then(|| format!("{} given, but the number of pieces is {number}", plural(fixed, "cell")))
}

fn against_quota(placement: &Placement, quota: &Quota) -> Option<String> {
    let (regions, span) = (quota.regions(&placement.board), quota.span);
    if let Some(region) = regions.iter().find(|region| region.cells.len() < span.least as usize) {
        let cells = plural(region.cells.len(), "cell");
        return Some(format!("{} has {cells}, but its quota is {}", region.name, span.describe()));
    }
    let (number, (least, most)) = (placement.number.fixed()?, quota.totals(&placement.board));
    let bound = match number {
        _ if number < least as i64 => format!("at least {}", plural(least, "piece")),
        _ if number > most as i64 => format!("at most {}", plural(most, "piece")),
        _ => return None,
    };
    Some(format!("with {} there are {bound}, but the number is {number}", quota.describe()))
}
