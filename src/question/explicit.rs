//! Regular placements, whose statement has one choice for each solution. Their classes are read off
//! directly, since no search is needed and the groups are far too large for Burnside's terms.

use itertools::Itertools;

use super::definition::Question;
use super::types::type_of;
use crate::error::Result;
use crate::group::FiniteGroup;
use crate::problem::{Choice, Constraint};
use crate::puzzle::{Puzzle, Solution, Statement};
use crate::run::{Engine, Method, Run, Settings, Threshold};
use crate::spec::By;
use crate::union_find::UnionFind;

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
                    && run.settings.engine == Engine::Auto =>
            {
                placement.switches.regular = true
            }
            _ => return None,
        }
        Some(regular)
    }

    /// One solution from each class, and the class's type of symmetry.
    pub(super) fn explicit_classes(&self, statement: &Statement, run: &Run) -> Result<Vec<(Choice, usize)>> {
        run.used(Method::Steps);
        run.control.check()?;
        let (problem, meaning) = (&statement.problem, &statement.meaning);
        let mut is_allowed = vec![true; problem.len()];
        let forbidden =
            problem.constraints.iter().filter(|constraint| matches!(constraint, Constraint::Clause(_)));
        for choice in forbidden.flat_map(Constraint::choices) {
            is_allowed[choice as usize] = false;
        }
        let mut classes = UnionFind::new(problem.len());
        for motion in self.class_group()?.generators() {
            for choice in problem.choices() {
                classes.join(choice, meaning.image(&motion, choice));
            }
        }
        let imposed = self.imposed.generators();
        let turns = if self.by() == Some(By::Symmetry) { self.turns() } else { Vec::new() };
        let is_wanted = |&choice: &Choice| {
            is_allowed[choice as usize] && imposed.iter().all(|m| meaning.image(m, choice) == choice)
        };
        let mut best: Vec<Option<(Choice, usize)>> = vec![None; problem.len()];
        for choice in problem.choices().filter(is_wanted) {
            let kind = type_of(|turn| {
                turns.iter().any(|(name, motion)| *name == turn && meaning.image(motion, choice) == choice)
            });
            let (_, last) = best[classes.least(choice) as usize].get_or_insert((choice, kind));
            *last = kind.max(*last);
        }
        Ok(best.into_iter().flatten().sorted_unstable().collect())
    }
}
