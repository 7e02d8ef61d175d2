//! A formula of the user's: whether it is the instance, and what shows that it is not.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::assessment::{Assessment, Flaw, FlawKind, Scope};
use super::audit::{Audit, Difference, KeepsCount, Labellings};
use super::export::{self, Stated};
use super::instance::{Instance, Purpose};
use super::naming::{Renumbered, Role};
use crate::base::{Error, Result, refuse, text};
use crate::cnf::{CnfFile, Encoding, Encodings};
use crate::engine::{Note, Run, Settings, sat};
use crate::problem::{Fault, Problem};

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
    let purpose = Purpose::Formula { is_literal, is_graded: false };
    let assessment = export::with_export(instance, purpose, &own, |stated| {
        let renumbered = Renumbered::new(file, Role::Whole, &stated.legend())?;
        note_unnamed(&renumbered, stated, run);
        let audit =
            Audit::new(stated.job, &renumbered.cnf, &own)?.claiming(renumbered.claims(), renumbered.named);
        let mut assessment = Assessment {
            flaw: None,
            choices: renumbered.named_in_file(),
            is_renamed: renumbered.is_renamed(),
            scope,
            labellings: None,
            kept: KeepsCount::Unknown,
        };
        if let Some(difference) = audit.difference()? {
            assessment.flaw = Some(flaw(difference, file, &renumbered, stated, run)?);
            return Ok(assessment);
        }
        if let Some(view) = run.settings.encodings.view.filter(|_| !renumbered.is_renamed()) {
            require_fit(view, &audit, stated.job.problem, file)?;
        }
        if !matches!(scope, Scope::SomeOfEachClass) {
            (assessment.labellings, assessment.kept) =
                models_of_each(&audit, &renumbered, stated.job.problem)?;
        }
        Ok(assessment)
    });
    run.credit(&own);
    assessment
}

fn note_unnamed<I: Instance>(renumbered: &Renumbered, stated: &Stated<I>, run: &Run) {
    if let Some(&first) = renumbered.unnamed.first() {
        run.note(Note::Reading(format!(
            "no variable is named for {}, such as '{}', so the formula is taken never to make those",
            text::plural(renumbered.unnamed.len(), "choice"),
            text::one_line(&stated.legend().label(first).name)
        )));
    }
}

/// Where a view is named, `--with` takes all its choices for ours, and must not then count otherwise.
fn require_fit(view: &str, audit: &Audit, problem: &Problem, file: &CnfFile) -> Result<()> {
    if !audit.fits_derived_choices()? {
        refuse!(
            "variables {} to {} are choices of view={view}, but {} uses them otherwise; if they are its own, \
             name no view, or number them from {}",
            problem.defining().end + 1,
            problem.len(),
            file.path.display(),
            problem.len() + 1
        );
    }
    Ok(())
}

/// The labellings of a solution, if it can have several, and whether each is one model.
fn models_of_each(
    audit: &Audit,
    renumbered: &Renumbered,
    problem: &Problem,
) -> Result<(Option<Labellings>, KeepsCount)> {
    let labellings = audit.labellings()?.filter(|labellings| labellings.most > 1);
    let given = match labellings {
        Some(_) => renumbered.named,
        None => renumbered.pinned().unwrap_or(0).max(problem.defining().end),
    };
    let kept = match audit.keeps_count(given)? {
        KeepsCount::No(variable) => {
            KeepsCount::No(renumbered.in_file(variable).map_or(variable, |number| number - 1))
        }
        kept => kept,
    };
    Ok((labellings, kept))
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
        if tried.encodings.choose(key, value).is_ok()
            && tried.encodings.connectivity().is_none_or(Encoding::is_exportable)
            && instance.state(Purpose::EXPORT, &tried).is_ok()
        {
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
    renumbered: &Renumbered,
    stated: &Stated<I>,
    run: &Run,
) -> Result<Flaw<I::Solution>> {
    let (Difference::Admits(values) | Difference::Loses(values, _) | Difference::Repeats(values)) =
        &difference;
    let variables = renumbered.true_in_file(values);
    let choices = &values[..stated.job.problem.defining().len()];
    let judged = match renumbered.broken_claim(values) {
        Some(fault) => Err(fault),
        None => stated.judge_naming(choices, |choice| renumbered.in_file(choice), run)?,
    };
    let (kind, fault) = match (&difference, judged) {
        (Difference::Admits(_), Err(fault)) => (FlawKind::Admits, fault),
        (Difference::Loses(_, clauses), Ok(_)) => (FlawKind::Loses, blame(clauses, file, renumbered, stated)),
        (Difference::Repeats(_), Ok(_)) => {
            (FlawKind::Repeats, Fault::new([], "this is a model, and so is an image of it".into()))
        }
        _ => {
            let message =
                format!("the constraints and the definition differ over the variables {variables:?}");
            return Err(Error::Disagreement(message));
        }
    };
    Ok(Flaw { kind, figure: stated.figure(choices), fault, variables })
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
        let renumbered = Renumbered::new(file, Role::Whole, &stated.legend())?;
        sat::visit_models(stated.job.problem, renumbered.cnf.clone().into_owned(), run, &mut |values| {
            Ok(visit(
                stated.judge_naming(values, |choice| renumbered.in_file(choice), run)?.map_err(admitted)?,
            ))
        })
    })
}

/// Names the clauses that rule a solution out, and for a single one its cells.
fn blame<I: Instance>(clauses: &[u32], file: &CnfFile, renumbered: &Renumbered, stated: &Stated<I>) -> Fault {
    let line = |index: u32| file.lines[index as usize];
    let legend = stated.legend();
    let labels =
        |index: u32| renumbered.cnf.clauses[index as usize].iter().map(|lit| legend.label(lit.vidx32()));
    let written = &clauses[..clauses.partition_point(|&index| (index as usize) < file.lines.len())];
    match (clauses, written) {
        ([], _) => Fault::new([], "neither this nor any image of it is a model".into()),
        (&[index], []) => {
            let (cells, names): (Vec<_>, Vec<_>) =
                labels(index).map(|label| (label.cells, label.name)).unzip();
            let lack =
                if names.len() == 1 { "no variable is named for" } else { "one variable is named for both" };
            Fault::new(cells.concat(), format!("{lack} '{}'", names.join("' and '")))
        }
        (_, []) => Fault::new([], "the variables as they are named cannot spell it".into()),
        (&[index], _) => {
            let clause = &file.cnf.clauses[index as usize];
            let cells = labels(index).flat_map(|label| label.cells).unique().collect_vec();
            let shown = clause.iter().take(12).map(|lit| lit.to_ipasir()).join(" ");
            let end = if clause.len() > 12 { " ..." } else { " 0" };
            Fault::new(
                cells,
                format!("it breaks the clause '{}' on line {}", (shown + end).trim(), line(index)),
            )
        }
        (_, &[first, ..]) => Fault::new(
            [],
            format!(
                "no values of their own variables meet {}, from line {} to line {}",
                text::plural(written.len(), "clause"),
                line(first),
                line(written[written.len() - 1])
            ),
        ),
    }
}
