//! A DIMACS file as a puzzle. Its choices are the variables that it shows.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::{Value, json};

use super::inquiry::Inquiry;
use super::journals;
use super::report::Report;
use super::statement::reserve;
use crate::base::{Error, Result, input, limits, text};
use crate::cnf::{Assignment, CnfFile};
use crate::engine::{Engine, Note, Run, Settings};
use crate::problem::{Choice, Fault, Fingerprint, Hidden, Label, Lit, Mixed, Number, Permutations, Problem};
use crate::puzzle::Colouring;
use crate::store::{Journal, Shard};
use crate::verb::{self, By, Instance, Purpose, Symmetric};

/// The least memory that stating a variable or a clause takes.
const BYTES_TO_STATE: u64 = 100;

/// A formula as a puzzle. Its solutions are its models, or with `c p show` their values on those variables. It takes
/// every [`Inquiry`] that needs no board.
///
/// ```
/// let file = boardsat::CnfFile::read(&b"p cnf 3 2\nc p show 1 3 0\n1 2 0\n-2 3 0\n"[..], "mine.cnf".as_ref())?;
/// let (question, settings) = (file.question()?, Default::default());
/// assert!(question.is_projected());
/// assert_eq!(question.describe(), "models of mine.cnf on 2 of its 3 variables");
/// assert_eq!(question.ask(&settings).count()?.answer.total(), 3u32.into());
/// assert_eq!(question.ask(&settings).heat()?.answer.1, [(1, 2u32.into()), (3, 2u32.into())]);
///
/// let solution = question.ask(&settings).solve()?.answer.unwrap();
/// assert_eq!(solution.literals().count(), 2);
/// assert_eq!(question.ask(&settings).assignment(&solution)?.literals().count(), 3);
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone)]
pub struct CnfQuestion(Arc<Formula>);

struct Formula {
    file: CnfFile,
    /// The variable of each choice.
    shown: Vec<u32>,
    /// The clauses, on the choices and on the other variables that they have.
    clauses: Hidden,
    fingerprint: Fingerprint,
    notes: Vec<Note>,
    recovered: OnceLock<Clauses>,
}

/// A problem, and which of its choices stand for the negations of their variables.
#[derive(Clone)]
pub struct Clauses(Arc<(Problem, Vec<bool>)>);

impl CnfFile {
    /// The question of its models. A file that may be cut short, or that has weights, is refused.
    pub fn question(self) -> Result<CnfQuestion> {
        self.require_whole()?;
        limits::PUZZLE_VARIABLES.check(self.cnf.variables)?;
        limits::ENTRIES.check(self.clauses().map(<[Lit]>::len).sum::<usize>())?;
        let shown = self.shown()?;
        let used = self.clauses().flatten().map(|lit| lit.vidx32());
        let hidden = used
            .filter(|variable| shown.binary_search(variable).is_err())
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let among = |variables: &[u32], lit: &Lit| {
            Some(Lit::new(variables.binary_search(&lit.vidx32()).ok()? as u32, lit.is_neg()))
        };
        let mixed = |clause: &[Lit]| {
            let choices = clause.iter().filter_map(|lit| among(&shown, lit));
            Mixed::new(choices, clause.iter().filter_map(|lit| among(&hidden, lit)))
        };
        let clauses = Hidden {
            variables: hidden.len() as u32,
            motions: 0,
            clauses: self.clauses().filter_map(mixed).collect(),
        };
        let with_clause =
            |hash: Fingerprint, clause: &[Lit]| hash.and(clause.iter().map(|lit| lit.lidx() as u32));
        let fingerprint = self.clauses().fold(Fingerprint::EMPTY.and(shown.iter().copied()), with_clause);
        let notes = self.oddity().into_iter().map(Note::Reading).collect();
        let recovered = OnceLock::new();
        Ok(CnfQuestion(Arc::new(Formula { file: self, shown, clauses, fingerprint, notes, recovered })))
    }
}

impl CnfQuestion {
    /// Starts an inquiry. Nothing is computed yet.
    pub fn ask<'a>(&'a self, settings: &'a Settings) -> Inquiry<'a, Self> {
        Inquiry::new(self, settings)
    }

