//! The common inquiries about a caller's own [`Problem`], with only their answers.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::custom::CustomQuestion;
use crate::base::{Error, Result};
use crate::cnf::Format;
use crate::cnf::answer::{self, Notation, Variables};
use crate::engine::{Run, Settings};
use crate::problem::Problem;
use crate::verb;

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
        Ok(self.question()?.ask(settings).count()?.answer.total())
    }

    /// The number of solutions of each grade that occurs.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// for x in 0..4 {
    ///     let piece = problem.choice([(x, 0)]);
    ///     problem.grade(piece, 1);
    /// }
    /// let counts = problem.count_by_grade(&Default::default())?;
    /// assert!(counts.into_values().eq([1u32, 4, 6, 4, 1].map(Into::into)));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn count_by_grade(&self, settings: &Settings) -> Result<BTreeMap<u32, BigUint>> {
        Ok(self.question()?.by_grade().ask(settings).count()?.answer.into_counts())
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
        Ok(self.question()?.distinct()?.ask(settings).count()?.answer.total())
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
        Ok(self.question()?.distinct()?.by_grade().ask(settings).count()?.answer.into_counts())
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
        Ok(self.question()?.ask(settings).solve()?.answer.ok())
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
        verb::list(&self.question()?, &Run::new(settings), &mut |values| Ok(visit(&values)))
    }

    /// So many solutions, each exactly uniform and independent of the others, or none if there is none.
    /// [`Settings::seed`] fixes them.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let faces = [(); 6].map(|()| problem.choice([]));
    /// problem.exactly_one(faces);
    /// let throws = problem.sample(600, &Default::default())?;
    /// assert!((70..130).contains(&throws.iter().filter(|values| values[5]).count()));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn sample(&self, number: usize, settings: &Settings) -> Result<Vec<Vec<bool>>> {
        let mut drawn = Vec::new();
        self.question()?.ask(settings).sample(number as u64, |_, values| {
            drawn.push(values);
            Ok(())
        })?;
        Ok(drawn)
    }

    /// For each choice, the number of solutions that make it.
    ///
    /// ```
    /// let mut problem = boardsat::Problem::new();
    /// let [left, middle, right] = [0, 1, 2].map(|x| problem.choice([(x, 0)]));
    /// problem.at_most_one([left, middle]);
    /// problem.at_most_one([middle, right]);
    /// assert_eq!(problem.heat(&Default::default())?, [2u32, 1, 2].map(Into::into));
    /// # Ok::<(), boardsat::Error>(())
    /// ```
    pub fn heat(&self, settings: &Settings) -> Result<Vec<BigUint>> {
        Ok(self.question()?.ask(settings).heat()?.answer)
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
        self.to_export(format)?.ask(settings).export(format, Some(out), None).map(drop)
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
        self.to_export(format)?.ask(settings).export(format, None, Some(out)).map(drop)
    }

    fn to_export(&self, format: Format) -> Result<CustomQuestion> {
        if format == Format::Wcnf { self.question()?.max() } else { self.question() }
    }

    /// Reads what a SAT solver printed for an export, as whether each choice is made. Its first model is checked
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
        let models = answer::read(answer, Variables::First(self.len() as u32), Notation::Dimacs)?;
        let Some(model) = models.into_iter().next() else { return Ok(None) };
        // A solver leaves out a choice only if no clause needs it.
        let values: Vec<bool> = model.into_iter().map(|value| value == Some(true)).collect();
        self.check(&values).map_err(|fault| Error::Solver(format!("the answer is false: {fault}")))?;
        Ok(Some(values))
    }
}
