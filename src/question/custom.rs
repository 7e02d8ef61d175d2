//! A caller's own [`Problem`], as the verbs get it.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::json;

use super::inquiry::Inquiry;
use super::journals;
use super::report::Report;
use crate::base::{Result, input, limits, refuse, text};
use crate::engine::{Run, Settings};
use crate::problem::{
    Choice, Fault, Fingerprint, FiniteGroup, Label, Number, Permutations, Problem, claimed_symmetries,
};
use crate::puzzle::Colouring;
use crate::store::{Journal, Shard};
use crate::verb::{self, By, Instance, Purpose, Symmetric};

/// A [`Problem`] that has no mistake, with what is to be counted of it. It takes every [`Inquiry`] that needs no
/// board. A solution is whether each choice is made.
///
/// ```
/// // The most beads of a necklace of seven, no two side by side.
/// let mut problem = boardsat::Problem::new();
/// let black = [0, 1, 2, 3, 4, 5, 6].map(|x| problem.choice([(x, 0)]));
/// for bead in black {
///     problem.at_most_one([bead, (bead + 1) % 7]);
///     problem.grade(bead, 1);
/// }
/// problem.symmetry(black.map(|bead| (bead, (bead + 1) % 7)));
/// let count = problem.question()?.distinct()?.max()?.ask(&Default::default()).count()?.answer;
/// assert_eq!((count.number(), count.total()), (Some(3), 1u32.into()));
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone)]
pub struct CustomQuestion {
    problem: Arc<Problem>,
    generators: Arc<[Vec<Choice>]>,
    /// What those generate. Without classes it is only as much of that as an engine can afford.
    group: Arc<Permutations>,
    has_classes: bool,
    by: Option<By>,
    grade: Number,
    /// The grades that a solution may have, where a `min` or a `max` is being bisected.
    grades: Option<RangeInclusive<u32>>,
}

impl Problem {
    /// The question of all its solutions, as it now stands. Its statement and its symmetries are checked.
    pub fn question(&self) -> Result<CustomQuestion> {
        self.validate()?;
        let generators = claimed_symmetries(self)?;
        let affordable = |used| Permutations::generated(&generators[..used], &limits::HELPFUL_GROUP).ok();
        let group =
            (0..=generators.len()).map_while(affordable).last().expect("the trivial group is affordable");
        Ok(CustomQuestion {
            problem: Arc::new(self.clone()),
            generators: generators.into(),
            group: Arc::new(group),
            has_classes: false,
            by: None,
            grade: Number::Any,
            grades: None,
        })
    }
}

impl CustomQuestion {
    /// Asks for the classes under the group that the symmetries generate, which may have 4,000,000 elements at most.
    pub fn distinct(self) -> Result<Self> {
        let group = Arc::new(Permutations::generated(&self.generators, &limits::GROUP)?);
        Ok(CustomQuestion { group, has_classes: true, ..self })
    }

    /// Gives a count a line for each grade.
    pub fn by_grade(self) -> Self {
        CustomQuestion { by: Some(By::Number), ..self }
    }

    /// Asks only for the solutions of the lowest grade that occurs. [`Count::number`](crate::Count::number) has that.
    pub fn min(self) -> Result<Self> {
        self.optimising(Number::Min)
    }

    /// The same for the highest.
    pub fn max(self) -> Result<Self> {
        self.optimising(Number::Max)
    }

    fn optimising(self, grade: Number) -> Result<Self> {
        if self.problem.grades.is_empty() {
            refuse!("min, max and wcnf are for optimising, so the problem needs grades");
        }
        Ok(CustomQuestion { grade, ..self })
    }

    /// Starts an inquiry. Nothing is computed yet.
    pub fn ask<'a>(&'a self, settings: &'a Settings) -> Inquiry<'a, Self> {
        Inquiry::new(self, settings)
    }

    /// As [`Spec::journal`](crate::Spec::journal). A journal knows the problem by a fingerprint of its statement.
    pub fn journal(&self, path: &Path, shard: Option<Shard>, settings: &Settings) -> Result<Journal> {
        journals::open(&self.words(), [Ok(self.clone())].into_iter(), path, shard, settings)
    }

    /// As [`Spec::count_shard`](crate::Spec::count_shard).
    pub fn count_shard(&self, journal: &Journal, settings: &Settings) -> Result<()> {
        journals::count_only_shard(self, journal, settings).map(drop)
    }

    fn allowed_grades(&self) -> Option<RangeInclusive<u32>> {
        self.grade.fixed().map(|grade| grade as u32..=grade as u32).or(self.grades.clone())
    }
}

impl Inquiry<'_, CustomQuestion> {
    /// For each choice, the number of solutions that make it.
    pub fn heat(&self) -> Result<Report<Vec<BigUint>, CustomQuestion>> {
        self.answer(self.settings, |question, run| {
            Ok(verb::marginals(question, run)?.1.into_values().collect())
        })
    }
}

pub struct Permuted(Problem, Arc<Permutations>);

impl Symmetric for Permuted {
    type Group = Permutations;

