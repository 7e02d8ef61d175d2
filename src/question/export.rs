//! Handing a question to other programs.

use std::io::Write;

use itertools::Itertools;

use super::definition::Question;
use crate::base::{Result, limits, refuse, text};
use crate::cnf::Format;
use crate::engine::{Job, Run, Settings};
use crate::problem::{Choice, FiniteGroup, Folded};
use crate::puzzle::{Number, Request, Statement};
use crate::verb::{Aim, Document, Label, Stage};

/// A job, and how to read its solutions.
pub struct Stated<'a> {
    pub job: Job<'a>,
    pub statement: &'a Statement,
    pub folded: &'a Folded<'a>,
}

impl Question {
    pub(super) fn write(
        &self,
        format: Format,
        formula: Option<&mut dyn Write>,
        map: Option<&mut dyn Write>,
        run: &Run,
    ) -> Result<()> {
        // A question that is still unsettled is for a MaxSAT solver, and its grades are the soft clauses.
        let aim = if self.puzzle.number() == Number::Min { Aim::Lowest } else { Aim::Highest };
        let stated = if self.is_extreme() { self.with_number(Number::Any) } else { self.clone() };
        let request =
            Request { graded: self.is_extreme(), is_literal: true, ..stated.request(true, run.settings) };
        let statement = stated.state_as(request, true, run.settings)?;
        let stage = stated.exported_stage(&statement, run.settings)?;
        let term = stage.term(&self.imposed.generators());
        let (document, orbits) = (Document::new(term.job(), run)?, &term.folded.members);
        if let Some(out) = map {
            document.write_map(format, |choice| self.label(&orbits[choice as usize], &statement), out)?;
        }
        if let Some(out) = formula {
            document.write(format, stated.about(&statement), aim, out)?;
        }
        Ok(())
    }

    /// Works on what `export` writes. The question must be settled.
    pub(super) fn with_export<T>(&self, run: &Run, work: impl FnOnce(Stated) -> Result<T>) -> Result<T> {
        self.with_export_as(true, run, work)
    }

    /// The same, or if not `is_literal` with the empty clause for a number that counting refutes.
    pub(super) fn with_export_as<T>(
        &self,
        is_literal: bool,
        run: &Run,
        work: impl FnOnce(Stated) -> Result<T>,
    ) -> Result<T> {
        let statement =
            self.state_as(Request { is_literal, ..self.request(true, run.settings) }, true, run.settings)?;
        let stage = self.exported_stage(&statement, run.settings)?;
        let term = stage.term(&self.imposed.generators());
        work(Stated { job: term.job(), statement: &statement, folded: &term.folded })
    }

    pub(super) fn formula_size(&self, run: &Run) -> Result<(u32, u64)> {
        let statement = self.exported_statement(run.settings)?;
        let broken = if run.settings.asks_to_break_symmetry() { Some(self.breaking_group()?) } else { None };
        Document::size_for_sat(Stage::new(&statement, broken).term(&self.imposed.generators()).job(), run)
    }

    /// The statement for a SAT solver, whichever engine settles `--number max`.
    pub(super) fn exported_statement(&self, settings: &Settings) -> Result<Statement> {
        self.state_as(Request { is_literal: true, ..self.request(true, settings) }, true, settings)
    }

    /// With the group whose symmetry the formula breaks.
    fn exported_stage<'a>(
        &self,
        statement: &'a Statement,
        settings: &Settings,
    ) -> Result<Stage<'a, Statement>> {
        if settings.asks_to_break_symmetry() {
            return Ok(Stage::new(statement, Some(self.breaking_group()?)));
        }
        let classes = self.class_group()?;
        limits::SYMMETRY_BREAKING.check((classes.order() - 1) * statement.problem.len())?;
        if !self.imposed.is_normal_in(&classes) {
            refuse!(
                "the group of classes moves --symmetry to another axis or centre, so one formula cannot hold one solution \
                 from each class; use --up-to with symmetries that keep it, or `count`"
            );
        }
        Ok(Stage::new(statement, Some(classes)))
    }

    /// The comments from which `decode` asks the question again.
    pub(super) fn about(&self, statement: &Statement) -> Vec<String> {
        let mut comments = vec![format!("model {}", self.stored.json())];
        comments.extend(statement.view.map(|view| format!("view {view}")));
        comments.extend(self.spec.title().map(|title| format!("title {}", text::one_line(title))));
        comments.push(format!("about {}", text::one_line(&self.describe())));
        comments
    }

    /// Under `--symmetry`, one variable makes a whole orbit of choices.
    fn label(&self, orbit: &[Choice], statement: &Statement) -> Label {
        let labels = orbit.iter().map(|&choice| statement.meaning.label(choice)).collect_vec();
        let cells = labels.iter().flat_map(|label| &label.cells).map(|&cell| self.imposed.frame.name(cell));
        Label {
            kind: labels[0].kind,
            cells: cells.collect(),
            name: labels.iter().map(|label| &label.name).join("; "),
        }
    }
}
