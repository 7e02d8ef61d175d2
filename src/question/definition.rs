//! A question, and its statements.

use std::sync::Arc;

use itertools::Itertools;

use super::added::Added;
use crate::base::{Control, Result, refuse};
use crate::board::{Group, Motion};
use crate::engine::frontier::Relay;
use crate::engine::{Engine, Method, Note, Run, Settings};
use crate::input::{By, Classes, Spec, Stored};
use crate::problem::{Checker, Choice, FiniteGroup, Problem};
use crate::puzzle::{Number, Obstacle, Puzzle, Request, Solution, Statement};
use crate::verb::Symmetric;

/// On a larger board, a cross-check does not confirm a short reason by the search that it was there to save.
const MOST_CELLS_TO_DOUBT_A_REASON: usize = 100;

/// A puzzle on one board, checked and ready to be counted, solved, listed or exported.
///
/// ```
/// let question = boardsat::Model::new("place", "6x8").with("number", "n-1")?.question()?;
/// assert_eq!((question.sides(), question.number()), ((6, 8), Some(5)));
/// assert_eq!(boardsat::Model::parse(&question.to_toml())?.question()?.describe(), question.describe());
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone)]
pub struct Question {
    pub(super) spec: Spec,
    pub(crate) puzzle: Puzzle,
    /// The group that `--symmetry` generates.
    pub(super) imposed: Group,
    /// The clauses of `--with`.
    pub(super) added: Option<Arc<Added>>,
    pub(super) size: Option<usize>,
    /// The spec's, but with this one board, and with the number of pieces once that is settled.
    pub(super) stored: Stored,
    pub(super) notes: Vec<Note>,
    /// Shared by the boards of a range of lengths.
    pub(super) relay: Option<Arc<Relay>>,
}

impl Question {
    /// What the question was made from.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// In a range of boards, the side that varies.
    pub fn size(&self) -> Option<usize> {
        self.size
    }

    /// The rows and columns of the board's frame.
    pub fn sides(&self) -> (usize, usize) {
        (self.imposed.frame.rows as usize, self.imposed.frame.cols as usize)
    }

    /// The number of pieces or tiles in each solution, if the question fixes that.
    pub fn number(&self) -> Option<i64> {
        self.puzzle.number().fixed().filter(|_| !self.is_tour())
    }

