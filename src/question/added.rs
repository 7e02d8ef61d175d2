//! The clauses of `--with`, as a further rule of a puzzle on one board.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::base::{Lists, Result, refuse};
use crate::board::{Group, Motion};
use crate::cnf::CnfFile;
use crate::problem::{Choice, FiniteGroup, Hidden, Lit, Mixed, Number, Problem, normal};
use crate::puzzle::{Puzzle, Request, Statement};
use crate::verb::{Instance, Legend, Renumbered, Role};

pub struct Added {
    pub clauses: usize,
    /// The view whose choices the clauses name.
    pub view: Option<&'static str>,
    /// Whether a file has a variable of its own where an export has a derived choice.
    pub owns_a_derived_number: bool,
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
    /// `request` is that of an export, in which each orbit of `imposed` is one variable. `names_derived` says that
    /// the files may name the choices that follow from the defining ones, and not only those.
    pub fn new(
        files: &[CnfFile],
        names_derived: bool,
        instance: &impl Instance<Statement = Statement>,
        puzzle: &Puzzle,
        request: Request,
        imposed: &Group,
    ) -> Result<Added> {
        let is_extreme = puzzle.number().is_extreme();
        if is_extreme && puzzle.is_catalogue() {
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
        let legend = Legend { instance, statement: &statement, members: &orbits };
        let has_open_gaps = is_extreme && puzzle.with_number(Number::Any).blank().has_gaps;

        let mut plain = Vec::new();
        let mut hidden = Hidden::default();
        let mut owns_a_derived_number = false;
        for file in files {
            let renumbered = Renumbered::new(file, Role::Added, &legend)?;
            let lits = renumbered.cnf.clauses.iter().flatten();
            let used = lits.map(|lit| lit.vidx()).sorted_unstable().dedup().collect_vec();
            if has_open_gaps && !renumbered.is_renamed() {
                require_no_gaps(&used, &orbits, &statement, puzzle.board().size())?;
            }
            if has_open_gaps && file.names.iter().any(|name| name.kind == "gap") {
                refuse!("with min or max, --vars cannot name a gap, which is a choice only at some numbers");
            }
            let is_clear = names_derived || renumbered.is_renamed();
            let ours = if is_clear { orbits.len() } else { defining_orbits(&used, &legend)? };
            let derived = legend.defining() as usize..ours;
            if let Some(&variable) = used.iter().find(|variable| derived.contains(variable)) {
                require_settled_view(variable, puzzle, request, &legend)?;
            }
            owns_a_derived_number |= used.iter().any(|variable| (ours..orbits.len()).contains(variable));

            // Two files may use one number, each for a variable of its own.
            let own = used.into_iter().filter(|&variable| variable >= ours).collect_vec();
            for clause in renumbered.cnf.clauses.iter() {
                match unfolded(clause, &orbits, &own, hidden.variables) {
                    Some(clause) if clause.own.is_empty() => plain.push(clause.choices),
                    mixed => hidden.clauses.extend(mixed),
                }
            }
            hidden.variables += own.len() as u32;
        }
        let resolved = hidden.eliminated().map(|resolvents| [plain.clone(), resolvents].concat());
        let is_defining = |lit: &Lit| statement.problem.defining().contains(&lit.vidx32());
        let movable = resolved.as_ref().filter(|clauses| clauses.iter().flatten().all(is_defining));
        let movable = movable.map(|clauses| clauses.iter().cloned().collect());
        Ok(Added {
            clauses: files.iter().map(|file| file.lines.len()).sum(),
            owns_a_derived_number,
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
        let added = self.clone();
        let puzzle = puzzle.clone();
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
        let resolved = if as_written { None } else { self.resolved.as_ref() };
        for clause in resolved.unwrap_or(&self.plain) {
            problem.clause(clause.iter().copied());
        }
        if resolved.is_none() && !self.hidden.clauses.is_empty() {
            problem.hidden.get_or_insert_default().append(&self.hidden);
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
/// no member is favoured, which would hide a symmetry. The `own` variables are numbered from `first_own` on.
fn unfolded(clause: &[Lit], orbits: &Lists<Choice>, own: &[usize], first_own: u32) -> Option<Mixed> {
    let mut choices = Vec::new();
    let mut hidden = Vec::new();
    for lit in clause {
        match own.binary_search(&lit.vidx()) {
            Ok(index) => hidden.push(Lit::new(first_own + index as u32, lit.is_neg())),
            Err(_) => choices.extend(orbits[lit.vidx()].iter().map(|&choice| Lit::new(choice, lit.is_neg()))),
        }
    }
    Mixed::new(choices.into_iter(), hidden.into_iter())
}

/// How many variables of an export are defining choices. `check` takes all after them for the file's own, while the
/// map goes on to name the derived ones. So a file that uses one of those is ambiguous, unless it says nothing.
fn defining_orbits(named: &[usize], legend: &Legend<impl Instance<Statement = Statement>>) -> Result<usize> {
    let Legend { statement, members: orbits, .. } = legend;
    let defining = legend.defining() as usize;
    let label = |variable: usize| statement.meaning.label(orbits[variable][0]);
    let derived = defining..orbits.len();
    if derived.clone().all(|variable| label(variable).kind == "fixed") {
        return Ok(defining);
    }
    let Some(&variable) = named.iter().find(|variable| derived.contains(variable)) else {
        return Ok(defining);
    };
    let if_ours = match statement.view {
        Some(view) => format!("if it is ours, add --encoding view={view}"),
        None => "if it is ours, say it with the choices that it follows from".to_owned(),
    };
    refuse!(
        "variable {} of --with may be ours ({}) or the file's own; {if_ours}, and if not, number the file's own from {}",
        variable + 1,
        label(variable).name,
        orbits.len() + 1
    )
}

/// The derived choices of a view may move with the number and its grades, and a clause on one would then change its meaning.
fn require_settled_view(
    variable: usize,
    puzzle: &Puzzle,
    request: Request,
    legend: &Legend<impl Instance<Statement = Statement>>,
) -> Result<()> {
    if legend.statement.view.is_none() || !(request.graded || puzzle.number().is_extreme()) {
        return Ok(());
    }
    let other = puzzle.with_number(Number::Any).state(Request { graded: !request.graded, ..request })?;
    if other.problem.len() != legend.statement.problem.len() {
        refuse!(
            "with min, max or --by number, --with can name only the seams, since the choices after them depend on the number; \
             give the number, or if variable {} is the file's own, number those from {}",
            variable + 1,
            legend.members.len() + 1
        );
    }
    Ok(())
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
