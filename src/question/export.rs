//! Handing a question to other programs.

use std::io::Write;

use itertools::Itertools;

use super::Question;
use super::term::Term;
use crate::encode::{Cnf, Encoder, Formula, break_symmetry, lex};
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
    /// Writes a complete formula, the same bytes each time. With classes, it has one solution from each,
    /// or at least one if [`Settings::break_symmetry`] asks for that.
    pub fn export(&self, format: Format, settings: &Settings, out: &mut dyn Write) -> Result<()> {
        let settings = self.settings_to_export(settings)?;
        let run = Run::new(&settings);
        self.as_exported(format, &run)?.write(format, &run, out)
    }

    /// A model's encodings say how to write the formula, not how to settle `--number max`.
    pub(super) fn settings_to_export(&self, settings: &Settings) -> Result<Settings> {
        Ok(Settings { engine: settings.engine, ..self.model.complete(settings)? })
    }

    /// The question with `--number max` settled, or left to a MaxSAT solver.
    pub(super) fn as_exported(&self, format: Format, run: &Run) -> Result<Question> {
        match format {
            Format::Wcnf if !self.is_maximum() => {
                refuse!("wcnf is for optimising, so it needs place with --number max")
            }
            Format::Wcnf => Ok(self.with_number(Number::Any)),
            _ => self.settled(run),
        }
    }

    fn write(&self, format: Format, run: &Run, out: &mut dyn Write) -> Result<()> {
        let statement = self.exported_statement(run.settings)?;
        let term = self.exported_term(&statement, run.settings)?;
        let (problem, choices) = (&term.folded.problem, term.folded.problem.len());
        let encoder = Encoder::new(problem, &run.settings.encodings, true);
        let comments = self.comments(&statement, &encoder, format, run.settings);
        let source = |formula: &mut Formula| encode(&term, &encoder, run.settings, formula);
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
                let symmetry = |formula: &mut Formula| encode_symmetry(&term, run.settings, formula);
                opb::write(&encoder, &comments, &symmetry, &run.control, out)
            }
            Format::Dlx if run.settings.asks_to_break_symmetry() => {
                refuse!("DLX cannot express the clauses of --break-symmetry; use dimacs or opb")
            }
            Format::Dlx if term.order() > 1 => {
                refuse!("DLX cannot express the symmetry breaking of classes; use dimacs or opb")
            }
            Format::Dlx => dlx::write(problem, &comments, out),
        }
    }

    pub(super) fn exported_cnf<'a>(&self, statement: &'a Statement, run: &Run) -> Result<(Term<'a>, Cnf)> {
        let term = self.exported_term(statement, run.settings)?;
        let encoder = Encoder::new(&term.folded.problem, &run.settings.encodings, true);
        let source = |formula: &mut Formula| encode(&term, &encoder, run.settings, formula);
        let cnf = Cnf::collect(term.folded.problem.len() as u32, source)?;
        Ok((term, cnf))
    }

    /// The formula's variables and clauses, as the `sat` engine would start with them.
    pub(crate) fn formula_size(&self, run: &Run) -> Result<(u32, u64)> {
        let statement = self.exported_statement(run.settings)?;
        let broken = if run.settings.asks_to_break_symmetry() { Some(self.breaking_group()?) } else { None };
        let term = Term::new(&statement, &self.imposed, broken.as_ref());
        let encoder =
            Encoder::new(&term.folded.problem, &run.settings.encodings, run.settings.counter.is_some());
        let source = |formula: &mut Formula| {
            encoder.encode(formula)?;
            encode_symmetry(&term, run.settings, formula)
        };
        dimacs::stream(term.folded.problem.len(), &source, &run.control, |_| Ok(()))
    }

    /// The statement for a SAT solver, whichever engine settles `--number max`.
    pub(super) fn exported_statement(&self, settings: &Settings) -> Result<Statement> {
        self.state_for(true, settings)
    }

    /// The folded problem, acted on by the group whose symmetry the formula breaks.
    pub(super) fn exported_term<'a>(
        &self,
        statement: &'a Statement,
        settings: &Settings,
    ) -> Result<Term<'a>> {
        if settings.asks_to_break_symmetry() {
            return Ok(Term::new(statement, &self.imposed, Some(&self.breaking_group()?)));
        }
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
    fn comments(
        &self,
        statement: &Statement,
        encoder: &Encoder,
        format: Format,
        settings: &Settings,
    ) -> Vec<String> {
        let mut comments = vec![format!("format {VERSION}"), format!("model {}", self.model.problem_json())];
        comments.extend(statement.view.map(|view| format!("view {}", view.name())));
        comments.extend(self.model.text("title").map(|title| format!("title {}", text::one_line(title))));
        comments.push(format!("about {}", text::one_line(&self.describe())));
        let is_clausal = !matches!(format, Format::Dlx | Format::Opb);
        if is_clausal {
            let encodings = encoder.used().into_iter();
            comments
                .extend(encodings.map(|encoding| format!("encoding {}={}", encoding.key(), encoding.name())));
        }
        if settings.asks_to_break_symmetry() {
            comments.push(
                "break-symmetry leaves at least one solution of each class, so the count is not kept".into(),
            );
            comments.push("keeps-count no".into());
        } else if is_clausal {
            comments.push(format!("keeps-count {}", if encoder.keeps_count() { "yes" } else { "no" }));
        }
        comments.push(format!("choices {}", encoder.problem.len()));
        comments
    }
}

pub(super) fn encode(
    term: &Term,
    encoder: &Encoder,
    settings: &Settings,
    formula: &mut Formula,
) -> Result<()> {
    encoder.require_complete()?;
    encoder.encode(formula)?;
    encode_symmetry(term, settings, formula)
}

pub(super) fn encode_symmetry(term: &Term, settings: &Settings, formula: &mut Formula) -> Result<()> {
    if settings.asks_to_break_symmetry() {
        break_symmetry(&term.folded.problem, term, formula)
    } else {
        lex::keep_leaders(&term.folded.problem, term, formula)
    }
}
