//! A formula of the user's: whether it is the instance, and what shows that it is not.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::assessment::{Assessment, Flaw, FlawKind, Scope};
use super::audit::{Audit, Difference, KeepsCount};
use super::export::{self, Stated};
use super::instance::{Instance, Purpose};
use crate::base::{Error, Result, refuse};
use crate::cnf::{CnfFile, Encodings};
use crate::engine::{Note, Run, Settings, sat};
use crate::problem::Fault;

/// No export has more comments on its encodings.
const MOST_HINTS: usize = 8;

pub fn check<I: Instance>(instance: &I, file: &CnfFile, run: &Run) -> Result<Assessment<I::Solution>> {
    let shortfall = file.shortfall().map(|shortfall| format!("{shortfall}; it is checked as it stands"));
    for remark in shortfall.into_iter().chain(file.oddity()) {
        run.note(Note::Reading(remark));
    }
    let settings = with_encodings_of(instance, file, run.settings);
    let own = run.aside(&settings);
    let scope = match (settings.asks_to_break_symmetry(), instance.has_classes()) {
        (true, _) => Scope::SomeOfEachClass,
        (false, true) => Scope::OneOfEachClass,
        (false, false) => Scope::All,
    };
    // That there is no solution is seen at once by counting, unless the file has the export's clauses to match.
    let is_literal = file.comments.first("format").is_some() && !file.cnf.has_empty_clause();
    let assessment = export::with_export(
        instance,
        Purpose::Formula { is_literal, is_graded: false },
        &own,
        |stated| {
            let problem = stated.job.problem;
            let audit = Audit::new(stated.job, &file.cnf, &own)?;
            let (flaw, kept) = match (audit.difference()?, scope) {
                (Some(difference), _) => (Some(flaw(difference, file, stated, run)?), KeepsCount::Unknown),
                (None, Scope::SomeOfEachClass) => (None, KeepsCount::Unknown),
                (None, _) => (None, audit.keeps_count()?),
            };
            // Where a view is named, `--with` takes all its choices for ours, and must not then count otherwise.
            if let (None, Some(view)) = (&flaw, run.settings.encodings.view)
                && !audit.fits_derived_choices()?
            {
                refuse!(
                    "variables {} to {} are choices of view={view}, but {} uses them otherwise; if they are its own, \
                 name no view, or number them from {}",
                    problem.defining().end + 1,
                    problem.len(),
                    file.path.display(),
                    problem.len() + 1
                );
            }
            Ok(Assessment { flaw, choices: problem.defining().end, scope, kept })
        },
    );
    run.credit(&own);
    assessment
}

/// A file that began as an export is compared with the export in the same encodings, which it mostly shares.
/// Its comments are only hints: no verdict depends on which encodings those are.
fn with_encodings_of(instance: &impl Instance, file: &CnfFile, settings: &Settings) -> Settings {
    let mut named = settings.clone();
    named.encodings.forget_choices();
    let pairs = file.comments.all("encoding").filter_map(|pair| pair.split_once('='));
    let view = file.comments.first("view").map(|view| (Encodings::VIEW, view));
    for (key, value) in pairs.chain(view).take(MOST_HINTS) {
        let mut tried = named.clone();
        // Not every view suits every board.
        if tried.encodings.choose(key, value).is_ok() && instance.state(Purpose::EXPORT, &tried).is_ok() {
            named = tried;
        }
    }
    let mut settings = settings.clone();
    settings.encodings.fill_choices_from(&named.encodings);
    settings
}

/// The difference was found on the constraints, and is confirmed here on the definition.
fn flaw<I: Instance>(
    difference: Difference,
    file: &CnfFile,
    stated: &Stated<I>,
    run: &Run,
) -> Result<Flaw<I::Solution>> {
    let (Difference::Admits(values) | Difference::Loses(values, _) | Difference::Repeats(values)) =
        &difference;
    let variables = values.iter().positions(|&value| value).map(|choice| choice as u32 + 1).collect_vec();
    let (kind, fault) = match (&difference, stated.judge(values, run)?) {
        (Difference::Admits(_), Err(fault)) => (FlawKind::Admits, fault),
        (Difference::Loses(_, clauses), Ok(_)) => (FlawKind::Loses, blame(clauses, file, stated)),
        (Difference::Repeats(_), Ok(_)) => {
            (FlawKind::Repeats, Fault::new([], "this is a model, and so is an image of it".into()))
        }
        _ => {
            let message =
                format!("the constraints and the definition differ over the variables {variables:?}");
            return Err(Error::Disagreement(message));
        }
    };
    Ok(Flaw { kind, figure: stated.figure(values), fault, variables })
}

/// Solves the formula in place of our own, as `plain` would. A model that is no solution is an error.
pub fn visit_models<I: Instance>(
    instance: &I,
    file: &CnfFile,
    run: &Run,
    visit: &mut dyn FnMut(I::Solution) -> ControlFlow<()>,
) -> Result<()> {
    let path = file.path.display();
    let admitted =
        |fault| Error::Disagreement(format!("{path} admits a non-solution: {fault}; see `boardsat check`"));
    export::with_export(instance, Purpose::EXPORT, run, |stated| {
        sat::visit_models(stated.job.problem, file.cnf.clone(), run, &mut |values| {
            Ok(visit(stated.judge(values, run)?.map_err(admitted)?))
        })
    })
}

/// Names the clauses that rule a solution out, and for a single one its cells.
fn blame<I: Instance>(
    clauses: &[u32],
    file: &CnfFile,
    Stated { instance, statement, folded, .. }: &Stated<I>,
) -> Fault {
    let line = |index: u32| file.lines[index as usize];
    match *clauses {
        [] => Fault::new([], "neither this nor any image of it is a model".into()),
        [index] => {
            let clause = &file.cnf.clauses[index as usize];
            let labels = clause.iter().map(|lit| instance.label(statement, folded.members[lit.vidx()][0]));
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
