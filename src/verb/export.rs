//! Handing an instance to other programs as a formula, and solving that very formula.

use std::io::Write;
use std::path::Path;

use super::description;
use super::document::{Aim, Document, Entry};
use super::instance::{Found, Instance, Purpose};
use super::naming::Legend;
use super::reason::Reason;
use super::statement;
use super::terms::{Stage, Symmetric};
use crate::base::{Result, limits, refuse};
use crate::cnf::Format;
use crate::cnf::proof::{self, Proof};
use crate::engine::{Engine, Job, Method, Profile, Run, Settings, plan};
use crate::problem::{Choice, Fault, FiniteGroup, Folded, Number, Problem, is_normal};

/// The job that an export states, and how to read its solutions.
pub struct Stated<'a, I: Instance> {
    pub instance: &'a I,
    pub job: Job<'a>,
    pub statement: &'a I::Statement,
    pub folded: &'a Folded<'a>,
}

/// Works on the export of a settled instance.
pub fn with_export<I: Instance, T>(
    instance: &I,
    purpose: Purpose,
    run: &Run,
    work: impl FnOnce(&Stated<I>) -> Result<T>,
) -> Result<T> {
    let statement = instance.state(purpose, run.settings)?;
    let stage = Stage::new(&statement, Some(broken_group(instance, statement.problem(), run.settings)?));
    let term = stage.term(&instance.imposed());
    work(&Stated { instance, job: term.job(), statement: &statement, folded: &term.folded })
}

/// The group whose symmetry the formula breaks.
fn broken_group<I: Instance>(instance: &I, problem: &Problem, settings: &Settings) -> Result<I::Group> {
    if settings.asks_to_break_symmetry() {
        return instance.breaking_group();
    }
    let classes = instance.classes()?;
    limits::SYMMETRY_BREAKING.check((classes.order() - 1) * problem.len())?;
    if !is_normal(&instance.imposed(), &classes) {
        refuse!(
            "the group of classes moves --symmetry to another axis or centre, so one formula cannot hold one solution \
                 from each class; use --up-to with symmetries that keep it, or `count`"
        );
    }
    Ok(classes)
}

/// The group that a solver's formula breaks if it need not have one solution of each class.
pub fn group_to_break<I: Instance>(instance: &I, settings: &Settings) -> Result<Option<I::Group>> {
    settings.asks_to_break_symmetry().then(|| instance.breaking_group()).transpose()
}

/// An instance that is still unsettled is for a MaxSAT solver, and its grades are the soft clauses.
pub fn export<I: Instance>(
    instance: &I,
    format: Format,
    formula: Option<&mut dyn Write>,
    map: Option<&mut dyn Write>,
    run: &Run,
) -> Result<()> {
    let aim = if instance.number() == Number::Min { Aim::Lowest } else { Aim::Highest };
    let is_graded = instance.number().is_extreme();
    let instance = &if is_graded { instance.with_number(Number::Any) } else { instance.clone() };
    with_export(instance, Purpose::Formula { is_literal: true, is_graded }, run, |stated| {
        let mut encodings = run.settings.encodings.clone();
        if format == Format::Json {
            encodings = encodings.without_connectivity();
        }
        let document = Document::in_encodings(stated.job, &encodings, true, run)?;
        document.note_breaking();
        if let Some(out) = map {
            document.write_map(format, &|variable| Entry::of(variable, &stated.legend()), out)?;
        }
        match formula {
            Some(out) if format == Format::Json => {
                description::write(&stated.legend(), stated.job, &document, out)
            }
            Some(out) => document.write(format, instance.comments(stated.statement), aim, out),
            None => Ok(()),
        }
    })
}

/// The variables and the clauses that the `sat` engine would start with.
pub fn formula_size<I: Instance>(instance: &I, run: &Run) -> Result<(u32, u64)> {
    let statement = instance.state(Purpose::EXPORT, run.settings)?;
    let stage = Stage::new(&statement, group_to_break(instance, run.settings)?);
    Document::size_for_sat(stage.term(&instance.imposed()).job(), run)
}

/// Solves the export, and leaves a proof if it has no model.
pub fn prove<I: Instance>(instance: &I, request: &Proof, run: &Run) -> Result<Found<I>> {
    with_export(instance, Purpose::EXPORT, run, |stated| {
        let document = Document::new(stated.job, run)?;
        document.note_breaking();
        let cnf = document.cnf()?;
        let settings = Settings { solver: run.settings.solver.suited_to_prove(), ..run.settings.clone() };
        run.used(Method::Sat { solver: settings.solver.describe(&run.control) });
        match proof::solve(&cnf, request, &settings.solver, &run.control)? {
            proof::Answer::Model(values) => stated.solution(&values).map(Ok),
            proof::Answer::Refuted { solver, format } => {
                let second = run.aside(&settings);
                plan::confirm_none(Engine::Sat.name(), &Profile::new(stated.job), &second)?;
                run.credit(&second);
                Ok(Err(Reason::Proof { solver, format, checker: request.checker.map(Path::to_owned) }))
            }
        }
    })
}

impl<I: Instance> Stated<'_, I> {
    /// That of values which meet the job's constraints.
    pub fn solution(&self, values: &[bool]) -> Result<I::Solution> {
        statement::solution(self.instance, self.statement, &self.folded.unfold(values))
    }

    /// What any values of the defining choices draw.
    pub fn figure(&self, values: &[bool]) -> I::Solution {
        self.instance.read(self.statement, &self.folded.unfold_defining(values))
    }

    /// The solution that such values make, or their fault, by the instance's own check.
    pub fn judge(&self, values: &[bool], run: &Run) -> Result<std::result::Result<I::Solution, Fault>> {
        self.judge_naming(values, |variable| Some(variable + 1), run)
    }

    /// The same for a formula that has other numbers for its variables, or for some of them none.
    pub fn judge_naming(
        &self,
        values: &[bool],
        number: impl Fn(Choice) -> Option<u32>,
        run: &Run,
    ) -> Result<std::result::Result<I::Solution, Fault>> {
        let figure = self.figure(values);
        let values = self.folded.unfold_defining(values);
        // A figure cannot show tiles that overlap, a second loop, or a cut that parts nothing.
        let drawn = self.instance.values(self.statement, &figure);
        let unseen = |value: bool| {
            let choice =
                (0..drawn.len()).find(|&choice| values[choice] == value && drawn[choice] == Some(!value))?;
            let label = self.instance.label(self.statement, choice as Choice);
            let what = match number(self.folded.orbit_of[choice]) {
                Some(variable) => format!("variable {variable} ({})", label.name),
                None => format!("that {}", label.name),
            };
            Some(Fault::new(label.cells, format!("{what} is {value}, which does not fit the rest")))
        };
        if let Some(fault) =
            unseen(true).or_else(|| self.instance.check(&figure).err()).or_else(|| unseen(false))
        {
            return Ok(Err(fault));
        }
        Ok(self.instance.hidden_fault(&figure, run)?.map_or(Ok(figure), Err))
    }

    pub fn legend(&self) -> Legend<'_, I> {
        Legend { instance: self.instance, statement: self.statement, members: &self.folded.members }
    }
}
