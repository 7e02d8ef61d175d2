//! A question's statement, with its added clauses and the motions that act on it.

use itertools::Itertools;

use super::definition::Question;
use crate::base::{Control, Result, refuse};
use crate::board::{Group, Motion};
use crate::engine::{Engine, Settings};
use crate::problem::{Checker, Choice, FiniteGroup, Number, Problem};
use crate::puzzle::{Request, Statement};
use crate::verb::{By, Purpose, Symmetric};

impl Question {
    pub(super) fn statement(&self, purpose: Purpose, settings: &Settings) -> Result<Statement> {
        self.check_encodings(settings)?;
        reserve(self.puzzle.least_bytes(), settings)?;
        let request = self.request(purpose, settings);
        let Some(added) = &self.added else { return self.puzzle.state(request) };
        // A board in several parts has one view, whichever is asked for.
        if request.view.is_some_and(|view| added.view != Some(view))
            && self.puzzle.state(request)?.view != added.view
        {
            refuse!(
                "the clauses of --with name the choices of one view, which only the model's key encoding can change"
            );
        }
        let is_for_solver = matches!(purpose, Purpose::Formula { .. }) || settings.engine == Engine::Sat;
        added.state(&self.puzzle, request, is_for_solver)
    }

    pub(super) fn request(&self, purpose: Purpose, settings: &Settings) -> Request {
        let by = self.spec.0.by;
        let request = Request {
            is_for_sat: settings.engine == Engine::Sat,
            is_literal: settings.needs_solver(),
            shows_graphs: settings.encodings.connectivity().is_some_and(|chosen| !chosen.is_exportable()),
            view: settings.encodings.view,
            faithful: self.imposed.order() > 1 || self.has_classes() || by == Some(By::Symmetry),
            graded: matches!(by, Some(By::Number | By::Length)) && self.puzzle.number() == Number::Any,
            may_repeat: false,
            by_copies: by == Some(By::Copies),
        };
        match purpose {
            Purpose::Count => request,
            Purpose::Optimum => Request { graded: true, by_copies: false, ..request },
            Purpose::Find | Purpose::One => Request {
                is_for_sat: matches!(settings.engine, Engine::Auto | Engine::Sat),
                may_repeat: purpose == Purpose::One && self.imposed.order() == 1 && self.added.is_none(),
                ..request
            },
            Purpose::Formula { is_literal, is_graded } => {
                Request { is_for_sat: true, is_literal, graded: is_graded, by_copies: false, ..request }
            }
        }
    }

    pub(super) fn check_encodings(&self, settings: &Settings) -> Result<()> {
        let kind = self.spec.0.kind;
        let keys = kind.encoding_keys();
        if let Some((key, _)) = settings.encodings.chosen_pairs().find(|(key, _)| !keys.contains(key)) {
            refuse!(
                "the encoding key {key} does not belong to {}, which takes {}",
                kind.name(),
                keys.join(", ")
            );
        }
        Ok(())
    }
}

/// A puzzle is stated in one go, with no look at the memory on the way.
pub fn reserve(bytes: u64, settings: &Settings) -> Result<()> {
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
