//! Walking the search tree of a problem.

use fastrand::Rng;

use crate::base::{Control, Result};
use crate::problem::Partial;

/// Reading the clock costs about as much as a small node.
const NODES_BETWEEN_CHECKS: u64 = 64;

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
        if nodes % NODES_BETWEEN_CHECKS == 0 {
            control.check()?;
        }
        match visit(partial)? {
            Next::Stop => break,
            Next::Skip => {}
            Next::Descend => {
                let mut branches = partial.branches();
                if let Some(rng) = &mut shuffle {
                    rng.shuffle(&mut branches);
                }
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
                None => {
                    stack.pop();
                }
            }
        }
    }
    partial.rollback(&root);
    Ok(true)
}
