//! From a spec to a question on each of its boards.

use std::sync::Arc;

use itertools::Itertools;

use super::definition::Question;
use super::groups;
use crate::board::Frame;
use crate::engine::frontier::Relay;
use crate::error::{Result, refuse};
use crate::model::Model;
use crate::puzzle::{Puzzle, typed};
use crate::run::Note;
use crate::spec::{By, Classes, Spec};

impl Model {
    /// The question on the model's one board.
    pub fn question(&self) -> Result<Question> {
        self.spec()?.question()
    }

    /// The question on each board of a range, or on the one board. Each is built when it is reached.
    pub fn questions(&self) -> Result<impl Iterator<Item = Result<Question>> + use<>> {
        Ok(self.spec()?.questions())
    }
}

impl Spec {
    /// The question on the one board.
    pub fn question(&self) -> Result<Question> {
        if self.is_range() {
            refuse!("only count and compare take a range of boards; give one size");
        }
        self.build(0, None)
    }

    /// The question on each board of a range, or on the one board. Each is built when it is reached.
    pub fn questions(&self) -> impl Iterator<Item = Result<Question>> + use<> {
        let (spec, frames) = (self.clone(), self.0.boards.each.iter().map(|board| board.frame));
        let is_of_lengths =
            frames.clone().map(|frame| frame.rows).all_equal() != frames.map(|frame| frame.cols).all_equal();
        let relay = is_of_lengths.then(Arc::<Relay>::default);
        (0..self.0.boards.each.len()).map(move |index| {
            let Frame { rows, cols, .. } = spec.0.boards.each[index].frame;
            spec.build(index, relay.clone()).map_err(|error| {
                if spec.is_range() { error.within(format!("on {rows}x{cols}")) } else { error }
            })
        })
    }

    fn build(&self, index: usize, relay: Option<Arc<Relay>>) -> Result<Question> {
        let (spec, mut notes) = (&*self.0, self.notes().to_vec());
        let (outline, mut stored) = (&spec.boards.each[index], spec.stored.clone());
        let mut puzzle = spec.puzzle.on(spec.boards.board(outline)?, &mut notes)?;
        if let Some(part) = &spec.part {
            let remarks =
                puzzle.extend(part).map_err(|error| error.within(typed::source_name("complete", part)))?;
            notes.extend(remarks.into_iter().map(Note::Reading));
        }
        if let (Some(By::Length), Puzzle::Dissection(rules)) = (spec.by, &puzzle) {
            rules.require_single_path("--by length")?;
        }
        if self.is_range() {
            stored.set("board", format!("{}x{}", outline.frame.rows, outline.frame.cols));
        }
        let imposed = groups::impose(&mut puzzle, &spec.imposed)?;
        let question =
            Question { spec: self.clone(), puzzle, imposed, size: outline.size, stored, notes, relay };
        // A symmetry that the puzzle lacks is refused now, and not in the middle of the work.
        if matches!(spec.classes, Classes::UpTo { .. }) {
            question.class_group()?;
        }
        Ok(question)
    }
}
