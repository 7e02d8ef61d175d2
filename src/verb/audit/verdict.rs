//! The whole comparison, with the steps that soon find a difference first.

use std::time::Duration;

use super::inclusion::{Escape, Inclusion};
use super::prover::{Clauses, Prover};
use super::{classes, determined, exclusions};
use crate::base::{Error, Result, Stop};
use crate::cnf::{Cnf, Encoder, Encodings};
use crate::engine::{Job, Method, Note, Run};
use crate::problem::{Action, Constraint, Problem, Symmetry, made};
use crate::verb::document::Document;

/// Whether the count is kept is a side question, and may be as hard as the puzzle. It gets this long, and as long
/// again as the rest took.
const PATIENCE: Duration = Duration::from_secs(10);

/// Each has the values of the defining choices.
pub enum Difference {
    /// A model that is no solution.
    Admits(Vec<bool>),
    /// A solution that is no model, and with classes has no image that is. These clauses rule it out, if known.
    Loses(Vec<bool>, Vec<u32>),
    /// One of two models in one class.
    Repeats(Vec<bool>),
}

/// Whether each solution, or each class, is one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeepsCount {
    Yes,
    /// The choices do not determine this variable, numbered from 0.
    No(u32),
    Unknown,
}

/// A formula beside the export of a job. Of each class under the job's symmetry it is to have one solution, or at
/// least one if the settings break symmetry.
pub struct Audit<'a> {
    problem: &'a Problem,
    group: Option<&'a dyn Action>,
    formula: &'a Cnf,
    export: Cnf,
    shown: u32,
    /// Whether the formula has every clause of the export, and so no model that that lacks.
    has_export: bool,
    in_formula: Clauses,
    in_export: Clauses,
    export_keeps_count: bool,
    run: &'a Run<'a>,
}

impl<'a> Audit<'a> {
    pub fn new(job: Job<'a>, formula: &'a Cnf, run: &'a Run) -> Result<Self> {
        let document = Document::new(job, run)?;
        let export = document.cnf()?;
        let in_formula = Clauses::of(formula);
        Ok(Audit {
            problem: job.problem,
            group: job.symmetry.and_then(Symmetry::checked),
            formula,
            shown: job.problem.defining().end,
            has_export: in_formula.has_all(&export),
            in_formula,
            in_export: Clauses::of(&export),
            export_keeps_count: document.keeps_count(),
            export,
            run,
        })
    }

    pub fn difference(&self) -> Result<Option<Difference>> {
        let mut solutions = Prover::new(&self.export, self.shown, self.run)?;
        let mut kept = Inclusion::new(&self.in_export, self.formula, self.shown, self.run);
        if self.has_export || kept.is_shown() {
            self.run.used(Method::Export);
        }

        // Whether a solution is lost is asked twice, since showing that nothing is admitted may take long.
        let mut lost = kept.by_guesses(&mut solutions)?;
        if lost.is_none() || self.group.is_some() {
            if let Some(values) = self.admitted()? {
                return Ok(Some(Difference::Admits(values)));
            }
            if !kept.is_shown() {
                self.run.note(Note::AdmitsNothing);
            }
        }
        if lost.is_none() {
            lost = kept.by_tries(&mut solutions)?;
        }
        if let Some(difference) = self.class_lost(lost, &mut solutions)? {
            return Ok(Some(difference));
        }
        match self.group.filter(|_| !self.has_export && !self.run.settings.asks_to_break_symmetry()) {
            Some(group) => {
                Ok(classes::twin(self.formula, self.shown, group, self.run)?.map(Difference::Repeats))
            }
            None => Ok(None),
        }
    }

    /// Whether every solution is still a model when the formula's variables are taken for the derived choices too.
    pub fn fits_derived_choices(&self) -> Result<bool> {
        let choices = self.problem.len() as u32;
        if self.shown == choices || self.group.is_some() {
            return Ok(true);
        }
        let mut solutions = Prover::new(&self.export, choices, self.run)?;
        Ok(Inclusion::new(&self.in_export, self.formula, choices, self.run).decide(&mut solutions)?.is_none())
    }

    /// A formula need not keep the same member of a class as the export.
    fn class_lost(&self, lost: Option<Escape>, solutions: &mut Prover) -> Result<Option<Difference>> {
        let (Some(group), Some(_)) = (self.group, &lost) else {
            return Ok(lost.map(|lost| Difference::Loses(lost.values, lost.clauses)));
        };
        let images = classes::closure(self.formula, self.shown, group)?;
        let lost = Inclusion::new(&self.in_export, &images, self.shown, self.run).by_tries(solutions)?;
        Ok(lost.map(|lost| Difference::Loses(lost.values, Vec::new())))
    }

    /// A model that is no solution.
    fn admitted(&self) -> Result<Option<Vec<bool>>> {
        if self.has_export {
            return Ok(None);
        }
        // In these encodings each variable is a gate on earlier ones, so the first guess holds for every solution.
        let encodings = Encodings::of_gates();
        let encoder = Encoder::new(self.problem, &encodings, false);
        let rules = encoder.cnf()?;
        let demands = self.demands();
        let mut models = Prover::new(self.formula, self.shown, self.run)?;
        let mut rest =
            Inclusion::new(&self.in_formula, &rules, self.shown, self.run).without(&Clauses::of(&demands));
        if let Some(escape) = rest.decide(&mut models)? {
            return Ok(Some(escape.values));
        }

        if !self.in_formula.has_all(&demands) {
            let filled = exclusions::filled_lines(self.problem, self.formula);
            models.extend(|formula| {
                for line in filled {
                    formula.clause(line);
                }
            })?;
        }
        if let Some(escape) =
            Inclusion::new(&self.in_formula, &demands, self.shown, self.run).decide(&mut models)?
        {
            return Ok(Some(escape.values));
        }
        for falls_apart in models.extend(|formula| encoder.encode_partings(formula))? {
            if let Some(values) = models.model([falls_apart])? {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    /// The clauses "at least one" of the exactly-one constraints on defining choices.
    fn demands(&self) -> Cnf {
        let mut demands = Cnf::default();
        for constraint in &self.problem.constraints {
            if let Constraint::ExactlyOne(choices) = constraint
                && choices.iter().all(|&choice| choice < self.shown)
            {
                demands.push(choices.iter().copied().map(made));
            }
        }
        demands
    }

    /// For a formula that does not differ.
    pub fn keeps_count(&self) -> Result<KeepsCount> {
        if self.has_export && self.export_keeps_count && self.formula.variables <= self.export.variables {
            return Ok(KeepsCount::Yes);
        }
        let settings = self.run.settings.for_finding();
        let mut side = self.run.aside(&settings);
        side.control = self.run.control.within(PATIENCE + self.run.started.elapsed());
        match determined::loose_variable(self.formula, self.problem, &side) {
            Ok(loose) => Ok(loose.map_or(KeepsCount::Yes, KeepsCount::No)),
            Err(Error::Stopped(Stop::Timeout)) => Ok(KeepsCount::Unknown),
            Err(error) => Err(error),
        }
    }
}
