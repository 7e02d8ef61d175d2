//! The members of a solution's class, of which the first stands for it.

use itertools::Itertools;

use super::instance::{Element, Instance};
use super::statement;
use super::terms::Symmetric;
use crate::base::{Result, limits};
use crate::problem::{Choice, FiniteGroup};

/// A solution, as the defining choices that it makes, in order.
pub type Made = Vec<Choice>;

/// Only the members that have the imposed symmetry are meant.
pub struct Members<'a, I: Instance> {
    statement: &'a I::Statement,
    /// Those of the classes, but for the identity.
    elements: Vec<Element<I>>,
    imposed: Vec<Element<I>>,
}

impl<'a, I: Instance> Members<'a, I> {
    pub fn new(instance: &I, statement: &'a I::Statement) -> Result<Self> {
        let classes = instance.classes()?;
        limits::GROUP.check(classes.order())?;
        statement::require_kept(statement, &classes)?;
        Ok(Members { statement, elements: classes.elements().skip(1).collect(), imposed: instance.imposed() })
    }

    pub fn is_first(&self, values: &[bool]) -> bool {
        if self.elements.is_empty() {
            return true;
        }
        let made = self.made(values);
        let mut images = self.elements.iter().map(|element| self.image(element, &made));
        !images.any(|other| other < made && self.is_symmetric(&other))
    }

    /// In order.
    pub fn of(&self, values: &[bool]) -> Vec<Made> {
        let made = self.made(values);
        let images = self.elements.iter().map(|element| self.image(element, &made));
        images
            .filter(|other| self.is_symmetric(other))
            .chain([made.clone()])
            .sorted_unstable()
            .dedup()
            .collect()
    }

    fn made(&self, values: &[bool]) -> Made {
        self.statement.problem().defining().filter(|&choice| values[choice as usize]).collect()
    }

    fn image(&self, element: &Element<I>, made: &[Choice]) -> Made {
        made.iter().map(|&choice| self.statement.image(element, choice)).sorted_unstable().collect()
    }

    fn is_symmetric(&self, made: &[Choice]) -> bool {
        self.imposed.iter().all(|element| self.image(element, made) == made)
    }
}
