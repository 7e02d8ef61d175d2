//! A problem's choices, with their names, grades and symmetries.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::choice::{Choice, Point};
use super::constraint::Constraint;
use super::hidden::Hidden;
use super::label::Fault;
use crate::base::{Lists, Result, limits, refuse};

/// Boolean choices under constraints. Each assignment that meets them all is one solution.
///
/// The built-in puzzles are stated with these same methods. A mistake in a statement, such as a constraint
/// on a choice that was never created, is an [`Error::Input`](crate::Error::Input) from whatever is asked next.
///
/// ```
/// use boardsat::{Problem, Settings};
///
/// // Two of five cells in a row, not side by side.
/// let mut problem = Problem::new();
/// let cells: Vec<_> = (0..5).map(|x| problem.choice([(x, 0)])).collect();
/// for pair in cells.windows(2) {
///     problem.at_most_one(pair.iter().copied());
/// }
/// problem.exactly(2, cells);
/// assert_eq!(problem.count(&Settings::default())?, 6u32.into());
/// # Ok::<(), boardsat::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub(crate) points: Lists<Point>,
    pub(crate) constraints: Vec<Constraint>,
    /// A further demand, which only the encoder reads. `plan` keeps such a problem from the other engines.
    pub(crate) hidden: Option<Hidden>,
    /// What each choice adds to a solution's grade. Empty if there are no grades; the last may be missing.
    pub(crate) grades: Vec<u32>,
    /// The choices from this one on follow from those before it, and symmetries do not act on them.
    pub(crate) first_derived: Option<Choice>,
    /// Whether it is known that no solution makes all the defining choices that another makes.
    pub(crate) is_antichain: bool,
    /// Whether a sum that counting refutes stays as it is, for a solver to refute.
    pub(crate) is_literal: bool,
    /// Whether each solution is one choice: there is an exactly-one of them all, and the other constraints forbid some.
    pub(crate) is_catalogue: bool,
    /// For each choice among several values, the Boolean choice of each value.
    pub(super) domains: Vec<Vec<Choice>>,
    pub(super) outputs: Option<Outputs>,
    /// Each symmetry that the caller claims, as pairs of a choice and its image.
    pub(crate) symmetries: Vec<Vec<(Choice, Choice)>>,
    /// The first mistake in the statement.
    pub(crate) fault: Option<String>,
    pub(super) names: BTreeMap<Choice, String>,
}

/// Choices that follow from the others, and are there only for a symmetry to be imposed on.
#[derive(Clone, Debug)]
pub struct Outputs {
    pub choices: std::ops::Range<Choice>,
    /// How many constraints define them.
    pub definitions: usize,
}