    /// The cells that each tour visits, if the key `length` fixes that.
    ///
    /// ```
    /// let question = boardsat::Model::new("tour", "5").with("length", "max")?.question()?;
    /// let report = question.ask(&Default::default()).count()?;
    /// assert_eq!((question.length(), report.question.length(), report.answer.length()), (None, Some(24), Some(24)));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn length(&self) -> Option<i64> {
        self.puzzle.number().fixed().filter(|_| self.is_tour())
    }

    fn is_tour(&self) -> bool {
        matches!(self.puzzle, Puzzle::Tour(_))
    }

    /// How the input was understood, on this board.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// A model file that asks this question, and names no other file.
    pub fn to_toml(&self) -> String {
        self.stored.toml()
    }

    /// [`Solution::json`], with the `number` or `length` that the question fixes.
    pub fn json(&self, solution: &Solution) -> serde_json::Value {
        let mut json = solution.json();
        for (key, size) in [("number", self.number()), ("length", self.length())] {
            if let Some(size) = size {
                json[key] = size.into();
            }
        }
        json
    }

    /// A run that has the question's notes.
    pub(super) fn start<'a>(&self, settings: &'a Settings) -> Run<'a> {
        let run = Run::new(settings);
        for note in &self.notes {
            run.note(note.clone());
        }
        run
    }

    pub(super) fn by(&self) -> Option<By> {
        self.spec.0.by
    }

    pub(super) fn has_classes(&self) -> bool {
        self.spec.0.classes != Classes::None
    }

    pub(super) fn with_number(&self, number: Number) -> Question {
        let mut question = Question { puzzle: self.puzzle.with_number(number), ..self.clone() };
        question.stored.set(if self.is_tour() { "length" } else { "number" }, number.word());
        question
    }

    pub(super) fn doubts_reasons(&self, settings: &Settings) -> bool {
        settings.cross_check && self.puzzle.board().size() <= MOST_CELLS_TO_DOUBT_A_REASON
    }

    /// A short reason why no solution is unchanged by these motions.
    pub(super) fn obstacle(&self, imposed: &[Motion], run: &Run) -> Option<Obstacle> {
        if run.settings.needs_solver() {
            return None;
        }
        // A tour's reasons list its moves. Without the room for that, there is none for its statement either.
        if self.is_tour() && reserve(self.puzzle.least_bytes() / 8, run.settings).is_err() {
            return None;
        }
        // Refuting a torus is a classic trial of a solver, so an engine that is asked for by name still gets it.
        // So does a shard, which must add up with those that earlier versions have searched.
        let is_free = run.settings.engine == Engine::Auto && !run.is_shard();
        let polya = || self.puzzle.placement().filter(|_| is_free)?.polya().map(Obstacle::Words);
        let obstacle = self.puzzle.obstacle(imposed).or_else(polya)?;
        run.used(Method::Argument);
        Some(obstacle)
    }

    pub(super) fn check_encodings(&self, settings: &Settings) -> Result<()> {
        let (name, keys) = (self.spec.0.kind.name(), self.spec.0.kind.encoding_keys());
        if let Some((key, _)) = settings.encodings.chosen_pairs().find(|(key, _)| !keys.contains(key)) {
            refuse!("the encoding key {key} does not belong to {name}, which takes {}", keys.join(", "));
        }
        Ok(())
    }

    /// The statement to solve or list, for which `auto` turns to SAT.
    pub(super) fn state(&self, settings: &Settings) -> Result<Statement> {
        self.state_for(matches!(settings.engine, Engine::Auto | Engine::Sat), settings)
    }

    /// The statement to count, for which `auto` sweeps or searches.
    pub(super) fn state_to_count(&self, settings: &Settings) -> Result<Statement> {
        self.state_for(settings.engine == Engine::Sat, settings)
    }

    pub(super) fn state_for(&self, is_for_sat: bool, settings: &Settings) -> Result<Statement> {
        self.state_as(self.request(is_for_sat, settings), settings.engine == Engine::Sat, settings)
    }

    /// `is_for_solver` says that no other engine will read it.
    pub(super) fn state_as(
        &self,
        request: Request,
        is_for_solver: bool,
        settings: &Settings,
    ) -> Result<Statement> {
        self.check_encodings(settings)?;
        self.require_room(settings)?;
        let Some(added) = &self.added else { return self.puzzle.state(request) };
        // A board in several parts has one view, whichever is asked for.
        if request.view.is_some_and(|view| added.view != Some(view))
            && self.puzzle.state(request)?.view != added.view
        {
            refuse!(
                "the clauses of --with name the choices of one view, which only the model's key encoding can change"
            );
        }
        added.state(&self.puzzle, request, is_for_solver)
    }

    /// Stops unless the statement could fit in the memory.
    pub(super) fn require_room(&self, settings: &Settings) -> Result<()> {
        reserve(self.puzzle.least_bytes(), settings)
    }

    pub(super) fn request(&self, is_for_sat: bool, settings: &Settings) -> Request {
        Request {
            is_for_sat,
            is_literal: settings.needs_solver(),
            view: settings.encodings.view,
            faithful: self.imposed.order() > 1 || self.has_classes() || self.by() == Some(By::Symmetry),
            graded: matches!(self.by(), Some(By::Number | By::Length)) && self.puzzle.number() == Number::Any,
        }
    }
}

/// A puzzle is stated in one go, with no look at the memory on the way.
fn reserve(bytes: u64, settings: &Settings) -> Result<()> {
    Control::new(None, settings.max_memory, &settings.cancel).reserve_if_large(bytes)
}

impl Symmetric for Statement {
    type Group = Group;

    fn problem(&self) -> &Problem {
        &self.problem
    }

    fn fault(&self, group: &Group) -> Option<String> {
        if group.order() == 1 {
            return None;
        }
        let restated = self.restated();
        let Statement { problem, meaning, .. } = restated.as_ref().unwrap_or(self);
        let mut checker = Checker::new(problem);
        let images = |motion| problem.choices().map(|choice| meaning.image(&motion, choice)).collect_vec();
        group.generators().into_iter().map(images).find_map(|images| checker.fault(&images))
    }

    fn image(&self, motion: &Motion, choice: Choice) -> Choice {
        self.meaning.image(motion, choice)
    }
}
