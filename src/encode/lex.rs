//! Complete symmetry breaking (Crawford, Ginsberg, Luks and Roy, 1996): of each class, only the
//! solution that no symmetry makes lexicographically greater survives.

use super::Formula;
use crate::error::Result;
use crate::problem::{Action, Problem, made};

/// Every auxiliary variable is a gate, so the count is kept.
pub fn keep_leaders(problem: &Problem, symmetry: &dyn Action, formula: &mut Formula) -> Result<()> {
    for element in 0..symmetry.order() {
        let mut equal_so_far = Formula::TRUE;
        for choice in problem.defining() {
            let (own, image) = (made(choice), made(symmetry.image(element, choice)));
            if own != image {
                formula.clause([!equal_so_far, own, !image]);
                let not_greater = formula.or([!own, image]);
                equal_so_far = formula.and([equal_so_far, not_greater]);
            }
        }
        formula.status()?;
    }
    Ok(())
}
