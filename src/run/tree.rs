//! Walking and sampling the search tree of a problem.

use fastrand::Rng;

use crate::control::Control;
use crate::error::Result;
use crate::problem::partial::Partial;

/// More nodes than any search will visit.
const ENDLESS: f64 = 1e30;

pub enum Next {
    Descend,
    Skip,
    Stop,
}

/// Visits the tree below `partial` depth first, and leaves `partial` as it was. With `shuffle`, the
/// branches come in random order. Returns whether the walk was stopped.
pub fn walk(
    partial: &mut Partial,
    control: &Control,
    mut shuffle: Option<&mut Rng>,
    mut visit: impl FnMut(&Partial) -> Result<Next>,
) -> Result<bool> {
    let root = partial.mark();
    let mut stack = Vec::new();
    for nodes in 1u64.. {
        if nodes % 64 == 0 {
            control.check()?;
        }
        match visit(partial)? {
            Next::Stop => break,
            Next::Skip => {}
            Next::Descend => {
                let mut branches = partial.branches();
                shuffle.iter_mut().for_each(|rng| rng.shuffle(&mut branches));
                stack.push((partial.mark(), branches.into_iter()));
            }
        }
        loop {
            let Some((mark, branches)) = stack.last_mut() else {
                partial.rollback(&root);
                return Ok(false);
            };
            partial.rollback(mark);
            match branches.next() {
                Some(lit) if partial.assume(&[lit]) => break,
                Some(_) => {}
                None => drop(stack.pop()),
            }
        }
    }
    partial.rollback(&root);
    Ok(true)
}

/// Estimates the number of nodes below `partial` from random paths (Knuth, 1975). The number of paths
/// depends on `effort`, in literals assigned, and never on the clock, so the estimate is repeatable.
pub fn size(partial: &mut Partial, effort: usize, rng: &mut Rng) -> f64 {
    let root = partial.mark();
    let known = partial.trail().len();
    let (mut total, mut paths, mut spent) = (0.0, 0.0, 0);
    // A small tree is not worth more sampling than searching.
    while spent < effort && total < ENDLESS && (paths < 16.0 || total > 100.0 * paths * paths) {
        let mut width = 1.0;
        while total < ENDLESS
            && let Some(choices) = step_at_random(partial, rng)
        {
            width *= choices as f64;
            total += width;
        }
        paths += 1.0;
        spent += 1 + partial.trail().len() - known;
        partial.rollback(&root);
    }
    1.0 + total / f64::max(paths, 1.0)
}

/// Takes a random branch that propagation does not refute, and returns how many there were to draw from.
/// Few branches are all tried first. Of many, some of those counted may be dead. `None` at a leaf.
pub fn step_at_random(partial: &mut Partial, rng: &mut Rng) -> Option<usize> {
    let mut branches = partial.branches();
    let mark = partial.mark();
    if branches.len() <= 8 {
        branches.retain(|&lit| (partial.assume(&[lit]), partial.rollback(&mark)).0);
    }
    while !branches.is_empty() {
        let left = branches.len();
        if partial.assume(&[branches.swap_remove(rng.u32(..left as u32) as usize)]) {
            return Some(left);
        }
        partial.rollback(&mark);
    }
    None
}
