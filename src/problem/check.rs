//! What each constraint means, in the plainest code.

use super::{Choice, Constraint, Problem};
use crate::error::{Result, refuse};

impl Problem {
    pub(crate) fn is_solved_by(&self, values: &[bool]) -> bool {
        self.constraints.iter().all(|constraint| constraint.holds(values))
    }

    /// Refuses a caller's constraint on a choice that was never created.
    pub(crate) fn validate(&self) -> Result<()> {
        let mut mentioned = self.constraints.iter().flat_map(Constraint::choices);
        match mentioned.find(|choice| !self.choices().contains(choice)) {
            Some(choice) => refuse!("a constraint names choice {choice}, but there are only {}", self.len()),
            None => Ok(()),
        }
    }
}

impl Constraint {
    pub fn holds(&self, values: &[bool]) -> bool {
        let is_made = |choice: Choice| values[choice as usize];
        let number = |choices: &[Choice]| choices.iter().filter(|&&choice| is_made(choice)).count();
        match self {
            Constraint::Clause(lits) => lits.iter().any(|lit| values[lit.vidx()] == lit.is_pos()),
            Constraint::AtMostOne(choices) => number(choices) <= 1,
            Constraint::ExactlyOne(choices) => number(choices) == 1,
            Constraint::Odd(choices) => number(choices) % 2 == 1,
            Constraint::Even(choices) => number(choices) % 2 == 0,
            Constraint::Sum(sum) => {
                let chosen = sum.terms.iter().filter(|&&(choice, _)| is_made(choice));
                chosen.map(|&(_, weight)| weight).sum::<u32>() == sum.total
            }
            Constraint::Connected(region) => region.parts(is_made).len() == 1,
            Constraint::Spanning(graph) => graph.parts(|on| values[on.vidx()] == on.is_pos()).1 == 1,
            Constraint::Cycle(cycle) => {
                let mut degrees = cycle.degrees(values).into_iter().zip(&cycle.required);
                degrees.all(|(degree, &required)| degree == 2 || (degree == 0 && !required))
                    && cycle.loops(values).len() == 1
            }
        }
    }
}
