//! The map of an export's variables: what each choice says, and what the others are for.

use std::cell::Cell;
use std::io::Write;

use itertools::Itertools;
use serde::Serialize;

use super::Question;
use super::export::{encode, encode_symmetry};
use crate::encode::{Encoder, Formula};
use crate::error::{Error, Result, refuse};
use crate::export::{Format, dimacs, opb};
use crate::problem::Choice;
use crate::puzzle::Meaning;
use crate::run::{Run, Settings};

/// Variables are numbered from 1, as in the formula.
#[derive(Serialize)]
#[serde(untagged)]
enum Entry {
    Choice { var: u32, kind: &'static str, cells: Vec<String>, name: String },
    Run { first: u32, last: u32, kind: &'static str, name: String },
}

impl Question {
    /// Says what the variables of [`export`](Self::export) mean under the same arguments: a line of JSON
    /// for each choice, and then one for each run of auxiliary variables.
    pub fn export_map(&self, format: Format, settings: &Settings, out: &mut dyn Write) -> Result<()> {
        if format == Format::Dlx {
            refuse!("DLX has no variables for --map to name; use dimacs or opb");
        }
        let settings = &self.settings_to_export(settings)?;
        let run = Run::new(settings);
        let question = self.as_exported(format, &run)?;
        let statement = question.exported_statement(settings)?;
        let term = question.exported_term(&statement, settings)?;
        let encoder = Encoder::new(&term.folded.problem, &settings.encodings, true);
        let runs = Cell::default();
        let source = |formula: &mut Formula| {
            if format == Format::Opb {
                opb::encode_nonlinear(&encoder, formula)?;
                encode_symmetry(&term, settings, formula)?;
            } else {
                encode(&term, &encoder, settings, formula)?;
            }
            runs.set(formula.runs());
            Ok(())
        };
        dimacs::stream(encoder.problem.len(), &source, &run.control, |_| Ok(()))?;

        for (var, orbit) in (1..).zip(term.folded.members.iter()) {
            run.control.check()?;
            write(&self.entry(var, orbit, &*statement.meaning), out)?;
        }
        for (variables, purpose) in runs.take() {
            let (first, last) = (variables.start + 1, variables.end);
            write(&Entry::Run { first, last, kind: "auxiliary", name: encoder.explain(purpose) }, out)?;
        }
        Ok(())
    }

    /// Under `--symmetry`, one variable makes a whole orbit of choices.
    fn entry(&self, var: u32, orbit: &[Choice], meaning: &dyn Meaning) -> Entry {
        let frame = self.puzzle.board().frame;
        let labels = orbit.iter().map(|&choice| meaning.label(choice)).collect_vec();
        let cells = labels.iter().flat_map(|label| &label.cells).map(|&cell| frame.name(cell)).collect();
        Entry::Choice {
            var,
            kind: labels[0].kind,
            cells,
            name: labels.iter().map(|label| &label.name).join("; "),
        }
    }
}

fn write(entry: &Entry, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer(&mut *out, entry)
        .map_err(Into::into)
        .and_then(|()| writeln!(out))
        .map_err(Error::output)
}
