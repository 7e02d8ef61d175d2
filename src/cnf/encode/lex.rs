//! Lex-leader constraints (Crawford, Ginsberg, Luks and Roy, 1996): of each class, only the solution
//! that no symmetry makes lexicographically greater survives.

use super::formula::{Formula, Purpose};
use crate::base::Result;
use crate::problem::{Action, Choice, Problem, made};

/// Leaves exactly one solution of each class. Every auxiliary variable is defined, so the count is kept.
pub fn keep_leaders(problem: &Problem, symmetry: &dyn Action, formula: &mut Formula) -> Result<()> {
    for element in 0..symmetry.order() {
        require_no_less(moved(problem.defining(), symmetry, element), formula);
        formula.status()?;
    }
    Ok(())
}

/// Whether [`keep_leaders`] leaves this solution.
pub fn is_leader(problem: &Problem, symmetry: &dyn Action, values: &[bool]) -> bool {
    (0..symmetry.order()).all(|element| {
        let mut pairs =
            moved(problem.defining(), symmetry, element).map(|pair| pair.map(|c| values[c as usize]));
        pairs.find(|[own, image]| own != image).is_none_or(|[own, _]| own)
    })
}

/// Those of the choices that an element moves, each with its image.
pub fn moved(
    choices: impl Iterator<Item = Choice>,
    symmetry: &dyn Action,
    element: usize,
) -> impl Iterator<Item = [Choice; 2]> {
    choices.map(move |choice| [choice, symmetry.image(element, choice)]).filter(|[own, image]| own != image)
}

/// At the first pair whose two choices differ, the former is made.
pub fn require_no_less(pairs: impl Iterator<Item = [Choice; 2]>, formula: &mut Formula) {
    formula.turn_to(Purpose::Symmetry);
    let mut pairs = pairs.map(|pair| pair.map(made)).peekable();
    let mut was_equal = Formula::TRUE;
    while let Some([own, image]) = pairs.next() {
        formula.clause([!was_equal, own, !image]);
        if pairs.peek().is_some() {
            let is_equal = formula.variable();
            formula.clause([!is_equal, was_equal]);
            formula.clause([!is_equal, !own, image]);
            formula.clause([!was_equal, own, is_equal]);
            formula.clause([!was_equal, !image, is_equal]);
            was_equal = is_equal;
        }
    }
}
