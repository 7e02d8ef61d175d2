//! Every way to remove some more cells, one from each class.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Question;
use crate::board::{Cell, Group};
use crate::error::Result;
use crate::limits;
use crate::puzzle::Puzzle;

pub struct HoleClass {
    /// Each in the order a1, b1, ..., a2, as is the list. The first names the class.
    pub members: Vec<Vec<Cell>>,
}

impl Question {
    /// The classes of ways to remove `holes` cells that keep the imposed symmetry and the marked cells.
    pub(crate) fn hole_classes(&self, holes: usize) -> Result<Vec<HoleClass>> {
        let frame = self.imposed.frame;
        let mut kept = self.imposed.generators();
        if let Puzzle::Dissection(rules) = &self.puzzle {
            kept.push(rules.turn);
        }
        let kept = Group::generated(frame, &kept);
        let in_order = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.sorted_by_key(|&cell| frame.rank(cell)).dedup().collect_vec()
        };
        let orbits = (self.puzzle.board().cells())
            .map(|cell| in_order(&mut kept.elements().map(|motion| frame.image(&motion, cell))))
            .unique()
            .filter(|orbit| !orbit.iter().any(|&cell| self.puzzle.names(cell)))
            .collect_vec();
        let mut sets =
            unions(&orbits, holes)?.into_iter().map(|set| in_order(&mut set.into_iter())).collect_vec();
        let ranks = |set: &Vec<Cell>| set.iter().map(|&cell| frame.rank(cell)).collect_vec();
        sets.sort_by_cached_key(ranks);

        // A motion that moved the imposed symmetry to another axis could change the count.
        let motions =
            self.own_group().elements().filter(|motion| self.imposed.is_normalised_by(motion)).collect_vec();
        let mut seen = FxHashSet::default();
        let mut classes = Vec::new();
        for set in sets {
            if !seen.contains(&set) {
                let images = motions
                    .iter()
                    .map(|motion| in_order(&mut set.iter().map(|&cell| frame.image(motion, cell))));
                let members = images.unique().sorted_by_cached_key(ranks).collect_vec();
                seen.extend(members.iter().cloned());
                classes.push(HoleClass { members });
            }
        }
        Ok(classes)
    }

    pub(crate) fn without(&self, cells: &[Cell]) -> Question {
        Question { puzzle: self.puzzle.without(cells), ..self.clone() }
    }
}

/// The unions of orbits that have `size` cells, counted before they are made.
fn unions(orbits: &[Vec<Cell>], size: usize) -> Result<Vec<Vec<Cell>>> {
    if size > orbits.iter().map(Vec::len).sum() {
        return Ok(Vec::new());
    }
    // The partial unions on the way are counted too, since they take as much memory.
    let mut ways = vec![0u64; size + 1];
    ways[0] = 1;
    for orbit in orbits {
        (orbit.len()..=size).rev().for_each(|total| ways[total] += ways[total - orbit.len()]);
        limits::HOLE_SETS.check(ways.iter().max().copied().unwrap_or(0))?;
    }
    let mut by_size: Vec<Vec<Vec<Cell>>> = vec![Vec::new(); size + 1];
    by_size[0].push(Vec::new());
    for orbit in orbits {
        for total in (orbit.len()..=size).rev() {
            let larger =
                by_size[total - orbit.len()].iter().map(|set| [&set[..], orbit].concat()).collect_vec();
            by_size[total].extend(larger);
        }
    }
    Ok(by_size.swap_remove(size))
}
