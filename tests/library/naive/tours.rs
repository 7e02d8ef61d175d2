//! Tours, and shorter paths and cycles.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Cell, Puzzle, Rules, Solution};

impl Puzzle {
    pub(super) fn tour(&self, path: &mut Vec<Cell>, found: &mut BTreeSet<Solution>) {
        let Rules::Tour { rides, open, has_length, uncrossed, .. } = &self.rules else { unreachable!() };
        let (first, last) = (path[0], path[path.len() - 1]);
        let onward = self.reach(last, rides, false);
        if (path.len() == self.cells.len() || *has_length)
            && path.len() > usize::from(*has_length)
            && (*open || (path.len() >= 3 && onward.contains(&first)))
            && self.marked.iter().all(|end| [first, last].contains(end))
            && self.has_numbers(path, *open)
        {
            let stops = path.iter().copied().chain((!open).then_some(first));
            let moves = stops.tuple_windows().map(|(from, to)| [from, to]).collect_vec();
            if !uncrossed || !moves.iter().array_combinations().any(|[a, b]| meet(*a, *b)) {
                found.insert(moves.into_iter().map(|ends| self.part(0, ends)).collect());
            }
        }
        // A cycle is followed from its least cell.
        let may_go_on = *open || *has_length || Some(&first) == self.cells.first();
        for next in onward.into_iter().filter(|&next| may_go_on && (*open || next > first)) {
            if !path.contains(&next) {
                path.push(next);
                self.tour(path, found);
                path.pop();
            }
        }
    }

    /// Whether the cells of a tour, in this order, have the numbers of the partial solution.
    fn has_numbers(&self, path: &[Cell], open: bool) -> bool {
        let starts = if open { 1 } else { path.len() };
        (0..starts).any(|start| {
            self.part.numbers.iter().all(|(&cell, &number)| {
                number as usize <= path.len() && path[(start + number as usize - 1) % path.len()] == cell
            })
        })
    }
}

/// Whether two moves share a point that is not an end of both. It solves p + t r = q + u s for t and u.
fn meet([p, p_end]: [Cell; 2], [q, q_end]: [Cell; 2]) -> bool {
    let minus = |a: Cell, b: Cell| (a.0 - b.0, a.1 - b.1);
    let cross = |a: Cell, b: Cell| f64::from(a.0 * b.1 - a.1 * b.0);
    let dot = |a: Cell, b: Cell| a.0 * b.0 + a.1 * b.1;
    let [r, s, gap] = [minus(p_end, p), minus(q_end, q), minus(q, p)];
    if cross(r, s) == 0.0 {
        let along = [q, q_end].map(|end| dot(minus(end, p), r));
        let overlap = along[0].max(along[1]).min(dot(r, r)) - along[0].min(along[1]).max(0);
        return cross(gap, r) == 0.0 && overlap > 0;
    }
    let shares = [cross(gap, s) / cross(r, s), cross(gap, r) / cross(r, s)];
    shares.iter().all(|share| (0.0..=1.0).contains(share)) && shares.iter().any(|share| share.fract() != 0.0)
}
