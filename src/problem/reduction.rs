//! A problem that is quicker to count than another, and tells its count.

use std::ops::Range;

use num_bigint::BigUint;

use super::choice::Choice;
use super::constraint::Constraint;
use super::definition::{Outputs, Problem};

pub struct Reduced {
    pub problem: Problem,
    /// How many solutions each of its own stands for.
    pub weight: BigUint,
}

impl Outputs {
    fn occur_in(&self, constraint: &Constraint) -> bool {
        constraint.choices().iter().any(|choice| self.choices.contains(choice))
    }

    fn mentions(&self, problem: &Problem) -> usize {
        problem.constraints.iter().filter(|constraint| self.occur_in(constraint)).count()
    }
}

impl Problem {
    /// Says that the constraints so far do nothing with these choices but give each its one value.
    pub(crate) fn mark_outputs(&mut self, choices: Range<Choice>) {
        let outputs = Outputs { choices, definitions: 0 };
        self.outputs = Some(Outputs { definitions: outputs.mentions(self), ..outputs });
    }

    /// `None` unless there is one that gains more than the problem's group of this order, which it may break.
    pub(crate) fn reduced(&self, order: usize) -> Option<Reduced> {
        self.without_outputs().or_else(|| self.pinned(order))
    }

    /// `None` once another constraint reads them.
    fn without_outputs(&self) -> Option<Reduced> {
        let outputs = self.outputs.as_ref()?;
        if outputs.mentions(self) != outputs.definitions || self.hidden.is_some() {
            return None;
        }
        // The outputs may have been what told solutions apart, so now all the choices do.
        let mut problem = Problem { outputs: None, first_derived: None, is_antichain: false, ..self.clone() };
        problem.constraints.retain(|constraint| !outputs.occur_in(constraint));
        for output in outputs.choices.clone() {
            problem.any_of([], [output]);
        }
        Some(Reduced { problem, weight: 1u8.into() })
    }
}
