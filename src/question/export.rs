//! Handing a question to other programs.

use std::io::Write;

use itertools::Itertools;

use super::Question;
use super::term::Term;
use crate::encode::{Cnf, Encoder, Formula, lex};
use crate::engine;
use crate::error::{Result, refuse};
use crate::export::{Format, dimacs, dlx, opb};
use crate::problem::{Action, made};
use crate::puzzle::Statement;
use crate::puzzle::place::Number;
use crate::run::{Run, Settings};
use crate::{limits, text};

/// The version of what the comments say and of how the variables are numbered.
pub const VERSION: u32 = 1;

impl Question {
    /// Writes a complete formula, the same bytes each time. With classes, it has one solution from each.
    pub fn export(&self, format: Format, settings: &Settings, out: &mut dyn Write) -> Result<()> {
        let run = Run::new(settings);
        let is_max = self.puzzle.placement().is_some_and(|placement| placement.number == Number::Max);
        match format {
            Format::Wcnf if !is_max => refuse!("wcnf is for optimising, so it needs place with --number max"),
            Format::Wcnf => self.with_number(Number::Any).write(format, &run, out),
            _ => self.settled(&run)?.write(format, &run, out),
        }
    }

    fn write(&self, format: Format, run: &Run, out: &mut dyn Write) -> Result<()> {
        let statement = self.state(run.settings)?;
        let term = self.exported_term(&statement)?;
        let (problem, choices) = (&term.folded.problem, term.folded.problem.len());
        let encoder = Encoder::new(problem, &run.settings.encodings, true);
        let comments = self.comments(&statement, &encoder, format);
        let source = |formula: &mut Formula| encode(&term, &encoder, formula);
        match format {
            Format::Dimacs => dimacs::write(choices, &comments, &source, &run.control, out),
            Format::Icnf => {
                dimacs::stream(choices, &source, &run.control, |_| Ok(()))?;
                let mut cubes =
                    engine::covering_cubes(problem, run)?.into_iter().map(|cube| cube.lits).collect_vec();
                // With no cube at all, a solver would not even try the formula.
                cubes.extend(cubes.is_empty().then(Vec::new));
                dimacs::write_icnf(
                    choices,
                    &comments,
                    &source,
                    cubes.iter().map(Vec::as_slice),
                    &run.control,
                    out,
                )
            }
            Format::Wcnf => {
                let pieces = (0..)
                    .zip(term.folded.members.iter())
                    .map(|(choice, cells)| (made(choice), cells.len() as u32));
                dimacs::write_wcnf(choices, &comments, &source, pieces, &run.control, out)
            }
            Format::Opb => {
                encoder.require_complete()?;
                opb::write(
                    &encoder,
                    &comments,
                    &|formula| lex::keep_leaders(problem, &term, formula),
                    &run.control,
                    out,
                )
            }
            Format::Dlx if term.order() > 1 => {
                refuse!("DLX cannot express the symmetry breaking of classes; use dimacs or opb")
            }
            Format::Dlx => dlx::write(problem, &comments, out),
        }
    }

    pub(super) fn exported_cnf<'a>(&self, statement: &'a Statement, run: &Run) -> Result<(Term<'a>, Cnf)> {
        let term = self.exported_term(statement)?;
        let encoder = Encoder::new(&term.folded.problem, &run.settings.encodings, true);
        let cnf = Cnf::collect(term.folded.problem.len() as u32, |formula| encode(&term, &encoder, formula))?;
        Ok((term, cnf))
    }

    /// The formula's variables and clauses, as the `sat` engine would start with them.
    pub(crate) fn formula_size(&self, run: &Run) -> Result<(u32, u64)> {
        let statement = self.state(run.settings)?;
        let problem = Term::new(&statement, &self.imposed, None).folded.problem;
        let encoder = Encoder::new(&problem, &run.settings.encodings, run.settings.counter.is_some());
        dimacs::stream(problem.len(), &|formula| encoder.encode(formula), &run.control, |_| Ok(()))
    }

    /// The folded problem, acted on by the group of classes.
    fn exported_term<'a>(&self, statement: &'a Statement) -> Result<Term<'a>> {
        let classes = self.class_group()?;
        limits::SYMMETRY_BREAKING.check((classes.order() - 1) * statement.problem.len())?;
        if !classes.generators().iter().all(|motion| self.imposed.is_normalised_by(motion)) {
            refuse!(
                "the group of classes moves --symmetry to another axis or centre, so one formula cannot hold one solution \
                 from each class; use --up-to with symmetries that keep it, or `count`"
            );
        }
        Ok(Term::new(statement, &self.imposed, Some(&classes)))
    }

    /// None of these may begin a line by itself: each follows a fixed word, and is kept to one line.
    fn comments(&self, statement: &Statement, encoder: &Encoder, format: Format) -> Vec<String> {
        let mut comments = vec![format!("format {VERSION}"), format!("model {}", self.model.problem_json())];
        comments.extend(statement.view.map(|view| format!("view {}", view.name())));
        comments.extend(self.model.text("title").map(|title| format!("title {}", text::one_line(title))));
        comments.push(format!("about {}", text::one_line(&self.describe())));
        if !matches!(format, Format::Dlx | Format::Opb) {
            comments.extend(
                encoder
                    .used()
                    .iter()
                    .map(|encoding| format!("encoding {}={}", encoding.key(), encoding.name())),
            );
            comments.push(format!("keeps-count {}", if encoder.keeps_count() { "yes" } else { "no" }));
        }
        comments.push(format!("choices {}", encoder.problem.len()));
        comments
    }
}

fn encode(term: &Term, encoder: &Encoder, formula: &mut Formula) -> Result<()> {
    encoder.require_complete()?;
    encoder.encode(formula)?;
    lex::keep_leaders(encoder.problem, term, formula)
}
