//! Stored words say that they have the second [`Reading`] only where the first would be another question. So work
//! on every other question is the same work, whichever release stored it.

use super::definition::Question;
use crate::base::Result;
use crate::input::keys::Kind;
use crate::input::{Classes, Model, Reading, Spec};
use crate::problem::FiniteGroup;
use crate::verb::By;

impl Question {
    /// Puts the reading among the stored words, if they need it.
    pub(super) fn record_reading(&mut self) {
        if self.is_reread() {
            self.stored.set_reading(Reading::Second);
        }
    }

    fn is_reread(&self) -> bool {
        self.reading() == Reading::Second
            && (self.has_other_grids()
                || self.has_other_rules()
                || self.has_other_classes()
                || self.added.as_ref().is_some_and(|added| added.owns_a_derived_number))
    }

    fn has_other_grids(&self) -> bool {
        let spec = &self.spec.0;
        let part =
            |text: &str, reading| self.spec.read_part(text, &self.puzzle, reading).ok().map(|(part, _)| part);
        let quotas = |reading| spec.puzzle.quotas(self.puzzle.board(), reading).ok();
        spec.part.as_ref().is_some_and(|text| part(text, Reading::First) != part(text, Reading::Second))
            || quotas(Reading::First) != quotas(Reading::Second)
    }

    fn has_other_rules(&self) -> bool {
        let side = self.puzzle.board().frame.shorter_side().into();
        let has_default_number = self.spec.0.kind == Kind::Place && self.spec.0.puzzle.quantity().is_none();
        self.puzzle.fixes_positions() || (has_default_number && self.puzzle.number().fixed() != Some(side))
    }

    fn has_other_classes(&self) -> bool {
        let is_typed = self.spec.0.by == Some(By::Symmetry);
        let is_distinct = self.spec.0.classes == Classes::Distinct;
        let has_shifts = || self.class_group().is_ok_and(|classes| classes.has_shifts());
        if is_typed && self.imposed.order() > 1 && has_shifts() {
            return true;
        }
        if !(is_typed || is_distinct) || self.puzzle.board().fills_frame() {
            return false;
        }
        let [first, second] = [Reading::First, Reading::Second];
        (is_typed && self.turns_in(first) != self.turns_in(second))
            || (is_distinct && self.own_group_in(first).order() != self.own_group_in(second).order())
    }

    /// The question that an export or a certificate has stored.
    pub(super) fn of_stored(stored: &Model) -> Result<Question> {
        let earlier = stored.question()?;
        let mut plain = stored.clone();
        plain.take(Reading::KEY);
        // Words that have not changed their meaning need not say which they have.
        Ok(match plain.question() {
            Ok(question) if question.stored.json() == earlier.stored.json() => question,
            _ => earlier,
        })
    }
}

impl Spec {
    /// The words by which a journal is known to be of this count.
    pub(super) fn identity(&self) -> &str {
        self.0.identity.get_or_init(|| {
            let mut stored = self.0.stored.clone();
            // The boards of a long range take a while to build, and without these keys none is reread.
            let may_differ =
                ["complete", "quota", "with", "by", "distinct"].iter().any(|key| stored.has(key));
            // A count ends at the first board that is refused.
            if may_differ && self.questions().map_while(Result::ok).any(|question| question.is_reread()) {
                stored.set_reading(Reading::Second);
            }
            stored.json()
        })
    }
}
