//! A formula of the user's: whether it is the puzzle, and what shows that it is not.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::assessment::{Assessment, Flaw, FlawKind, Scope};
use super::definition::Question;
use super::export::Stated;
use super::report::Reason;
use super::solve::{BREAKS_ADDED, Found};
use crate::base::{Error, Result, refuse};
use crate::cnf::{CnfFile, Encodings};
use crate::engine::{Note, Run, Settings, sat};
use crate::problem::Choice;
use crate::puzzle::{Fault, Solution};
use crate::verb::{Audit, Difference, Kept};

/// The question must be settled for all of these.
impl Question {
    pub(super) fn assess(&self, file: &CnfFile, run: &Run) -> Result<Assessment> {
        let shortfall = file.shortfall().map(|shortfall| format!("{shortfall}; it is checked as it stands"));
        for remark in shortfall.into_iter().chain(file.oddity()) {
            run.note(Note::Reading(remark));
        }
        let settings = self.with_encodings_of(file, run.settings);
        let own = run.aside(&settings);
        let scope = match (settings.asks_to_break_symmetry(), self.has_classes()) {
            (true, _) => Scope::SomeOfEachClass,
            (false, true) => Scope::OneOfEachClass,
            (false, false) => Scope::All,
        };
        // That there is no solution is seen at once by counting, unless the file has the export's clauses to match.
        let is_literal = file.comments.first("format").is_some() && !file.cnf.has_empty_clause();
        let assessment = self.with_export_as(is_literal, &own, |stated| {
            let audit = Audit::new(stated.job, &file.cnf, &own)?;
            let (flaw, kept) = match (audit.difference()?, scope) {
                (Some(difference), _) => (Some(self.flaw(difference, file, &stated, run)?), Kept::Unknown),
                (None, Scope::SomeOfEachClass) => (None, Kept::Unknown),
                (None, _) => (None, audit.keeps_count()?),
            };
            // Where a view is named, `--with` takes all its choices for ours, and must not then count otherwise.
            if let (None, Some(view)) = (&flaw, run.settings.encodings.view)
                && !audit.fits_derived_choices()?
            {
                let problem = stated.job.problem;
                refuse!(
                    "variables {} to {} are choices of view={view}, but {} uses them otherwise; if they are its own, \
                     name no view, or number them from {}",
                    problem.defining().end + 1,
                    problem.len(),
                    file.path.display(),
                    problem.len() + 1
                );
            }
            Ok(Assessment { flaw, choices: stated.job.problem.defining().end, scope, kept })
        });
        run.credit(&own);
        assessment
    }

    /// A file that began as an export is compared with the export in the same encodings, which it mostly shares.
    /// Its comments are only hints: no verdict depends on which encodings those are.
    fn with_encodings_of(&self, file: &CnfFile, settings: &Settings) -> Settings {
        let (mut settings, mut named) = (settings.clone(), settings.encodings.clone());
        named.forget_choices();
        let pairs = file.comments.all("encoding").filter_map(|pair| pair.split_once('='));
        // The boundary view does not suit every board, and the clauses of --with have their own.
        let view =
            file.comments.first("view").filter(|_| self.added.is_none()).map(|view| (Encodings::VIEW, view));
        for (key, value) in pairs.chain(view).take(self.spec.0.kind.encoding_keys().len()) {
            let mut tried = Settings { encodings: named.clone(), ..settings.clone() };
            if tried.encodings.choose(key, value).is_ok() && self.exported_statement(&tried).is_ok() {
                named = tried.encodings;
            }
        }
        settings.encodings.fill_choices_from(&named);
        settings
    }

