//! A range of numbers, which may have no upper end.

use std::fmt;

use itertools::Itertools;

use crate::problem::{Choice, Problem, Totals};

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub least: u32,
    pub most: Option<u32>,
}

impl Span {
    pub const ANY: Span = Span { least: 0, most: None };

    pub fn exactly(number: u32) -> Span {
        Span { least: number, most: Some(number) }
    }

    pub fn fixed(self) -> Option<u32> {
        self.most.filter(|&most| most == self.least)
    }

    pub fn contains(self, number: usize) -> bool {
        self.least as usize <= number && self.most.is_none_or(|most| number <= most as usize)
    }

    /// The range of a sum of two numbers. `None` if it overflows.
    pub fn plus(self, other: Span) -> Option<Span> {
        let most = match (self.most, other.most) {
            (Some(own), Some(more)) => Some(own.checked_add(more)?),
            _ => None,
        };
        Some(Span { least: self.least.checked_add(other.least)?, most })
    }

    /// Such as "1 to 2" or "at least 3".
    pub fn describe(self) -> String {
        match (self.least, self.most) {
            (0, None) => "any number".into(),
            (least, None) => format!("at least {least}"),
            (least, Some(most)) if least == most => least.to_string(),
            (0, Some(most)) => format!("at most {most}"),
            (least, Some(most)) => format!("{least} to {most}"),
        }
    }

    /// Such as "1 or at least 3".
    pub fn describe_all(set: &Totals) -> String {
        let span = |&[least, most]: &[u32; 2]| Span { least, most: (most < u32::MAX).then_some(most) };
        set.ranges().iter().map(|range| span(range).describe()).join(" or ")
    }

    /// Requires so many of the choices, which must be within `limits::WEIGHT`.
    pub fn require(self, choices: Vec<Choice>, problem: &mut Problem) {
        if !(self.contains(0) && self.contains(choices.len())) {
            let terms = choices.into_iter().map(|choice| (choice, 1));
            problem.sum(self.least..=self.most.unwrap_or(u32::MAX), terms);
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.most {
            None => write!(f, "{}..", self.least),
            Some(most) if most == self.least => write!(f, "{most}"),
            Some(most) => write!(f, "{}..{most}", self.least),
        }
    }
}
