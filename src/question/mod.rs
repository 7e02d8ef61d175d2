//! A puzzle on one board with its symmetry options, and everything that can be asked of it.

mod build;
mod burnside;
mod count;
pub mod decode;
mod explicit;
mod export;
mod groups;
mod lattice;
mod map;
mod maximum;
mod solve;
mod stored;
pub mod survey;
mod term;

use itertools::Itertools;

pub use count::{Count, Sums};
use groups::Classes;
pub use solve::Outcome;

use crate::board::{Group, Turn};
use crate::engine;
use crate::error::{Result, refuse};
use crate::model::Model;
use crate::puzzle::place::Number;
use crate::puzzle::{Puzzle, Request, Statement};
use crate::run::{Engine, Run, Settings};

/// What a count is split by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum By {
    Number,
    Length,
    Symmetry,
}

impl By {
    pub const NAMES: [(&str, By); 3] =
        [("number", By::Number), ("length", By::Length), ("symmetry", By::Symmetry)];

    pub fn name(self) -> &'static str {
        By::NAMES[self as usize].0
    }
}

/// A puzzle on one board, checked and ready to be counted, solved, listed or exported.
#[derive(Clone)]
pub struct Question {
    pub(crate) model: Model,
    pub(crate) puzzle: Puzzle,
    /// The turns that `--symmetry` names, and the group that they generate.
    imposed_turns: Vec<Turn>,
    pub(crate) imposed: Group,
    classes: Classes,
    pub(crate) by: Option<By>,
    size: Option<usize>,
}

impl Question {
    fn new(
        model: Model,
        mut puzzle: Puzzle,
        imposed_turns: Vec<Turn>,
        classes: Classes,
        by: Option<By>,
    ) -> Result<Self> {
        let imposed = groups::impose(&mut puzzle, &imposed_turns)?;
        let question = Question { model, puzzle, imposed_turns, imposed, classes, by, size: None };
        if matches!(question.classes, Classes::UpTo { .. }) {
            question.class_group()?;
        }
        Ok(question)
    }

    fn in_range_at(self, size: usize) -> Self {
        Question { size: Some(size), ..self }
    }

    /// In a range of boards, the side that varies.
    pub fn size(&self) -> Option<usize> {
        self.size
    }

    /// What is counted, in words, defaults included.
    pub fn describe(&self) -> String {
        let mut text = self.puzzle.describe();
        if !self.imposed_turns.is_empty() {
            text += &format!(
                ", unchanged by {}",
                self.imposed_turns.iter().map(|turn| turn.name()).join(" and ")
            );
        }
        if let (true, Ok(group)) = (self.has_classes(), self.class_group()) {
            text += &format!(", up to {}", self.classes.describe(&group));
        }
        text
    }

    pub(crate) fn has_classes(&self) -> bool {
        self.classes != Classes::None
    }

    /// The number of pieces in each solution of a placement, if that is fixed.
    pub(crate) fn number(&self) -> Option<i64> {
        if let Number::Exactly(number) = self.puzzle.placement()?.number { Some(number) } else { None }
    }

    fn is_regular(&self) -> bool {
        self.puzzle.placement().is_some_and(|placement| placement.regular)
    }

    fn with_number(&self, number: Number) -> Question {
        let mut question = self.clone();
        if let Puzzle::Placement(placement) = &mut question.puzzle {
            placement.number = number;
            question.model.put_text(
                "number",
                &if let Number::Exactly(k) = number { k.to_string() } else { "any".into() },
            );
        }
        question
    }

    /// Whether there is any solution. That is often far quicker to learn than their number.
    pub fn exists(&self, settings: &Settings) -> Result<bool> {
        let settings = self.model.complete(settings)?;
        let run = Run::new(&settings);
        self.settled(&run)?.has_solution(&run)
    }

    pub(crate) fn has_solution(&self, run: &Run) -> Result<bool> {
        if !self.doubts_reasons(run.settings) && self.obstacle(&self.imposed, run).is_some() {
            return Ok(false);
        }
        if self.regular_solution(run)?.is_some() {
            return Ok(true);
        }
        let statement = self.state(run.settings)?;
        if self.is_explicit(run.settings) {
            return Ok(!self.explicit_classes(&statement, run)?.is_empty());
        }
        let term = term::Term::new(&statement, &self.imposed, self.finding_group(run.settings)?.as_ref());
        engine::exists(term.job(), run)
    }

    /// A cross-check should confirm a short reason too, but not by a search that the reason was there to save.
    fn doubts_reasons(&self, settings: &Settings) -> bool {
        settings.cross_check && self.puzzle.board().size() <= 100
    }

    /// A short reason why no solution is unchanged by this group.
    fn obstacle(&self, group: &Group, run: &Run) -> Option<String> {
        let reason = (!run.settings.plain).then(|| self.puzzle.obstacle(&group.generators())).flatten()?;
        run.used("a short argument");
        Some(reason)
    }

    fn check_encodings(&self, settings: &Settings) -> Result<()> {
        let kind = self.model.kind()?;
        if let Some(key) = settings.encodings.chosen_keys().find(|key| !kind.encoding_keys().contains(key)) {
            refuse!(
                "the encoding key {key} does not belong to {}, which takes {}",
                kind.name(),
                kind.encoding_keys().join(", ")
            );
        }
        Ok(())
    }

    /// The statement to solve or list, for which `auto` turns to SAT.
    fn state(&self, settings: &Settings) -> Result<Statement> {
        self.state_for(matches!(settings.engine, Engine::Auto | Engine::Sat), settings)
    }

    /// The statement to count, for which `auto` sweeps or searches.
    fn state_to_count(&self, settings: &Settings) -> Result<Statement> {
        self.state_for(settings.engine == Engine::Sat, settings)
    }

    fn state_for(&self, is_for_sat: bool, settings: &Settings) -> Result<Statement> {
        self.check_encodings(settings)?;
        self.puzzle.state(Request {
            is_for_sat,
            view: settings.encodings.view,
            faithful: self.imposed.order() > 1 || self.has_classes() || self.by == Some(By::Symmetry),
            graded: self.by == Some(By::Length) || (self.by == Some(By::Number) && self.number().is_none()),
        })
    }
}
