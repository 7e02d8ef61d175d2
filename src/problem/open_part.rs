//! What propagation leaves of a problem, for the engines that go by its structure.

use super::choice::{Choice, Weighted};
use super::constraint::{Constraint, Sum};
use super::definition::Problem;
use super::propagator::Propagator;

pub struct OpenPart<'a> {
    /// The values that the constraints force at once.
    pub fixed: Vec<Option<bool>>,
    /// All but the clauses and exclusions that hold whatever the other values are.
    pub constraints: Vec<&'a Constraint>,
}

impl Problem {
    /// `None` if there is plainly no solution.
    pub(crate) fn open_part(&self) -> Option<OpenPart<'_>> {
        let fixed = Propagator::new(self)?.fixed().to_vec();
        let open =
            |choices: &[Choice]| choices.iter().filter(|&&choice| fixed[choice as usize].is_none()).count();
        let binds = |constraint: &&Constraint| match constraint {
            Constraint::Clause(lits) => lits.iter().all(|lit| fixed[lit.vidx()] != Some(lit.is_pos())),
            Constraint::AtMostOne(choices) | Constraint::ExactlyOne(choices) => open(choices) > 1,
            _ => true,
        };
        Some(OpenPart { constraints: self.constraints.iter().filter(binds).collect(), fixed })
    }
}

impl OpenPart<'_> {
    pub fn has(&self, choice: Choice) -> bool {
        self.fixed[choice as usize].is_none()
    }

    pub fn choices(&self) -> impl Iterator<Item = Choice> + Clone {
        (0..self.fixed.len() as Choice).filter(|&choice| self.has(choice))
    }

    /// The open terms of a sum, and what they must add up to.
    pub fn rest_of(&self, sum: &Sum) -> (Vec<Weighted>, u32) {
        let held = sum.terms.iter().filter(|term| self.fixed[term.0 as usize] == Some(true));
        let left = sum.total - held.map(|term| term.1).sum::<u32>();
        (sum.terms.iter().copied().filter(|term| self.has(term.0)).collect(), left)
    }
}
