//! One term as a file for another program, and the map of its variables.

use std::cell::Cell;
use std::io::Write;

use itertools::Itertools;
use serde::Serialize;

use super::instance::Instance;
use super::naming::Legend;
use crate::base::{Error, Lists, Result, refuse};
use crate::cnf::{Cnf, Encoder, Encodings, Format, Formula, Network, break_symmetry, dimacs, dlx, lex, opb};
use crate::engine::{Job, Method, Run, plan};
use crate::problem::{Action, Choice, Label, Lit, Symmetry};

/// The version of what the comments say and of how the variables are numbered.
pub const VERSION: u32 = 1;

/// The grade that a MaxSAT solver is to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Lowest,
    Highest,
}

/// Variables are numbered from 1, as in the formula.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Entry {
    Choice {
        var: u32,
        kind: &'static str,
        cells: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        piece: Option<usize>,
        name: String,
    },
    Auxiliaries {
        first: u32,
        last: u32,
        kind: &'static str,
        name: String,
    },
}

impl Entry {
    pub fn of<I: Instance>(variable: Choice, legend: &Legend<I>) -> Entry {
        let Label { kind, cells, name, piece, .. } = legend.label(variable);
        let cells = cells.into_iter().map(|cell| legend.instance.cell_name(cell)).collect();
        Entry::Choice { var: variable + 1, kind, cells, piece, name }
    }
}

/// Of each class under the job's symmetry it has one solution, or at least one if the settings break symmetry.
pub struct Document<'a> {
    encoder: Encoder<'a>,
    symmetry: Option<&'a dyn Action>,
    run: &'a Run<'a>,
}

impl<'a> Document<'a> {
    pub fn new(job: Job<'a>, run: &'a Run<'a>) -> Result<Self> {
        Document::in_encodings(job, &run.settings.encodings, true, run)
    }

    /// The variables and clauses that the `sat` engine would start with.
    pub fn size_for_sat(job: Job, run: &Run) -> Result<(u32, u64)> {
        let document =
            Document::in_encodings(job, &run.settings.encodings, run.settings.counter.is_some(), run)?;
        document.measure(&|formula| {
            document.encoder.encode(formula)?;
            document.encode_symmetry(formula)
        })
    }

    pub fn in_encodings(
        job: Job<'a>,
        encodings: &'a Encodings,
        is_complete: bool,
        run: &'a Run<'a>,
    ) -> Result<Self> {
        let symmetry = job.symmetry.and_then(Symmetry::checked);
        if job.symmetry.is_some() && symmetry.is_none() {
            refuse!("the symmetries do not keep the constraints, so no formula can break them");
        }
        Ok(Document { encoder: Encoder::new(job.problem, encodings, is_complete), symmetry, run })
    }

    /// Tells the run if the formula has only some solutions of each class.
    pub fn note_breaking(&self) {
        if self.symmetry.is_some() && self.run.settings.asks_to_break_symmetry() {
            self.run.used(Method::BrokenSymmetry);
        }
    }

    pub fn cnf(&self) -> Result<Cnf> {
        Cnf::collect(self.encoder.problem.len() as u32, |formula| self.encode(formula))
    }

    /// The same, and the graphs on its variables.
    pub fn cnf_and_networks(&self) -> Result<(Cnf, Vec<Network>)> {
        let mut networks = Vec::new();
        let cnf = Cnf::collect(self.encoder.problem.len() as u32, |formula| {
            self.encode(formula)?;
            networks = self.encoder.networks(formula);
            Ok(())
        })?;
        Ok((cnf, networks))
    }

    pub fn keeps_count(&self) -> bool {
        self.encoder.keeps_count() && !self.run.settings.asks_to_break_symmetry()
    }

