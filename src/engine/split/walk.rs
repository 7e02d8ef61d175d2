//! Walking the search tree of a problem.

use fastrand::Rng;

use crate::base::{Control, Result};
use crate::problem::Propagator;

/// Reading the clock costs about as much as a small node.
const NODES_BETWEEN_CHECKS: u64 = 64;

pub enum Next {
    Descend,
    Skip,
    Stop,
}

/// Visits the tree below `propagator` depth first, and leaves `propagator` as it was. With `shuffle`, the
/// branches come in random order. Returns whether the walk was stopped.
pub fn walk(
    propagator: &mut Propagator,
    control: &Control,
    mut shuffle: Option<&mut Rng>,
    mut visit: impl FnMut(&Propagator) -> Result<Next>,
) -> Result<bool> {
    let root = propagator.mark();
    let mut stack = Vec::new();
    for nodes in 1u64.. {
        if nodes % NODES_BETWEEN_CHECKS == 0 {
            control.check()?;
        }
        match visit(propagator)? {
            Next::Stop => break,
            Next::Skip => {}
            Next::Descend => {
                let mut branches = propagator.branches();
                if let Some(rng) = &mut shuffle {
                    rng.shuffle(&mut branches);
                }
                stack.push((propagator.mark(), branches.into_iter()));
            }
        }
        loop {
            let Some((mark, branches)) = stack.last_mut() else {
                propagator.rollback(&root);
                return Ok(false);
            };
            propagator.rollback(mark);
            match branches.next() {
                Some(lit) if propagator.assume(&[lit]) => break,
                Some(_) => {}
                None => {
                    stack.pop();
                }
            }
        }
    }
    propagator.rollback(&root);
    Ok(true)
}
