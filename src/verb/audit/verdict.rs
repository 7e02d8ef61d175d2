//! The whole comparison, and what else is asked of a formula that passes it.

use std::borrow::Cow;
use std::time::Duration;

use super::classes;
use super::determined::{self, KeepsCount, Labellings};
use super::inclusion::Inclusion;
use super::prover::{Clauses, Prover};
use super::turns::{Difference, Means, Sides, Turns, within};
use crate::base::{Error, Result, Stop};
use crate::cnf::Cnf;
use crate::engine::{Job, Run};
use crate::problem::Symmetry;
use crate::verb::document::Document;

/// Whether the count is kept is a side question, and may be as hard as the puzzle. It gets this long, and as long
/// again as the rest took.
const PATIENCE: Duration = Duration::from_secs(10);

/// A formula beside the export of a job. Of each class under the job's symmetry it is to have one solution, or at
/// least one if the settings break symmetry.
pub struct Audit<'a> {
    sides: Sides<'a>,
    shown: u32,
    export_keeps_count: bool,
    run: &'a Run<'a>,
}

impl<'a> Audit<'a> {
    pub fn new(job: Job<'a>, formula: &'a Cnf, run: &'a Run) -> Result<Self> {
        let document = Document::new(job, run)?;
        let export = document.cnf()?;
        let in_formula = Clauses::of(formula);
        let shown = job.problem.defining().end;
        let sides = Sides {
            problem: job.problem,
            group: job.symmetry.and_then(Symmetry::checked),
            has_export: in_formula.has_all(&export),
            in_export: Clauses::of(&export),
            export,
            formula,
            in_formula,
            claims: Cnf::default(),
            named: shown,
        };
        Ok(Audit { sides, shown, export_keeps_count: document.keeps_count(), run })
    }

    /// Each model is also to meet these clauses, on its first `named` variables.
    pub fn claiming(self, claims: Cnf, named: u32) -> Self {
        Audit { sides: Sides { claims, named, ..self.sides }, ..self }
    }

    pub fn difference(&self) -> Result<Option<Difference>> {
        self.difference_by(&Means::ALL)
    }

    fn difference_by(&self, means: &[Means]) -> Result<Option<Difference>> {
        if let Some(difference) = Turns::new(&self.sides)?.take(means, self.run)? {
            return Ok(Some(difference));
        }
        let may_repeat = !self.sides.has_export && !self.run.settings.asks_to_break_symmetry();
        let Some(group) = self.sides.group.filter(|_| may_repeat) else { return Ok(None) };
        Ok(classes::twin(self.sides.formula, self.shown, group, self.run)?.map(Difference::Repeats))
    }

    /// Whether every solution is still a model when the formula's variables are taken for the derived choices too.
    pub fn fits_derived_choices(&self) -> Result<bool> {
        let Sides { problem, group, export, in_export, formula, .. } = &self.sides;
        let choices = problem.len() as u32;
        if self.shown == choices || group.is_some() {
            return Ok(true);
        }
        let mut solutions = Prover::new(export, choices, self.run)?;
        Ok(Inclusion::new(in_export, Cow::Borrowed(formula), choices)
            .decide(&mut solutions, self.run)?
            .is_none())
    }

    /// For a formula that does not differ. `None` if it names only the choices, or has no model.
    pub fn labellings(&self) -> Result<Option<Labellings>> {
        let Sides { formula, named, .. } = self.sides;
        if named == self.shown {
            return Ok(None);
        }
        Ok(self.aside(|run| determined::labellings(formula, self.shown, named, run))?.flatten())
    }

    /// Whether the first `given` variables of a formula that does not differ determine the others.
    pub fn keeps_count(&self, given: u32) -> Result<KeepsCount> {
        let Sides { problem, export, formula, has_export, .. } = &self.sides;
        if *has_export && self.export_keeps_count && formula.variables <= export.variables {
            return Ok(KeepsCount::Yes);
        }
        Ok(match self.aside(|run| determined::loose_variable(formula, problem, given, run))? {
            Some(loose) => loose.map_or(KeepsCount::Yes, KeepsCount::No),
            None => KeepsCount::Unknown,
        })
    }

    fn aside<T>(&self, work: impl FnOnce(&Run) -> Result<T>) -> Result<Option<T>> {
        let settings = self.run.settings.for_finding();
        let side = self.run.aside(&settings);
        match within(PATIENCE + self.run.started.elapsed(), &side, work) {
            // The verdict stands, even if the caller's own time is up.
            Err(Error::Stopped(Stop::Timeout)) => Ok(None),
            outcome => outcome,
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use itertools::Itertools;

    use super::*;
    use crate::engine::Settings;
    use crate::problem::{Lit, Problem};

    /// On a small board the first means always ends the work, so here each set of them is left to itself.
    #[test]
    fn each_way_to_decide_agrees_with_brute_force() {
        const CHOICES: u32 = 11;
        let ways: [&[Means]; 3] = [
            &[Means::Sample, Means::All],
            &[Means::Guesses, Means::Proofs, Means::Tries],
            &[Means::Guesses, Means::Sweeps, Means::Proofs, Means::Tries],
        ];
        let mut problem = Problem::new();
        let choices = (0..CHOICES).map(|_| problem.choice([])).collect_vec();
        problem.sum(4..=5, choices.iter().map(|&choice| (choice, 1)));
        let job = Job::plain(&problem);
        let settings = Settings::default();
        let run = Run::new(&settings);
        let export = Document::new(job, &run).unwrap().cnf().unwrap();
        let (mut rng, mut kinds) = (Rng::with_seed(1), Vec::new());
        for _ in 0..30 {
            // Its own variables are negated, so that it shares no part with the export.
            let disguised = |&lit: &Lit| if lit.vidx32() < CHOICES { lit } else { !lit };
            let mut formula = Cnf::default();
            let dropped = rng.usize(..2 * export.clauses.len());
            for (_, clause) in export.clauses.iter().enumerate().filter(|&(index, _)| index != dropped) {
                formula.push(clause.iter().map(disguised));
            }
            if rng.bool() {
                formula.push(
                    (0..CHOICES).filter(|_| rng.u8(..4) > 0).map(|choice| Lit::new(choice, choice % 2 == 0)),
                );
            }
            let mut prover = Prover::new(&formula, CHOICES, &run).unwrap();
            let mut is_model = |values: &[bool]| {
                prover
                    .model((0..).zip(values).map(|(choice, &value)| Lit::new(choice, !value)))
                    .unwrap()
                    .is_some()
            };
            let all = (0..1u32 << CHOICES)
                .map(|bits| choices.iter().map(|choice| bits >> choice & 1 == 1).collect_vec());
            let differs = all.into_iter().any(|values| is_model(&values) != problem.is_solved_by(&values));
            for means in ways {
                let difference = Audit::new(job, &formula, &run).unwrap().difference_by(means).unwrap();
                kinds.push(difference.as_ref().map(std::mem::discriminant));
                match difference {
                    None => assert!(!differs),
                    Some(Difference::Admits(values)) => {
                        assert!(is_model(&values) && !problem.is_solved_by(&values))
                    }
                    Some(Difference::Loses(values, _)) => {
                        assert!(!is_model(&values) && problem.is_solved_by(&values))
                    }
                    Some(Difference::Repeats(_)) => panic!("there are no classes"),
                }
            }
        }
        assert_eq!(kinds.iter().unique().count(), 3);
    }
}