    /// `about` are comments on what is stated.
    pub fn write(&self, format: Format, about: Vec<String>, aim: Aim, out: &mut dyn Write) -> Result<()> {
        let problem = self.encoder.problem;
        let control = &self.run.control;
        let comments = self.comments(format, about);
        let source = |formula: &mut Formula| self.encode(formula);
        match format {
            Format::Dimacs => {
                dimacs::write(problem.len(), &comments, &source, &Lists::default(), control, out)
            }
            Format::Icnf => {
                // A refusal should not wait for the cubes.
                self.encoder.require_complete()?;
                let mut cubes =
                    plan::covering_cubes(problem, self.run)?.into_iter().map(|cube| cube.lits).collect_vec();
                // With no cube at all, a solver would not even try the formula.
                if cubes.is_empty() {
                    cubes.push(Vec::new());
                }
                dimacs::write_icnf(
                    problem.len(),
                    &comments,
                    &source,
                    cubes.iter().map(Vec::as_slice),
                    control,
                    out,
                )
            }
            Format::Wcnf => {
                let soft = |choice| (Lit::new(choice, aim == Aim::Lowest), problem.grade_at(choice));
                let soft = problem.choices().map(soft).filter(|soft| soft.1 > 0);
                dimacs::write_wcnf(problem.len(), &comments, &source, soft, control, out)
            }
            Format::Opb => {
                self.encoder.require_complete()?;
                opb::write(&self.encoder, &comments, &|formula| self.encode_symmetry(formula), control, out)
            }
            Format::Dlx if self.run.settings.asks_to_break_symmetry() => {
                refuse!("DLX cannot express the clauses of --break-symmetry; use dimacs or opb")
            }
            Format::Dlx if self.symmetry.is_some() => {
                refuse!("DLX cannot express the symmetry breaking of classes; use dimacs or opb")
            }
            Format::Dlx => dlx::write(problem, &comments, out),
            Format::Json => unreachable!("a description is no formula"),
        }
    }

    /// DIMACS with more clauses after those of the export.
    pub fn write_blocked(
        &self,
        about: Vec<String>,
        blocking: &Lists<Lit>,
        out: &mut dyn Write,
    ) -> Result<()> {
        let comments = self.comments(Format::Dimacs, about);
        let source = |formula: &mut Formula| self.encode(formula);
        dimacs::write(self.encoder.problem.len(), &comments, &source, blocking, &self.run.control, out)
    }

    /// A line of JSON for each choice, and then one for each run of auxiliary variables.
    pub fn write_map(
        &self,
        format: Format,
        entry: &dyn Fn(Choice) -> Entry,
        out: &mut dyn Write,
    ) -> Result<()> {
        if format == Format::Dlx {
            refuse!("DLX has no variables for --map to name; use dimacs or opb");
        }
        let runs = Cell::default();
        self.measure(&|formula| {
            if format == Format::Opb {
                opb::encode_nonlinear(&self.encoder, formula)?;
                self.encode_symmetry(formula)?;
            } else {
                self.encode(formula)?;
            }
            runs.set(formula.runs());
            Ok(())
        })?;
        for choice in self.encoder.problem.choices() {
            self.run.control.check()?;
            write_entry(&entry(choice), out)?;
        }
        for (variables, purpose) in runs.take() {
            let first = variables.start + 1;
            let last = variables.end;
            let name = self.encoder.explain(purpose);
            write_entry(&Entry::Auxiliaries { first, last, kind: "auxiliary", name }, out)?;
        }
        Ok(())
    }

    /// None of these may begin a line by itself: each follows a fixed word, and is kept to one line.
    fn comments(&self, format: Format, about: Vec<String>) -> Vec<String> {
        let mut comments = [vec![format!("format {VERSION}")], about].concat();
        let is_clausal = !matches!(format, Format::Dlx | Format::Opb);
        if is_clausal {
            let encodings = self.encoder.used().into_iter();
            comments
                .extend(encodings.map(|encoding| format!("encoding {}={}", encoding.key(), encoding.name())));
        }
        if self.encoder.is_partial() {
            comments.push(
                "partial this is not the puzzle: connectivity is left out, so a model may fall apart".into(),
            );
        }
        if self.run.settings.asks_to_break_symmetry() {
            comments.push(
                "break-symmetry leaves at least one solution of each class, so the count is not kept".into(),
            );
            comments.push("keeps-count no".into());
        } else if is_clausal {
            comments.push(format!("keeps-count {}", if self.keeps_count() { "yes" } else { "no" }));
        }
        comments.push(format!("choices {}", self.encoder.problem.len()));
        comments
    }

    fn measure(&self, source: dimacs::Source) -> Result<(u32, u64)> {
        dimacs::stream(self.encoder.problem.len(), source, &self.run.control, |_| Ok(()))
    }

    fn encode(&self, formula: &mut Formula) -> Result<()> {
        self.encoder.require_complete()?;
        self.encoder.encode(formula)?;
        self.encode_symmetry(formula)
    }

    fn encode_symmetry(&self, formula: &mut Formula) -> Result<()> {
        match self.symmetry {
            None => Ok(()),
            Some(group) if self.run.settings.asks_to_break_symmetry() => {
                break_symmetry(self.encoder.problem, group, formula)
            }
            Some(group) => lex::keep_leaders(self.encoder.problem, group, formula),
        }
    }
}

fn write_entry(entry: &Entry, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer(&mut *out, entry).map_err(|error| Error::output(error.into()))?;
    writeln!(out).map_err(Error::output)
}
