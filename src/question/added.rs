//! The clauses of `--with`, as a further rule of a puzzle on one board.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::board::{Group, Motion};
use crate::error::{Result, refuse};
use crate::export::CnfFile;
use crate::group::FiniteGroup;
use crate::lists::Lists;
use crate::problem::{Choice, Hidden, Lit, Mixed, Problem, normal};
use crate::puzzle::{Number, Puzzle, Request, Statement};

pub struct Added {
    pub clauses: usize,
    /// The view whose choices the clauses name.
    pub view: Option<&'static str>,
    /// Those with no variable of their own, and the others.
    plain: Vec<Vec<Lit>>,
    hidden: Hidden,
    /// All of them on the choices alone, where that can be afforded.
    resolved: Option<Vec<Vec<Lit>>>,
    /// The same as a set, if symmetries act on all the choices in it.
    movable: Option<FxHashSet<Vec<Lit>>>,
    /// What the choices mean.
    statement: Statement,
}

impl Added {
    /// `request` is that of an export, in which each orbit of `imposed` is one variable.
    pub fn new(file: &CnfFile, puzzle: &Puzzle, request: Request, imposed: &Group) -> Result<Added> {
        let is_extreme = matches!(puzzle.number(), Number::Min | Number::Max);
        if is_extreme && puzzle.placement().is_some_and(|placement| placement.switches.regular) {
            refuse!(
                "the choices of --regular depend on the number, so --with needs it given, and not min or max"
            );
        }
        let statement = if is_extreme {
            puzzle.with_number(Number::Any).state(request)?
        } else {
            puzzle.state(request)?
        };
        let image = |motion| {
            statement.problem.defining().map(|choice| statement.meaning.image(motion, choice)).collect()
        };
        let orbits = statement.problem.fold(&imposed.generators().iter().map(image).collect_vec()).members;
        let named =
            file.cnf.clauses.iter().flatten().map(|lit| lit.vidx()).sorted_unstable().dedup().collect_vec();
        if is_extreme && puzzle.with_number(Number::Any).blank().has_gaps {
            require_no_gaps(&named, &orbits, &statement, puzzle.board().size())?;
        }

        let own = &named[named.partition_point(|&variable| variable < orbits.len())..];
        let clauses = file.cnf.clauses.iter().filter_map(|clause| unfolded(clause, &orbits, own));
        let (plain, mixed): (Vec<_>, Vec<_>) = clauses.partition(|clause| clause.own.is_empty());
        let plain = plain.into_iter().map(|clause| clause.choices).collect_vec();
        let hidden = Hidden { variables: own.len() as u32, clauses: mixed };
        let resolved = hidden.eliminated().map(|resolvents| [plain.clone(), resolvents].concat());
        let is_defining = |lit: &Lit| statement.problem.defining().contains(&lit.vidx32());
        let movable = resolved.as_ref().filter(|clauses| clauses.iter().flatten().all(is_defining));
        let movable = movable.map(|clauses| clauses.iter().cloned().collect());
        Ok(Added {
            clauses: file.lines.len(),
            view: statement.view,
            plain,
            hidden,
            resolved,
            movable,
            statement,
        })
    }

    /// The puzzle's statement with these clauses. A solver gets them `as_written`, since their own variables may be
    /// the point of the experiment.
    pub fn state(self: &Arc<Self>, puzzle: &Puzzle, request: Request, as_written: bool) -> Result<Statement> {
        let request = Request { view: self.view, ..request };
        let mut statement = puzzle.state(request)?;
        self.add_to(&mut statement.problem, as_written);
        let (added, puzzle) = (self.clone(), puzzle.clone());
        Ok(statement.checked_as(move || {
            let without = puzzle.state(request).expect("it was stated before");
            let mut restated = without.restated().unwrap_or(without);
            match added.movable {
                Some(_) => added.add_to(&mut restated.problem, false),
                // No symmetry passes the check of a problem that has hidden clauses.
                None => restated.problem.hidden = Some(Hidden::default()),
            }
            restated
        }))
    }

    fn add_to(&self, problem: &mut Problem, as_written: bool) {
        let resolved = self.resolved.as_ref().filter(|_| !as_written);
        for clause in resolved.unwrap_or(&self.plain) {
            problem.clause(clause.iter().copied());
        }
        if resolved.is_none() && !self.hidden.clauses.is_empty() {
            problem.hidden = Some(self.hidden.clone());
        }
    }

    /// Whether a motion of the puzzle carries each clause onto one of them. Those that do are a group.
    pub fn is_kept_by(&self, motion: &Motion) -> bool {
        let Some(clauses) = &self.movable else { return *motion == Motion::IDENTITY };
        let image = |lit: &Lit| Lit::new(self.statement.meaning.image(motion, lit.vidx32()), lit.is_neg());
        clauses
            .iter()
            .all(|clause| normal(clause.iter().map(image)).is_some_and(|image| clauses.contains(&image)))
    }

    /// Why some symmetry fails the check.
    pub fn asymmetry(&self) -> &'static str {
        match (&self.resolved, &self.movable) {
            (None, _) => "their own variables cannot be resolved away",
            (_, None) => "they name choices beyond the cut seams, which a symmetry need not keep",
            _ => "the image of some clause does not plainly follow from the clauses and the rules",
        }
    }
}

/// A literal of an orbit becomes those of all its members. They are equal in every solution that is counted, and
/// no member is favoured, which would hide a symmetry.
fn unfolded(clause: &[Lit], orbits: &Lists<Choice>, own: &[usize]) -> Option<Mixed> {
    let of_orbits = clause.iter().filter(|lit| lit.vidx() < orbits.len());
    let choices =
        of_orbits.flat_map(|lit| orbits[lit.vidx()].iter().map(|&choice| Lit::new(choice, lit.is_neg())));
    let own = clause
        .iter()
        .filter_map(|lit| Some(Lit::new(own.binary_search(&lit.vidx()).ok()? as u32, lit.is_neg())));
    Mixed::new(choices, own)
}

/// Whether the cells have choices for gaps depends on the number, which `min` and `max` leave open.
fn require_no_gaps(
    named: &[usize],
    orbits: &Lists<Choice>,
    statement: &Statement,
    cells: usize,
) -> Result<()> {
    let first = orbits.iter().take_while(|orbit| statement.meaning.label(orbit[0]).kind != "gap").count();
    match named.iter().find(|variable| (first..first + cells).contains(variable)) {
        Some(variable) => refuse!(
            "with min or max, variable {} of --with may be a gap for one number and the file's own for another; \
             give the number, or number the file's own variables from {}",
            variable + 1,
            first + cells + 1
        ),
        None => Ok(()),
    }
}