    /// Permutations are slow to conjugate, and their groups may have many terms.
    const MOST_TO_CONJUGATE: usize = 2_000;

    fn problem(&self) -> &Problem {
        &self.0
    }

    /// Its only groups are generated by what passed the check when the question was made.
    fn fault(&self, _: &Permutations) -> Option<String> {
        None
    }

    fn image(&self, &element: &usize, choice: Choice) -> Choice {
        self.1.image(element, choice)
    }
}

impl Instance for CustomQuestion {
    type Group = Permutations;
    type Statement = Permuted;
    type Solution = Vec<bool>;
    type Colouring = Colouring;

    fn describe(&self) -> String {
        format!("solutions of a problem of {}", text::plural(self.problem.len(), "choice"))
    }

    fn words(&self) -> String {
        let mut words = json!({ "problem": self.problem.fingerprint().to_string(), "grade": self.grade.word(), "by": self.by });
        if self.has_classes {
            let symmetries = self
                .generators
                .iter()
                .fold(Fingerprint::EMPTY, |hash, images| hash.and(images.iter().copied()));
            words["up-to"] = json!(symmetries.to_string());
        }
        words.to_string()
    }

    fn place(&self) -> String {
        "grade".into()
    }

    fn state(&self, purpose: Purpose, settings: &Settings) -> Result<Permuted> {
        let (is_literal, is_graded) = match purpose {
            Purpose::Formula { is_literal, is_graded } => (is_literal, is_graded),
            Purpose::Optimum => (settings.needs_solver(), true),
            _ => (
                settings.needs_solver(),
                purpose == Purpose::Count && self.by.is_some() && self.grade == Number::Any,
            ),
        };
        let mut problem = Problem::clone(&self.problem);
        if let Some(grades) = self.allowed_grades() {
            problem.sum(grades, problem.graded_choices());
        }
        // Grades cost the engines time and memory.
        if !is_graded {
            problem.grades.clear();
        }
        problem.is_literal = is_literal;
        problem.tighten();
        Ok(Permuted(problem, self.group.clone()))
    }

    fn read(&self, _: &Permuted, values: &[bool]) -> Vec<bool> {
        values.to_vec()
    }

    fn values(&self, _: &Permuted, figure: &Vec<bool>) -> Vec<Option<bool>> {
        figure.iter().copied().map(Some).collect()
    }

    fn label(&self, _: &Permuted, choice: Choice) -> Label {
        Label::new("choice", [], self.problem.name(choice))
    }

    fn spots(&self, _: &Permuted, choice: Choice) -> Vec<Vec<u32>> {
        vec![vec![choice]]
    }

    fn cell_name(&self, choice: u32) -> String {
        self.problem.name(choice)
    }

    /// The choices that it makes.
    fn json(&self, solution: &Vec<bool>) -> serde_json::Value {
        solution.iter().positions(|&value| value).collect()
    }

    fn fault_in_json(&self, text: &str, _: &Run) -> Result<Option<Fault>> {
        let mut values = vec![false; self.problem.len()];
        for choice in serde_json::from_str::<Vec<usize>>(text)
            .map_err(|cause| input!("this is no list of choices: {cause}"))?
        {
            *values.get_mut(choice).ok_or_else(|| input!("there is no choice {choice}"))? = true;
        }
        Ok(self.check(&values).err())
    }

    fn check(&self, figure: &Vec<bool>) -> std::result::Result<(), Fault> {
        let grade = self.problem.grade_of(figure);
        if self.allowed_grades().is_some_and(|grades| !grades.contains(&grade)) {
            return Err(Fault::new([], format!("its grade is {grade}")));
        }
        self.problem.check(figure)
    }

    fn imposed_with(&self, element: usize) -> Vec<usize> {
        if element == 0 { Vec::new() } else { vec![element] }
    }

    fn has_classes(&self) -> bool {
        self.has_classes
    }

    fn classes(&self) -> Result<Permutations> {
        if self.has_classes {
            Ok(Permutations::clone(&self.group))
        } else {
            Permutations::generated(&[], &limits::GROUP)
        }
    }

    fn engine_group(&self) -> Option<Permutations> {
        limits::HELPFUL_GROUP.check(self.group.order()).is_ok().then(|| Permutations::clone(&self.group))
    }

    fn breaking_group(&self) -> Result<Permutations> {
        self.engine_group().map_or_else(|| Permutations::generated(&[], &limits::GROUP), Ok)
    }

    fn by(&self) -> Option<By> {
        self.by
    }

    fn number(&self) -> Number {
        self.grade
    }

    fn with_number(&self, grade: Number) -> Self {
        CustomQuestion { grade, ..self.clone() }
    }

    fn numbers(&self, _: &Settings) -> Result<RangeInclusive<u32>> {
        Ok(0..=self.problem.grades.iter().sum())
    }

    fn with_numbers(&self, grades: RangeInclusive<u32>) -> Option<Self> {
        Some(CustomQuestion { grades: Some(grades), ..self.clone() })
    }
}
