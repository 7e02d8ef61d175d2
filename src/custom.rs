//! What can be asked of a caller's own [`Problem`]. It goes the way of a built-in puzzle from its terms on.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::error::{Error, Result, input, refuse};
use crate::export::Format;
use crate::group::{FiniteGroup, Permutations};
use crate::limits;
use crate::plan::{self, Finding};
use crate::problem::{Checker, Choice, Constraint, Problem, Tally};
use crate::run::{Run, Settings};
use crate::solver::answer::{self, Variables};
use crate::terms::{self, Document, Label, Stage, Symmetric};

/// A caller's problem that has no mistake, and whose symmetries have passed the check.
struct Checked<'a> {
    as_stated: &'a Problem,
    tightened: Problem,
    generators: Vec<Vec<Choice>>,
    /// What the generators generate, or as much of it as is used.
    group: Permutations,
}

impl<'a> Checked<'a> {
    /// With as many of the first symmetries as an engine can afford to use.
    fn new(problem: &'a Problem) -> Result<Self> {
        problem.validate()?;
        let (mut generators, mut group) = (Vec::new(), Permutations::generated(&[], &limits::HELPFUL_GROUP)?);
        if !problem.symmetries.is_empty() {
            let checker = Checker::new(problem, &problem.constraints);
            for (number, pairs) in (1..).zip(&problem.symmetries) {
                let images =
                    images(problem, pairs).and_then(|images| checker.fault(&images).map_or(Ok(images), Err));
                generators.push(
                    images
                        .map_err(|fault| input!("symmetry {number} is not one of this problem: {fault}"))?,
                );
            }
        }
        for used in 1..=generators.len() {
            let Ok(larger) = Permutations::generated(&generators[..used], &limits::HELPFUL_GROUP) else {
                break;
            };
            group = larger;
        }
        let mut tightened = problem.clone();
        tightened.tighten();
        Ok(Checked { as_stated: problem, tightened, generators, group })
    }

    fn with_whole_group(self) -> Result<Self> {
        Ok(Checked { group: Permutations::generated(&self.generators, &limits::GROUP)?, ..self })
    }

    /// Grades cost the engines time and memory.
    fn without_grades(mut self) -> Self {
        self.tightened.grades.clear();
        self
    }

    fn stage(&self, settings: &Settings) -> Stage<'_, Self> {
        let is_affordable = limits::HELPFUL_GROUP.check(self.group.order()).is_ok();
        let is_wanted = settings.uses_symmetry() || settings.asks_to_break_symmetry();
        Stage::new(self, (is_affordable && is_wanted).then(|| self.group.clone()))
    }

    fn count(&self, settings: &Settings) -> Result<Tally> {
        plan::count(self.stage(settings).term(&[]).job(), &Run::new(settings))
    }

    fn count_classes(&self, settings: &Settings) -> Result<BTreeMap<u32, BigUint>> {
        let summands = terms::burnside(&self.group, |element| vec![element]);
        let denominator = terms::denominator(&summands);
        let numerators = terms::add_up(
            &self.stage(settings),
            &summands,
            denominator,
            |_, grade| grade,
            &Run::new(settings),
        )?;
        terms::divided(numerators, denominator).ok_or_else(terms::not_whole)
    }

    /// All the solutions, unless the settings ask to break the symmetry.
    fn export(&self, settings: &Settings, write: impl FnOnce(&Document) -> Result<()>) -> Result<()> {
        let stage = Stage::new(self, settings.asks_to_break_symmetry().then(|| self.group.clone()));
        write(&Document::new(stage.term(&[]).job(), &Run::new(settings))?)
    }
}

impl Symmetric for Checked<'_> {
    type Group = Permutations;

    fn problem(&self) -> &Problem {
        &self.tightened
    }

    fn as_stated(&self) -> &[Constraint] {
        &self.as_stated.constraints
    }

    fn image(&self, &element: &usize, choice: Choice) -> Choice {
        self.group.image(element, choice)
    }
}

/// The image of every choice, or what is wrong with the pairs.
fn images(problem: &Problem, pairs: &[(Choice, Choice)]) -> std::result::Result<Vec<Choice>, String> {
    let mut listed = vec![None; problem.len()];
    for &(choice, image) in pairs {
        match listed.get_mut(choice as usize) {
            None => return Err(format!("it moves choice {choice}, but there are only {}", problem.len())),
            Some(Some(earlier)) if *earlier != image => {
                return Err(format!("it gives {} two images", problem.name(choice)));
            }
            Some(listed) => *listed = Some(image),
        }
    }
    Ok(problem.choices().zip(listed).map(|(choice, image)| image.unwrap_or(choice)).collect())
}

