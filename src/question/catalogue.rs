//! A puzzle whose statement has one choice for each solution. Its classes are read off as orbits of choices, since its
//! groups may be far too large for Burnside's terms.

use std::sync::Arc;

use itertools::Itertools;

use super::definition::Question;
use super::types::Typing;
use crate::base::{Result, UnionFind};
use crate::board::{Group, Motion};
use crate::engine::Settings;
use crate::problem::{Choice, FiniteGroup};
use crate::puzzle::Statement;
use crate::verb::{self, By, Purpose};

impl Question {
    /// The same count with no symmetry left to ask for: its solutions are one member of each class.
    pub(super) fn catalogue(&self) -> Question {
        Question {
            imposed: Group::generated(self.imposed.frame, &[]),
            origin: Some(Arc::new(self.clone())),
            ..self.clone()
        }
    }

    /// The statement of that. Each member is graded by the key of its line.
    pub(super) fn state_catalogue(&self, purpose: Purpose, settings: &Settings) -> Result<Statement> {
        let mut statement = self.statement(purpose, settings)?;
        let representatives = self.representatives(&statement)?;
        let problem = &mut statement.problem;
        let mut grades = vec![None; problem.len()];
        for (choice, kind) in representatives {
            grades[choice as usize] = Some(verb::line_of(self, kind, problem.grade_at(choice)));
        }
        for choice in grades.iter().positions(Option::is_none) {
            problem.any_of([], [choice as Choice]);
        }
        problem.grades = grades.into_iter().map(Option::unwrap_or_default).collect();
        problem.is_catalogue = true;
        Ok(statement)
    }

    /// From each class, the first solution that has the imposed symmetry, and the class's type of symmetry.
    fn representatives(
        &self,
        Statement { problem, meaning, .. }: &Statement,
    ) -> Result<Vec<(Choice, usize)>> {
        let mut classes = UnionFind::new(problem.len());
        for motion in self.class_group()?.generators() {
            for choice in problem.choices() {
                classes.join(choice, meaning.image(&motion, choice));
            }
        }
        let keeps = |motion: &Motion, choice| meaning.image(motion, choice) == choice;
        let imposed = self.imposed.generators();
        let mut solutions = problem.entries();
        solutions.retain(|&choice| imposed.iter().all(|motion| keeps(motion, choice)));

        let typing = if self.spec.0.by == Some(By::Symmetry) { self.typing() } else { Typing::default() };
        let kind = |choice| {
            typing.type_of(
                typing.turns.iter().filter(|(_, motion)| keeps(motion, choice)).map(|&(turn, _)| turn),
            )
        };
        let members = if typing.by_every_member { problem.choices().collect() } else { solutions.clone() };
        let mut last_kind = vec![0; problem.len()];
        for member in members {
            let last = &mut last_kind[classes.least(member) as usize];
            *last = kind(member).max(*last);
        }
        let of_class = solutions.into_iter().map(|choice| (choice, classes.least(choice)));
        Ok(of_class
            .unique_by(|&(_, class)| class)
            .map(|(choice, class)| (choice, last_kind[class as usize]))
            .collect())
    }
}
