//! The terms of a question's count, and their weights.

use itertools::Itertools;

use super::definition::Question;
use super::lattice::{self, Typing};
use super::types::TYPES;
use crate::base::{Result, limits};
use crate::board::{Group, Motion};
use crate::input::{By, Reading};
use crate::problem::FiniteGroup;
use crate::verb::{Summand, Weight, terms};

impl Question {
    pub(super) fn typing(&self) -> Typing {
        Typing { turns: self.turns(), by_every_member: self.reading() == Reading::Second }
    }

    /// With `--by symmetry`, each has a weight for every type.
    pub(super) fn summands(&self, classes: &Group) -> Result<Vec<Summand<Motion>>> {
        limits::GROUP.check(classes.order())?;
        let imposed = std::slice::from_ref(&self.imposed);
        match self.by() {
            Some(By::Symmetry) if self.imposed.order() == 1 => self.by_type(classes),
            Some(By::Symmetry) => lattice::invert(classes, imposed, &self.typing()),
            _ if self.imposed.is_normal_in(classes) => Ok(self.by_burnside(classes)),
            _ => lattice::invert(classes, imposed, &Typing::default()),
        }
    }

    /// For a group of classes that normalises the imposed one, and so acts on the solutions that that leaves.
    pub(super) fn by_burnside(&self, classes: &Group) -> Vec<Summand<Motion>> {
        let imposed = self.imposed.generators();
        // The fewest generators are wanted: a cycle can be folded only by a single one.
        terms::burnside(classes, |motion| {
            Group::generated(classes.frame, &[&imposed[..], &[motion]].concat()).generators()
        })
    }

    /// Whatever has a symmetry has one of order two. The type "none" is the total less all of those.
    fn by_type(&self, classes: &Group) -> Result<Vec<Summand<Motion>>> {
        let typing = self.typing();
        let cyclic = typing.turns.iter().map(|&(_, motion)| Group::generated(classes.frame, &[motion]));
        let mut summands =
            lattice::invert(classes, &cyclic.filter(|group| group.order() == 2).collect_vec(), &typing)?;
        for summand in &mut summands {
            summand.weights[0] = -summand.weights.iter().sum::<Weight>();
        }
        for mut summand in self.by_burnside(classes) {
            summand.weights.resize(TYPES.len(), Weight::ZERO);
            summands.push(summand);
        }
        Ok(summands)
    }
}