impl Problem {
    /// The exact number of solutions.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// for x in 0..100 {
    ///     problem.choice([(x, 0)]);
    /// }
    /// assert_eq!(problem.count(&Default::default())?, boardsat::BigUint::from(2u8).pow(100));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn count(&self, settings: &Settings) -> Result<BigUint> {
        Ok(Checked::new(self)?.without_grades().count(settings)?.total())
    }

    /// The number of solutions of each grade that occurs. [`grade`](Self::grade) has an example.
    pub fn count_by_grade(&self, settings: &Settings) -> Result<BTreeMap<u32, BigUint>> {
        Ok(Checked::new(self)?.count(settings)?.iter().map(|(grade, count)| (grade, count.clone())).collect())
    }

    /// The number of classes of solutions under the group that the [symmetries](Self::symmetry) generate.
    /// Nothing is listed, but the group may have at most 4,000,000 elements.
    ///
    /// ```
    /// // Necklaces of six beads in two colours.
    /// let mut problem = boardsat::Problem::new();
    /// let black = [0, 1, 2, 3, 4, 5].map(|x| problem.choice([(x, 0)]));
    /// problem.symmetry((0..6).map(|bead| (black[bead], black[(bead + 1) % 6])));
    /// assert_eq!(problem.count_classes(&Default::default())?, 14u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn count_classes(&self, settings: &Settings) -> Result<BigUint> {
        Ok(Checked::new(self)?.with_whole_group()?.without_grades().count_classes(settings)?.values().sum())
    }

    /// The number of classes of each grade that occurs.
    ///
    /// ```
    /// // Necklaces of six beads, three of them black.
    /// let mut problem = boardsat::Problem::new();
    /// let black = [0, 1, 2, 3, 4, 5].map(|x| problem.choice([(x, 0)]));
    /// problem.symmetry((0..6).map(|bead| (black[bead], black[(bead + 1) % 6])));
    /// for bead in black {
    ///     problem.grade(bead, 1);
    /// }
    /// assert_eq!(problem.count_classes_by_grade(&Default::default())?[&3], 4u32.into());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn count_classes_by_grade(&self, settings: &Settings) -> Result<BTreeMap<u32, BigUint>> {
        Checked::new(self)?.with_whole_group()?.count_classes(settings)
    }

    /// One solution, as whether each choice is made.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let [a, b] = [problem.choice([]), problem.choice([])];
    /// problem.exactly_one([a, b]);
    /// problem.any_of([], [a]);
    /// assert_eq!(problem.solve(&Default::default())?, Some(vec![false, true]));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn solve(&self, settings: &Settings) -> Result<Option<Vec<bool>>> {
        let checked = Checked::new(self)?.without_grades();
        let finding = plan::find(checked.stage(settings).term(&[]).job(), &Run::new(settings))?;
        Ok(if let Finding::One(values) = finding { Some(values) } else { None })
    }

    /// Passes each solution to `visit`, until that breaks.
    ///
    /// ```
    /// let (mut problem, mut solutions) = (boardsat::Problem::new(), Vec::new());
    /// problem.choice([]);
    /// problem.list(&Default::default(), |values| {
    ///     solutions.push(values.to_vec());
    ///     std::ops::ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(solutions.len(), 2);
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn list(&self, settings: &Settings, mut visit: impl FnMut(&[bool]) -> ControlFlow<()>) -> Result<()> {
        plan::list(&Checked::new(self)?.tightened, &Run::new(settings), &mut |values| Ok(visit(values)))
    }

    /// Writes a complete formula, in which choice `i` is variable `i + 1`. It has every solution, or at least
    /// one of each class if [`Settings::break_symmetry`] asks for that. [`Format::Wcnf`] asks for the highest grade.
    ///
    /// ```
    /// let (mut problem, mut cnf) = (boardsat::Problem::new(), Vec::new());
    /// let pair = [problem.choice([]), problem.choice([])];
    /// problem.exactly_one(pair);
    /// problem.export(boardsat::Format::Dimacs, &Default::default(), &mut cnf)?;
    /// assert!(cnf.starts_with(b"p cnf 2 2\n") && cnf.ends_with(b"1 2 0\n-1 -2 0\n"));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn export(&self, format: Format, settings: &Settings, out: &mut dyn Write) -> Result<()> {
        if format == Format::Wcnf && self.grades.is_empty() {
            refuse!("wcnf is for optimising, so the problem needs grades");
        }
        Checked::new(self)?
            .export(settings, |document| document.write(format, Vec::new(), |c| self.grade_at(c), out))
    }

    /// Says what the variables of [`export`](Self::export) mean under the same arguments: a line of JSON
    /// for each choice, and then one for each run of auxiliary variables.
    ///
    /// ```
    /// let (mut problem, mut map) = (boardsat::Problem::new(), Vec::new());
    /// problem.named("heads", []);
    /// problem.export_map(boardsat::Format::Dimacs, &Default::default(), &mut map)?;
    /// assert_eq!(map.trim_ascii(), br#"{"var":1,"kind":"choice","cells":[],"name":"heads"}"#);
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn export_map(&self, format: Format, settings: &Settings, out: &mut dyn Write) -> Result<()> {
        let label = |choice| Label { kind: "choice", cells: Vec::new(), name: self.name(choice) };
        Checked::new(self)?.export(settings, |document| document.write_map(format, label, out))
    }

    /// Reads what a SAT solver printed for an export, as whether each choice is made. A model is checked
    /// against the constraints. `None` is the solver's word that there is no solution, which is not checked.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let pair = [problem.choice([]), problem.choice([])];
    /// problem.exactly_one(pair);
    /// assert_eq!(problem.decode("s SATISFIABLE\nv -1 2 0\n")?, Some(vec![false, true]));
    /// assert!(problem.decode("s SATISFIABLE\nv 1 2 0\n").is_err());
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn decode(&self, answer: &str) -> Result<Option<Vec<bool>>> {
        self.validate()?;
        let Some(model) = answer::read(answer, Variables::First(self.len() as u32))? else { return Ok(None) };
        // A solver leaves out a choice only if no clause needs it.
        let values: Vec<bool> = model.into_iter().map(|value| value == Some(true)).collect();
        match self.constraints.iter().find(|constraint| !constraint.holds(&values)) {
            Some(broken) => {
                Err(Error::Solver(format!("the answer is false: it breaks {}", self.describe(broken))))
            }
            None => Ok(Some(values)),
        }
    }
}
