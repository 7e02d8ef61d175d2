//! Regular placements, whose statement has one choice for each solution. Their classes are read off
//! directly, since no search is needed and the groups are far too large for Burnside's terms.

use itertools::Itertools;

use super::definition::Question;
use super::lattice::Typing;
use super::types::type_of;
use crate::base::{Result, Threshold, UnionFind};
use crate::engine::{Engine, Method, Run, Settings};
use crate::input::By;
use crate::problem::{Choice, Constraint, FiniteGroup};
use crate::puzzle::place::{Placement, Switches};
use crate::puzzle::{Puzzle, Solution, Statement};

/// Up to here a search soon finds a placement, and one that need not be regular.
const LONGEST_SIDE_FOR_SEARCH: Threshold<i32> = Threshold { usual: 24, eager: 0 };

impl Question {
    /// An engine that is asked for by name gets the statement like any other.
    pub(super) fn is_explicit(&self, settings: &Settings) -> bool {
        self.puzzle.placement().is_some_and(|placement| placement.switches.regular)
            && self.added.is_none()
            && settings.engine == Engine::Auto
            && !settings.cross_check
    }

    /// A regular solution of an ordinary question, where search would find none.
    pub(super) fn regular_solution(&self, run: &Run) -> Result<Option<Solution>> {
        let Some(regular) = self.only_regular(run) else { return Ok(None) };
        Ok(regular.find(run)?.ok().map(|solution| Solution { lattice: None, ..solution }))
    }

    /// For an ordinary question about n pieces on a large torus, the same about its regular solutions.
    pub(super) fn only_regular(&self, run: &Run) -> Option<Question> {
        let frame = self.puzzle.board().frame;
        let is_hard = frame.is_square_torus()
            && self.added.is_none()
            && frame.rows > LONGEST_SIDE_FOR_SEARCH.get()
            && self.number() == Some(frame.rows.into());
        let mut regular = self.clone();
        match &mut regular.puzzle {
            Puzzle::Placement(placement)
                if is_hard
                    && placement.is_plain()
                    && !placement.switches.regular
                    && !placement.switches.irregular
                    && run.settings.engine == Engine::Auto =>
            {
                placement.switches.regular = true
            }
            _ => return None,
        }
        Some(regular)
    }

    /// Irregular placements are far quicker to have as all of them, less the regular ones: the clauses that forbid
    /// those would keep every engine from its best methods. No class has members of both kinds.
    pub(super) fn as_difference(&self) -> Option<[Question; 2]> {
        let placement =
            self.puzzle.placement().filter(|own| own.switches.irregular && self.added.is_none())?;
        Some([false, true].map(|regular| {
            let switches = Switches { regular, irregular: false, ..placement.switches };
            Question {
                puzzle: Puzzle::Placement(Placement { switches, ..placement.clone() }),
                ..self.clone()
            }
        }))
    }

    /// Those that have the imposed symmetry.
    pub(super) fn explicit_solutions(&self, statement: &Statement, run: &Run) -> Result<Vec<Choice>> {
        run.used(Method::Steps);
        run.control.check()?;
        let Statement { problem, meaning, .. } = statement;
        let (imposed, mut is_allowed) = (self.imposed.generators(), vec![true; problem.len()]);
        let forbidden =
            problem.constraints.iter().filter(|constraint| matches!(constraint, Constraint::Clause(_)));
        for choice in forbidden.flat_map(Constraint::choices) {
            is_allowed[choice as usize] = false;
        }
        let is_symmetric = |choice| imposed.iter().all(|motion| meaning.image(motion, choice) == choice);
        Ok(problem.choices().filter(|&choice| is_allowed[choice as usize] && is_symmetric(choice)).collect())
    }

    /// One solution from each class, and the class's type of symmetry.
    pub(super) fn explicit_classes(&self, statement: &Statement, run: &Run) -> Result<Vec<(Choice, usize)>> {
        let (problem, meaning) = (&statement.problem, &statement.meaning);
        let mut classes = UnionFind::new(problem.len());
        for motion in self.class_group()?.generators() {
            for choice in problem.choices() {
                classes.join(choice, meaning.image(&motion, choice));
            }
        }
        let typing = if self.by() == Some(By::Symmetry) { self.typing() } else { Typing::default() };
        let kind = |choice| {
            type_of(|turn| {
                typing
                    .turns
                    .iter()
                    .any(|(name, motion)| *name == turn && meaning.image(motion, choice) == choice)
            })
        };
        let solutions = self.explicit_solutions(statement, run)?;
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
