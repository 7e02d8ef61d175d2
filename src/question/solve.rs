//! Finding, listing and checking solutions. Every one that leaves here has passed the puzzle's own check.

use std::ops::ControlFlow;
use std::path::Path;

use fastrand::Rng;
use itertools::Itertools;

use super::definition::Question;
use super::export::Stated;
use super::members::Members;
use super::report::Reason;
use crate::base::{Error, Result, Threshold};
use crate::board::Lattice;
use crate::cnf::proof::{self, Proof};
use crate::engine::plan::{self, Finding, Hunch};
use crate::engine::{Engine, Job, Method, Note, Run, Settings};
use crate::input::figure::{self, Readings};
use crate::problem::{Choice, FiniteGroup, Lit};
use crate::puzzle::dissection::word;
use crate::puzzle::{Fault, Puzzle, Request, Rules, Solution, Statement};
use crate::store::Algorithm;
use crate::verb::{Document, Stage};

/// With so many cells to a row, queens are placed about as easily as on the whole board.
const CELLS_PER_PIECE: Threshold<usize> = Threshold { usual: 48, eager: 2 };

pub const BREAKS_ADDED: &str = "it does not meet the clauses of --with";

/// What [`Inquiry::verify`](crate::Inquiry::verify) makes of a text.
///
/// ```
/// let question = boardsat::Model::new("place", "2").question()?;
/// let verdict = question.ask(&Default::default()).verify("typed", "Q.\n.Q")?.answer;
/// assert_eq!(verdict.fault.unwrap().to_string(), "a2 and b1 attack each other");
/// assert_eq!(verdict.cells, ["a2", "b1"]);
/// # Ok::<(), boardsat::Error>(())
/// ```
#[non_exhaustive]
pub struct Verdict {
    /// What the text shows, as far as it can be drawn.
    pub figure: Solution,
    /// Why that is no solution, if it is none.
    pub fault: Option<Fault>,
    /// The names of the cells at fault.
    pub cells: Vec<String>,
}

impl Verdict {
    pub(super) fn new(figure: Solution, fault: Option<Fault>) -> Verdict {
        let cells = fault.iter().flat_map(|fault| &fault.cells).map(|&cell| figure.board.frame.name(cell));
        Verdict { cells: cells.collect(), figure, fault }
    }
}

/// A solution, or why there is none.
pub type Found = std::result::Result<Solution, Reason>;

/// The question must be settled for all of these.
impl Question {
    pub(super) fn has_solution(&self, hunch: Hunch, run: &Run) -> Result<bool> {
        let imposed = self.imposed.generators();
        if !self.doubts_reasons(run.settings) && self.obstacle(&imposed, run).is_some() {
            return Ok(false);
        }
        if self.quick_solution(run)?.is_some() {
            return Ok(true);
        }
        let statement = self.state(run.settings)?;
        if self.is_explicit(run.settings) {
            return Ok(!self.explicit_classes(&statement, run)?.is_empty());
        }
        let stage = Stage::new(&statement, self.finding_group(run.settings)?);
        plan::exists(stage.term(&imposed).job(), hunch, run)
    }

    pub(super) fn find(&self, run: &Run) -> Result<Found> {
        self.check_encodings(run.settings)?;
        let Some(reason) = self.obstacle(&self.imposed.generators(), run).map(Reason::of) else {
            return self.find_by_engine(run);
        };
        if self.doubts_reasons(run.settings) && self.find_by_engine(run)?.is_ok() {
            return Err(Error::Disagreement(format!("there is a solution, although {reason}")));
        }
        Ok(Err(reason))
    }

