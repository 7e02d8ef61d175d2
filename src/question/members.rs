//! The members of a solution's class, of which the first stands for it.

use itertools::Itertools;

use super::definition::Question;
use super::groups;
use crate::base::{Result, limits};
use crate::board::Motion;
use crate::problem::{Choice, FiniteGroup};
use crate::puzzle::Statement;

/// A solution, as the defining choices that it makes, in order.
pub type Made = Vec<Choice>;

/// Only the members that have the imposed symmetry are meant.
pub struct Members<'a> {
    statement: &'a Statement,
    /// Those of the classes, but for the identity.
    motions: Vec<Motion>,
    imposed: Vec<Motion>,
}

impl<'a> Members<'a> {
    pub fn new(question: &Question, statement: &'a Statement) -> Result<Self> {
        let classes = question.class_group()?;
        limits::GROUP.check(classes.order())?;
        groups::require_kept(statement, &classes)?;
        let (motions, imposed) = (classes.elements().skip(1).collect(), question.imposed.generators());
        Ok(Members { statement, motions, imposed })
    }

    pub fn is_first(&self, values: &[bool]) -> bool {
        let made = self.made(values);
        let mut images = self.motions.iter().map(|motion| self.image(motion, &made));
        !images.any(|other| other < made && self.is_symmetric(&other))
    }

    /// In order.
    pub fn of(&self, values: &[bool]) -> Vec<Made> {
        let made = self.made(values);
        let images = self.motions.iter().map(|motion| self.image(motion, &made));
        images
            .filter(|other| self.is_symmetric(other))
            .chain([made.clone()])
            .sorted_unstable()
            .dedup()
            .collect()
    }

    fn made(&self, values: &[bool]) -> Made {
        self.statement.problem.defining().filter(|&choice| values[choice as usize]).collect()
    }

    fn image(&self, motion: &Motion, made: &[Choice]) -> Made {
        made.iter().map(|&choice| self.statement.meaning.image(motion, choice)).sorted_unstable().collect()
    }

    fn is_symmetric(&self, made: &[Choice]) -> bool {
        self.imposed.iter().all(|motion| self.image(motion, made) == made)
    }
}