    /// What is counted, in words.
    pub fn describe(&self) -> String {
        let all = text::plural(self.0.file.written() as usize, "variable");
        let some = if self.is_projected() { format!("{} of ", self.0.shown.len()) } else { String::new() };
        format!("models of {} on {some}its {all}", self.0.file.path.display())
    }

    /// Whether it shows only some of its variables.
    pub fn is_projected(&self) -> bool {
        self.0.shown.len() < self.0.file.written() as usize
    }

    /// A solution as the command's `--json` gives it.
    pub fn json(&self, solution: &Assignment) -> Value {
        json!({ "status": "found", "literals": solution.literals().collect_vec() })
    }

    /// As [`Spec::journal`](crate::Spec::journal). A journal knows the formula by a fingerprint of its clauses.
    pub fn journal(&self, path: &Path, shard: Option<Shard>, settings: &Settings) -> Result<Journal> {
        journals::open(&self.words(), [Ok(self.clone())].into_iter(), path, shard, settings)
    }

    /// As [`Spec::count_shard`](crate::Spec::count_shard).
    pub fn count_shard(&self, journal: &Journal, settings: &Settings) -> Result<Report<(), CnfQuestion>> {
        journals::count_only_shard(self, journal, settings)
    }

    /// A model that has these values, of all the variables.
    fn completed(&self, solution: &Assignment, run: &Run) -> Result<Option<Assignment>> {
        let mut solver = run.settings.for_finding().solver.suited_to(true).start(&run.control)?;
        solver.add(&self.0.file.cnf);
        let is_met = solver.solve_under(&solution.0)?;
        Ok(is_met.then(|| Assignment::of(&solver.values(self.0.file.written()))))
    }
}

/// The number of solutions, and for each variable that is shown the number in which it is true.
type Marginals = (BigUint, Vec<(u32, BigUint)>);

impl Inquiry<'_, CnfQuestion> {
    /// The number of solutions, and for each variable that is shown the number in which it is true.
    pub fn heat(&self) -> Result<Report<Marginals, CnfQuestion>> {
        self.answer(self.settings, |question, run| {
            let (total, counts) = verb::marginals(question, run)?;
            let Clauses(statement) = question.state(Purpose::Count, run.settings)?;
            let of_variable = |((variable, count), &is_negated): ((&u32, BigUint), &bool)| {
                (variable + 1, if is_negated { &total - count } else { count })
            };
            let counts = question
                .0
                .shown
                .iter()
                .zip(counts.into_values())
                .zip(&statement.1)
                .map(of_variable)
                .collect();
            Ok((total, counts))
        })
    }

    /// A solution with values for the variables that are not shown.
    pub fn assignment(&self, solution: &Assignment) -> Result<Assignment> {
        if !self.question.is_projected() {
            return Ok(solution.clone());
        }
        let completed = self.question.completed(solution, &Run::new(self.settings))?;
        completed.ok_or_else(|| Error::Disagreement("no model of the formula has these values".into()))
    }
}

impl Symmetric for Clauses {
    type Group = Permutations;

    fn problem(&self) -> &Problem {
        &self.0.0
    }

    /// Its only group is the trivial one.
    fn fault(&self, _: &Permutations) -> Option<String> {
        None
    }

    fn image(&self, _: &usize, choice: Choice) -> Choice {
        choice
    }
}

impl Instance for CnfQuestion {
    type Group = Permutations;
    type Statement = Clauses;
    type Solution = Assignment;
    type Colouring = Colouring;

    fn describe(&self) -> String {
        CnfQuestion::describe(self)
    }

    fn words(&self) -> String {
        json!({ "dimacs": self.0.fingerprint.to_string() }).to_string()
    }

    fn place(&self) -> String {
        "formula".into()
    }

    fn notes(&self) -> &[Note] {
        &self.0.notes
    }