    fn find_by_engine(&self, run: &Run) -> Result<Found> {
        if let Some(solution) = self.quick_solution(run)? {
            return Ok(Ok(solution));
        }
        let statement = self.state(run.settings)?;
        if self.is_explicit(run.settings) {
            let (classes, seed) = (self.explicit_classes(&statement, run)?, run.settings.seed);
            let picked = if seed == 0 { classes.first() } else { Rng::with_seed(seed).choice(&classes) };
            let Some(&(choice, _)) = picked else { return Ok(Err(Reason::NoStep)) };
            return self.making(&[choice], &statement).map(Ok);
        }
        let stage = Stage::new(&statement, self.finding_group(run.settings)?);
        let term = stage.term(&self.imposed.generators());
        Ok(match plan::find(term.job(), run)? {
            Finding::One(values) => Ok(self.checked(&statement, &term.folded.unfold(&values))?),
            _ => Err(Reason::of_search(run)),
        })
    }

    /// A solution of a narrower question that is far easier than the whole.
    fn quick_solution(&self, run: &Run) -> Result<Option<Solution>> {
        match self.regular_solution(run)? {
            None => self.sparse_solution(run),
            found => Ok(found),
        }
    }

    fn sparse_solution(&self, run: &Run) -> Result<Option<Solution>> {
        let is_free =
            run.settings.engine == Engine::Auto && self.imposed.order() == 1 && self.added.is_none();
        let placement = self.puzzle.placement().filter(|_| is_free);
        let Some(thinned) =
            placement.and_then(|whole| whole.thinned(CELLS_PER_PIECE.get(), run.settings.seed))
        else {
            return Ok(None);
        };
        let statement = thinned.state(Request::default())?;
        let Some(values) = plan::find_locally(&statement.problem, run)? else { return Ok(None) };
        let solution = Solution { board: self.puzzle.board().clone(), ..statement.meaning.read(&values) };
        self.passed(solution).map(Some)
    }

    pub(super) fn prove(&self, request: &Proof, run: &Run) -> Result<Found> {
        self.with_export(run, |Stated { job, statement, folded }| {
            let cnf = Document::new(job, run)?.cnf()?;
            let settings = Settings { solver: run.settings.solver.suited_to_prove(), ..run.settings.clone() };
            run.used(Method::Sat { solver: settings.solver.describe(&run.control) });
            match proof::solve(&cnf, request, &settings.solver, &run.control)? {
                proof::Answer::Model(values) => self.checked(statement, &folded.unfold(&values)).map(Ok),
                proof::Answer::Refuted { solver, format } => {
                    let second = run.aside(&settings);
                    plan::confirm_none(Algorithm::Sat, job, &second)?;
                    run.credit(&second);
                    Ok(Err(Reason::Proof { solver, format, checker: request.checker.map(Path::to_owned) }))
                }
            }
        })
    }

    pub(super) fn judge(&self, text: &str, run: &Run) -> Result<Verdict> {
        let (board, blank) = (self.puzzle.board(), self.puzzle.blank());
        let mut readings = if let Puzzle::Dissection(rules) = &self.puzzle
            && board.frame.rows > 1
            && let Some((word, notes)) = figure::walk(text)
        {
            rules.require_single_path("a word in L, R, U and D")?;
            Readings::one(word::read(rules, &word)).noting(notes)
        } else {
            figure::solution(text, &blank)?
        };
        let notes = std::mem::take(&mut readings.notes);
        let (solution, mut fault) = readings.judge(|solution| self.check(solution).err())?;
        if let (Ok(solution), None) = (&solution, &fault)
            && !self.meets_added_clauses(solution, run)?
        {
            fault = Some(Fault::new([], BREAKS_ADDED.into()));
        }
        for note in notes {
            run.note(Note::Reading(note));
        }
        let mut figure = solution.unwrap_or(blank);
        if fault.is_none() && self.puzzle.placement().is_some_and(|placement| placement.switches.regular) {
            figure.lattice = Lattice::through(&board.frame, &figure.occupied());
        }
        Ok(Verdict::new(figure, fault))
    }