    /// The difference was found on the constraints, and is confirmed here on the definition.
    fn flaw(&self, difference: Difference, file: &CnfFile, stated: &Stated, run: &Run) -> Result<Flaw> {
        let (Difference::Admits(values) | Difference::Loses(values, _) | Difference::Repeats(values)) =
            &difference;
        let figure = stated.statement.meaning.read(&stated.folded.unfold_defining(values));
        let (kind, fault) = match (&difference, self.solution_of(values, stated, run)?) {
            (Difference::Admits(_), Err(fault)) => (FlawKind::Admits, fault),
            (Difference::Loses(_, clauses), Ok(_)) => (FlawKind::Loses, blame(clauses, file, stated)),
            (Difference::Repeats(_), Ok(_)) => {
                (FlawKind::Repeats, Fault::new([], "this is a model, and so is an image of it".into()))
            }
            _ => {
                return Err(Error::Disagreement(format!(
                    "the constraints and the definition differ over this:\n{figure}"
                )));
            }
        };
        let variables = values.iter().positions(|&value| value).map(|choice| choice as u32 + 1).collect();
        Ok(Flaw { kind, figure, fault, variables })
    }

    /// The solution that values of the defining choices make, or their fault, by the puzzle's own check.
    pub(super) fn solution_of(
        &self,
        values: &[bool],
        Stated { statement, folded, .. }: &Stated,
        run: &Run,
    ) -> Result<std::result::Result<Solution, Fault>> {
        let values = folded.unfold_defining(values);
        let figure = statement.meaning.read(&values);
        // A figure cannot show tiles that overlap, a second loop, or a cut that parts nothing.
        let drawn = statement.meaning.values(&figure);
        let unseen = |value: bool| {
            (0..drawn.len()).find(|&choice| values[choice] == value && drawn[choice] == Some(!value))
        };
        Ok(match (unseen(true), self.check(&figure), unseen(false)) {
            (Some(choice), _, _) | (None, Ok(()), Some(choice)) => {
                let (label, variable) =
                    (statement.meaning.label(choice as Choice), folded.orbit_of[choice] + 1);
                let message = format!(
                    "variable {variable} ({}) is {}, which does not fit the rest",
                    label.name, values[choice]
                );
                Err(Fault::new(label.cells, message))
            }
            (None, Err(fault), _) => Err(fault),
            _ if self.meets_added_clauses(&figure, run)? => Ok(figure),
            _ => Err(Fault::new([], BREAKS_ADDED.into())),
        })
    }

    pub(super) fn find_in(&self, file: &CnfFile, run: &Run) -> Result<Found> {
        let mut found = Err(Reason::Answer { added_clauses: 0 });
        self.visit_models(file, run, &mut |solution| {
            found = Ok(solution);
            ControlFlow::Break(())
        })?;
        Ok(found)
    }

    /// Solves the formula in place of our own, as `plain` would. A model that is no solution is an error.
    pub(super) fn visit_models(
        &self,
        file: &CnfFile,
        run: &Run,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<()> {
        self.with_export(run, |stated| {
            sat::visit_models(stated.job.problem, file.cnf.clone(), run, &mut |values| {
                let solution = self.solution_of(values, &stated, run)?.map_err(|fault| {
                    Error::Disagreement(format!(
                        "{} admits a non-solution: {fault}; see `boardsat check`",
                        file.path.display()
                    ))
                })?;
                Ok(visit(solution))
            })
        })
    }
}

/// Names the clauses that rule a solution out, and for a single one its cells.
fn blame(clauses: &[u32], file: &CnfFile, Stated { statement, folded, .. }: &Stated) -> Fault {
    let line = |index: u32| file.lines[index as usize];
    match *clauses {
        [] => Fault::new([], "neither this nor any image of it is a model".into()),
        [index] => {
            let clause = &file.cnf.clauses[index as usize];
            let labels = clause.iter().map(|lit| statement.meaning.label(folded.members[lit.vidx()][0]));
            let cells = labels.flat_map(|label| label.cells).unique().collect_vec();
            let shown = clause.iter().take(12).map(|lit| lit.to_ipasir()).join(" ");
            let end = if clause.len() > 12 { " ..." } else { " 0" };
            Fault::new(
                cells,
                format!("it breaks the clause '{}' on line {}", (shown + end).trim(), line(index)),
            )
        }
        [first, .., last] => Fault::new(
            [],
            format!(
                "no values of their own variables meet {} clauses, from line {} to line {}",
                clauses.len(),
                line(first),
                line(last)
            ),
        ),
    }
}