impl Problem {
    /// A problem with no choices.
    ///
    /// ```
    /// assert_eq!(boardsat::Problem::new().count(&Default::default())?, 1u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn new() -> Problem {
        Problem::default()
    }

    /// Adds a choice that concerns these (x, y) places.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let domino = problem.choice([(0, 0), (1, 0)]);
    /// assert_eq!(domino, 0);
    /// ```
    pub fn choice(&mut self, places: impl IntoIterator<Item = Point>) -> Choice {
        self.points.push(places);
        self.len() as Choice - 1
    }

    /// Adds a choice with a name, which messages and the map of an export use.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let rook = problem.named("a rook on a1", [(0, 0)]);
    /// assert_eq!(problem.name(rook), "a rook on a1");
    /// ```
    pub fn named(&mut self, name: impl Into<String>, places: impl IntoIterator<Item = Point>) -> Choice {
        let choice = self.choice(places);
        self.names.insert(choice, name.into());
        choice
    }

    /// The name of a choice. One that was given none goes by its number.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let first = problem.choice([]);
    /// assert_eq!(problem.name(first), "choice 0");
    /// ```
    pub fn name(&self, choice: Choice) -> String {
        self.names.get(&choice).cloned().unwrap_or_else(|| format!("choice {choice}"))
    }

    /// All the choices so far.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let [_heads, _tails] = [problem.choice([]), problem.choice([])];
    /// problem.exactly_one(problem.choices());
    /// assert_eq!(problem.choices(), 0..2);
    /// ```
    pub fn choices(&self) -> std::ops::Range<Choice> {
        0..self.len() as Choice
    }

    /// Sets what a choice adds to the grade of each solution that makes it. The default is 0.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// for value in [1, 2, 3] {
    ///     let coin = problem.choice([]);
    ///     problem.grade(coin, value);
    /// }
    /// assert_eq!(problem.count_by_grade(&Default::default())?[&3], 2u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn grade(&mut self, choice: Choice, grade: u32) {
        if !self.choices().contains(&choice) {
            return self
                .find_fault(format!("choice {choice} gets a grade, but there are only {}", self.len()));
        }
        self.grades.resize(self.len(), 0);
        self.grades[choice as usize] = grade;
    }

    /// Claims a symmetry, as pairs of a choice and its image. Choices that are not listed stay in place.
    ///
    /// The symmetries generate the group for [`count_classes`](Self::count_classes), and save work in every
    /// count. Each is checked first: it must keep the grades, and carry every constraint onto a constraint.
    /// The image of an `any_of`, `at_most_one` or `exactly_one` need only follow from the others of
    /// those three kinds by unit propagation.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let [left, middle, right] = ["left", "middle", "right"].map(|name| problem.named(name, []));
    /// problem.at_most_one([left, middle]);
    /// problem.symmetry([(left, right), (right, left)]);
    /// assert!(problem.count(&Default::default()).is_err());
    ///
    /// problem.at_most_one([middle, right]);
    /// assert_eq!(problem.count_classes(&Default::default())?, 4u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn symmetry(&mut self, images: impl IntoIterator<Item = (Choice, Choice)>) {
        self.symmetries.push(images.into_iter().collect());
    }

    /// Adds a choice that follows from the defining ones. That cannot be checked, so it is not public.
    pub(crate) fn derived(&mut self, places: impl IntoIterator<Item = Point>) -> Choice {
        self.end_defining();
        self.choice(places)
    }

    /// All later choices are derived ones.
    pub(crate) fn end_defining(&mut self) {
        self.first_derived.get_or_insert(self.len() as Choice);
    }

    pub(crate) fn len(&self) -> usize {
        self.points.len()
    }

    /// The choices that tell solutions apart, on which symmetries act.
    pub(crate) fn defining(&self) -> std::ops::Range<Choice> {
        0..self.first_derived.unwrap_or(self.len() as Choice)
    }

    /// The choices of a catalogue that are not forbidden.
    pub(crate) fn entries(&self) -> Vec<Choice> {
        let mut is_allowed = vec![true; self.len()];
        let clauses =
            self.constraints.iter().filter(|constraint| matches!(constraint, Constraint::Clause(_)));
        for choice in clauses.flat_map(Constraint::choices) {
            is_allowed[choice as usize] = false;
        }
        self.choices().filter(|&choice| is_allowed[choice as usize]).collect()
    }

    pub(crate) fn has_graph(&self) -> bool {
        self.constraints.iter().any(|constraint| constraint.graph_size().is_some())
    }

    /// A point that all of these choices touch, as those of one cell of a tiling do.
    pub(crate) fn common_point(&self, choices: &[Choice]) -> Option<Point> {
        let points = |&choice: &Choice| &self.points[choice as usize];
        let is_common = |point: &&Point| choices.iter().all(|choice| points(choice).contains(point));
        points(choices.first()?).iter().find(is_common).copied()
    }

    pub(crate) fn grade_at(&self, choice: Choice) -> u32 {
        self.grades.get(choice as usize).copied().unwrap_or(0)
    }

    /// The terms of a sum that is the grade.
    pub(crate) fn graded_choices(&self) -> Vec<(Choice, u32)> {
        (0..).zip(self.grades.iter().copied()).filter(|&(_, grade)| grade > 0).collect()
    }

    pub(crate) fn grade_of(&self, values: &[bool]) -> u32 {
        self.grades.iter().zip(values).filter(|&(_, &value)| value).map(|(grade, _)| grade).sum()
    }

    /// Any hidden clauses are left to the solver that found the values.
    pub(crate) fn is_solved_by(&self, values: &[bool]) -> bool {
        self.constraints.iter().all(|constraint| constraint.holds(values))
    }

    pub(crate) fn check(&self, values: &[bool]) -> std::result::Result<(), Fault> {
        match self.constraints.iter().find(|constraint| !constraint.holds(values)) {
            Some(broken) => Err(Fault::new([], format!("it breaks {}", self.describe(broken)))),
            None => Ok(()),
        }
    }

    /// A constraint in words, for a message.
    pub(crate) fn describe(&self, constraint: &Constraint) -> String {
        let choices = constraint.choices();
        let names = choices.iter().take(4).map(|&choice| self.name(choice)).join(", ");
        format!(
            "the {} constraint on [{names}{}]",
            constraint.kind(),
            if choices.len() > 4 { ", ..." } else { "" }
        )
    }

    pub(super) fn find_fault(&mut self, fault: String) {
        self.fault.get_or_insert(fault);
    }

    pub(super) fn lacks(&self, choice: Choice) -> String {
        format!("a constraint names choice {choice}, but there are only {}", self.len())
    }

    /// Refuses a caller's statement if it has a mistake.
    pub(crate) fn validate(&self) -> Result<()> {
        if let Some(fault) = &self.fault {
            refuse!("{fault}");
        }
        limits::WEIGHT.check(self.grades.iter().map(|&grade| u64::from(grade)).sum::<u64>())?;
        let mut mentioned = self.constraints.iter().flat_map(Constraint::choices);
        match mentioned.find(|choice| !self.choices().contains(choice)) {
            Some(choice) => refuse!("{}", self.lacks(choice)),
            None => Ok(()),
        }
    }
}