    /// The puzzle's own check knows nothing of these, so the statement is solved with the figure's choices fixed.
    pub(super) fn meets_added_clauses(&self, solution: &Solution, run: &Run) -> Result<bool> {
        if self.added.is_none() {
            return Ok(true);
        }
        let Statement { mut problem, meaning, .. } = self.exported_statement(run.settings)?;
        let mut untold = Vec::new();
        for (choice, value) in (0..).zip(meaning.values(solution)) {
            match value {
                Some(value) => problem.clause([Lit::new(choice, !value)]),
                None => untold.push(choice),
            }
        }
        // Of the choices that a figure cannot tell apart, it makes one.
        for alike in untold.into_iter().into_group_map_by(|&choice| meaning.label(choice).cells).into_values()
        {
            problem.any_of(alike, []);
        }
        let settings = Settings { engine: Engine::Sat, ..run.settings.clone() };
        plan::exists(Job { problem: &problem, symmetry: None }, Hunch::Some, &run.aside(&settings))
    }

    pub(super) fn checked(&self, statement: &Statement, values: &[bool]) -> Result<Solution> {
        self.passed(statement.meaning.read(values))
    }

    /// The solution that makes just these of the defining choices.
    pub(super) fn making(&self, made: &[Choice], statement: &Statement) -> Result<Solution> {
        let mut values = vec![false; statement.problem.len()];
        for &choice in made {
            values[choice as usize] = true;
        }
        self.checked(statement, &values)
    }

    fn passed(&self, solution: Solution) -> Result<Solution> {
        self.check(&solution)
            .map_err(|fault| Error::Solver(format!("the answer is not a solution: {fault}")))?;
        Ok(solution)
    }

    pub(super) fn check(&self, solution: &Solution) -> std::result::Result<(), Fault> {
        self.puzzle.check(solution)?;
        for &turn in &self.spec.0.imposed {
            if let Some(cells) =
                self.puzzle.board().motion(turn).and_then(|motion| solution.changed_by(&motion))
            {
                let message = format!(
                    "{} does not carry {} onto its like",
                    turn.name(),
                    self.imposed.frame.names(&cells)
                );
                return Err(Fault::new(cells, message));
            }
        }
        Ok(())
    }

    /// The regular solutions go first, where a search would find no other. Classes do not mix the two.
    pub(super) fn visit_all(
        &self,
        run: &Run,
        visit: &mut dyn FnMut(Solution) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        if let Some([all, regular]) = self.as_difference() {
            return all.visit_all_but(&regular, run, visit);
        }
        let Some(regular) = self.only_regular(run) else { return self.visit_by_engine(run, visit) };
        let mut flow = ControlFlow::Continue(());
        regular.visit_by_engine(run, &mut |solution| {
            flow = visit(Solution { lattice: None, ..solution })?;
            Ok(flow)
        })?;
        if flow.is_break() {
            return Ok(());
        }
        self.visit_all_but(&regular, run, visit)
    }

    fn visit_all_but(
        &self,
        others: &Question,
        run: &Run,
        visit: &mut dyn FnMut(Solution) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.visit_by_engine(run, &mut |solution| match others.check(&solution) {
            Ok(()) => Ok(ControlFlow::Continue(())),
            Err(_) => visit(solution),
        })
    }

    fn visit_by_engine(
        &self,
        run: &Run,
        visit: &mut dyn FnMut(Solution) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.check_encodings(run.settings)?;
        if self.obstacle(&self.imposed.generators(), run).is_some() {
            return Ok(());
        }
        let statement = self.state(run.settings)?;
        if self.is_explicit(run.settings) {
            for (choice, _) in self.explicit_classes(&statement, run)? {
                run.control.check()?;
                if visit(self.making(&[choice], &statement)?)?.is_break() {
                    break;
                }
            }
            return Ok(());
        }
        let (members, stage) = (Members::new(self, &statement)?, Stage::new(&statement, None));
        let term = stage.term(&self.imposed.generators());
        plan::list(&term.folded.problem, run, &mut |values| {
            let values = term.folded.unfold(values);
            if !members.is_first(&values) {
                return run.control.check().map(ControlFlow::Continue);
            }
            visit(self.checked(&statement, &values)?)
        })
    }
}

impl Solution {
    /// Whether a text is nothing but such a [word](Self::word).
    pub fn is_word(text: &str) -> bool {
        figure::walk(text).is_some()
    }
}