    fn state(&self, purpose: Purpose, settings: &Settings) -> Result<Clauses> {
        let Formula { shown, clauses, recovered, .. } = &*self.0;
        reserve(BYTES_TO_STATE * (shown.len() + clauses.clauses.len()) as u64, settings)?;
        let choices = shown.len() as u32;
        if settings.engine == Engine::Sat || matches!(purpose, Purpose::Formula { .. }) {
            return Ok(Clauses(Arc::new((Problem::as_written(choices, clauses), vec![false; shown.len()]))));
        }
        Ok(recovered.get_or_init(|| Clauses(Arc::new(Problem::recovered(choices, clauses)))).clone())
    }

    fn read(&self, Clauses(statement): &Clauses, values: &[bool]) -> Assignment {
        let values = values.iter().zip(&statement.1).map(|(value, is_negated)| value != is_negated);
        Assignment(
            self.0.shown.iter().zip(values).map(|(&variable, value)| Lit::new(variable, !value)).collect(),
        )
    }

    fn values(&self, Clauses(statement): &Clauses, figure: &Assignment) -> Vec<Option<bool>> {
        figure.0.iter().zip(&statement.1).map(|(lit, &is_negated)| Some(lit.is_pos() != is_negated)).collect()
    }

    fn label(&self, _: &Clauses, choice: Choice) -> Label {
        Label::new("variable", [], self.cell_name(choice))
    }

    fn spots(&self, _: &Clauses, choice: Choice) -> Vec<Vec<u32>> {
        vec![vec![choice]]
    }

    fn cell_name(&self, choice: u32) -> String {
        format!("variable {}", self.0.shown[choice as usize] + 1)
    }

    fn json(&self, solution: &Assignment) -> Value {
        CnfQuestion::json(self, solution)
    }

    fn fault_in_json(&self, text: &str, run: &Run) -> Result<Option<Fault>> {
        let literals =
            serde_json::from_str::<Value>(text).map(|mut json| json.get_mut("literals").map(Value::take));
        let literals = literals.and_then(|literals| serde_json::from_value::<Vec<i64>>(literals.into()));
        let literals = literals.map_err(|cause| input!("this is no list of literals: {cause}"))?;
        if !literals.iter().map(|lit| lit.unsigned_abs()).eq(self
            .0
            .shown
            .iter()
            .map(|&own| u64::from(own) + 1))
        {
            return Ok(Some(Fault::new([], "its variables are not those that are shown".into())));
        }
        let lits = self.0.shown.iter().zip(literals).map(|(&variable, lit)| Lit::new(variable, lit < 0));
        self.hidden_fault(&Assignment(lits.collect()), run)
    }

    /// On the clauses as they were written, as far as those have only variables that are shown.
    fn check(&self, figure: &Assignment) -> std::result::Result<(), Fault> {
        let holds = |lit: &Lit| figure.0[lit.vidx()].is_pos() == lit.is_pos();
        let is_broken = |clause: &Mixed| clause.own.is_empty() && !clause.choices.iter().any(holds);
        match self.0.clauses.clauses.iter().any(is_broken) {
            true => Err(Fault::new([], "it breaks a clause".into())),
            false => Ok(()),
        }
    }

    fn hidden_fault(&self, figure: &Assignment, run: &Run) -> Result<Option<Fault>> {
        Ok(self.completed(figure, run)?.is_none().then(|| Fault::new([], "no model has these values".into())))
    }

    fn imposed_with(&self, _: usize) -> Vec<usize> {
        Vec::new()
    }

    fn has_classes(&self) -> bool {
        false
    }

    fn classes(&self) -> Result<Permutations> {
        Permutations::generated(&[], &limits::GROUP)
    }

    fn engine_group(&self) -> Option<Permutations> {
        None
    }

    fn breaking_group(&self) -> Result<Permutations> {
        self.classes()
    }

    fn by(&self) -> Option<By> {
        None
    }

    fn number(&self) -> Number {
        Number::Any
    }

    fn with_number(&self, _: Number) -> Self {
        self.clone()
    }

    fn numbers(&self, _: &Settings) -> Result<RangeInclusive<u32>> {
        Ok(0..=0)
    }
}
