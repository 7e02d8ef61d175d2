//! From a spec to a question on each of its boards.

use std::sync::Arc;

use itertools::Itertools;

use super::added::Added;
use super::definition::Question;
use super::groups;
use crate::base::{Error, Result, refuse};

use crate::cnf::{CnfFile, Encodings};
use crate::engine::{Note, Series, Settings};
use crate::input::figure::{self, Expect};
use crate::input::notation::quota::source_name;
use crate::input::{Classes, Model, Reading, Spec};
use crate::problem::{FiniteGroup, Number};
use crate::puzzle::{Puzzle, Request, Solution};
use crate::verb::{By, Purpose, Symmetric};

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
            refuse!("only count, recurrence, check and compare take a range of boards; give one size");
        }
        self.build(0, None)
    }

    /// The question on each board of a range, or on the one board. Each is built when it is reached.
    pub fn questions(&self) -> impl Iterator<Item = Result<Question>> + use<> {
        let spec = self.clone();
        let sides = self.0.boards.each.iter().map(|board| board.frame.sides());
        let is_of_lengths =
            (0..3).filter(|&axis| !sides.clone().map(|sides| sides[axis]).all_equal()).count() == 1;
        let series = is_of_lengths.then(Arc::<Series>::default);
        (0..self.0.boards.each.len()).map(move |index| {
            let word = || spec.0.boards.each[index].word();
            spec.build(index, series.clone())
                .map_err(|error| if spec.is_range() { error.within(format!("on {}", word())) } else { error })
        })
    }

    fn build(&self, index: usize, series: Option<Arc<Series>>) -> Result<Question> {
        let spec = &*self.0;
        let mut notes = self.notes().to_vec();
        let outline = &spec.boards.each[index];
        let mut stored = spec.stored.clone();
        let mut puzzle = spec.puzzle.on(spec.boards.board(outline)?, &mut notes)?;
        if let Some(part) = &spec.part {
            let within = |error: Error| error.within(source_name("complete", part));
            let (part, remarks) = self.read_part(part, &puzzle, spec.reading).map_err(within)?;
            puzzle = puzzle.extending(&part, spec.reading == Reading::Second).map_err(within)?;
            notes.extend(remarks.into_iter().chain(puzzle.flaw_in_part()).map(Note::Reading));
        }
        if spec.by == Some(By::Length) {
            puzzle.walks("--by length")?;
        }
        if self.is_range() {
            stored.set("board", outline.word());
        }
        let imposed = groups::impose(&mut puzzle, &spec.imposed)?;
        let mut question = Question {
            spec: self.clone(),
            puzzle,
            imposed,
            added: None,
            size: outline.size,
            stored,
            notes,
            series,
            origin: None,
        };
        if !spec.clauses.is_empty() {
            question.add_clauses(&spec.clauses)?;
        }
        // A symmetry that the puzzle lacks is refused now, and not in the middle of the work.
        if matches!(spec.classes, Classes::UpTo { .. }) {
            question.class_group()?;
        }
        question.record_reading();
        Ok(question)
    }
}

impl Spec {
    /// A partial solution of the puzzle, and notes.
    pub(super) fn read_part(
        &self,
        text: &str,
        puzzle: &Puzzle,
        reading: Reading,
    ) -> Result<(Solution, Vec<String>)> {
        let expect = if self.0.kind.has_seams() { Expect::Names } else { Expect::Part };
        figure::part(text, &puzzle.blank(), expect, reading.is_lenient())
    }
}

impl Question {
    fn add_clauses(&mut self, files: &[CnfFile]) -> Result<()> {
        let mut settings = Settings::default();
        if let Some(view) = self.spec.0.methods.view() {
            settings.encodings.choose(Encodings::VIEW, view)?;
        }
        let shows_graphs =
            self.request(Purpose::Count, &self.spec.complete(&Settings::default())?).shows_graphs;
        let request = Request { is_for_sat: true, shows_graphs, ..self.request(Purpose::Count, &settings) };
        let is_folded = self.imposed.order() > 1 || self.has_classes();
        if request.faithful && !is_folded && self.puzzle.has_faithful_choices() {
            refuse!(
                "--with cannot go with --by symmetry on a directed tour or two sides, whose choices are then not those of any export"
            );
        }
        let names_derived = request.view.is_some() || self.reading() == Reading::First;
        let added = Arc::new(Added::new(files, names_derived, self, &self.puzzle, request, &self.imposed)?);
        self.added = Some(added.clone());
        if self.has_classes() {
            let number = self.puzzle.number();
            let any = self.with_puzzle(self.puzzle.with_number(if number.is_extreme() {
                Number::Any
            } else {
                number
            }));
            if any.statement(Purpose::Find, &settings)?.fault(&self.class_group()?).is_some() {
                refuse!(
                    "the clauses of --with are not shown to have the symmetries of --up-to: {}",
                    added.asymmetry()
                );
            }
        }
        Ok(())
    }
}
