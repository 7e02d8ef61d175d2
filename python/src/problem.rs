//! A caller's own problem. Vertices come numbered, and each range of a sum with both its ends.

use std::path::PathBuf;
use std::sync::Arc;

use boardsat::encoding::Encodings;
use boardsat::{Choice, CnfFile, CustomQuestion, Engine, Error, Format, Point, Result, Settings, text};
use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::convert::{Int, int};
use crate::running::Running;
use crate::stored::{self, Rows};
use crate::worker::{self, Worker};

type Edge = (Choice, [u32; 2]);

/// Work that is under way keeps the problem as it was when that began.
#[pyclass(module = "boardsat._core")]
#[derive(Default)]
pub struct Problem(Arc<boardsat::Problem>);

/// `_options.Method`: how to run, with what a built-in puzzle has in its keys.
#[derive(FromPyObject)]
pub struct Method {
    running: Running,
    engine: Option<String>,
    encoding: Vec<String>,
    distinct: bool,
    by_grade: bool,
    /// `min` or `max`.
    grade: Option<String>,
}

impl Method {
    /// How to run, and what makes the question and completes the settings that this gives.
    fn split(
        self,
        problem: Arc<boardsat::Problem>,
    ) -> (Arc<Running>, impl FnOnce(&Settings) -> Result<(CustomQuestion, Settings)> + Send) {
        let Method { running, engine, encoding, distinct, by_grade, grade } = self;
        let for_sat = running.option_for_sat().or((!encoding.is_empty()).then_some("encoding"));
        let complete = move |settings: &Settings| {
            let mut question = problem.question()?;
            if distinct {
                question = question.distinct()?;
            }
            if by_grade {
                question = question.by_grade();
            }
            if let Some(word) = grade {
                let is_min = text::choose("grade", &word, &[("min", true), ("max", false)])?;
                question = if is_min { question.min()? } else { question.max()? };
            }
            let mut settings = settings.clone();
            for pair in encoding.iter().flat_map(|pairs| pairs.split(',')) {
                let (key, value) = Encodings::split_pair(pair)?;
                settings.encodings.choose(key, value)?;
            }
            let engine = text::choose("engine", engine.as_deref().unwrap_or("auto"), &Engine::names())?;
            settings.engine = match (for_sat, engine) {
                (None, _) => engine,
                (Some(_), Engine::Auto | Engine::Sat) => Engine::Sat,
                (Some(option), _) => {
                    return Err(Error::Input(format!(
                        "{option} belongs to the sat engine, not to {}",
                        engine.name()
                    )));
                }
            };
            Ok((question, settings))
        };
        (Arc::new(running), complete)
    }
}

impl Problem {
    fn stated(&mut self) -> &mut boardsat::Problem {
        Arc::make_mut(&mut self.0)
    }

    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        method: Method,
        work: impl FnOnce(&CustomQuestion, &Settings) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (running, complete) = method.split(self.0.clone());
        worker::run(py, &running, move |settings| {
            let (question, settings) = complete(settings)?;
            work(&question, &settings)
        })
    }
}

#[pymethods]
impl Problem {
    #[new]
    fn new() -> Problem {
        Problem::default()
    }

    /// It shares the statement until one of the two is added to. Questions go to a copy, so that another thread may
    /// go on stating meanwhile.
    fn copy(&self) -> Problem {
        Problem(self.0.clone())
    }

    fn choice(&mut self, places: Vec<Point>) -> Choice {
        self.stated().choice(places)
    }

    fn named(&mut self, name: String, places: Vec<Point>) -> Choice {
        self.stated().named(name, places)
    }

    fn choice_among(&mut self, values: usize, places: Vec<Point>) -> Vec<Choice> {
        self.stated().choice_among(values, places)
    }

    fn name(&self, choice: Choice) -> String {
        self.0.name(choice)
    }

    fn choices(&self) -> Choice {
        self.0.choices().end
    }

    fn grade(&mut self, choice: Choice, grade: u32) {
        self.stated().grade(choice, grade);
    }

    fn symmetry(&mut self, images: Vec<(Choice, Choice)>) {
        self.stated().symmetry(images);
    }

    fn any_of(&mut self, chosen: Vec<Choice>, unchosen: Vec<Choice>) {
        self.stated().any_of(chosen, unchosen);
    }

    fn at_most_one(&mut self, choices: Vec<Choice>) {
        self.stated().at_most_one(choices);
    }

    fn exactly_one(&mut self, choices: Vec<Choice>) {
        self.stated().exactly_one(choices);
    }

    fn exactly(&mut self, number: u32, choices: Vec<Choice>) {
        self.stated().exactly(number, choices);
    }

    fn sum(&mut self, least: u32, most: u32, terms: Vec<(Choice, u32)>) {
        self.stated().sum(least..=most, terms);
    }

    fn count_in(
        &mut self,
        counts: Vec<(u32, u32)>,
        choices: Vec<Choice>,
        if_chosen: Vec<Choice>,
        if_unchosen: Vec<Choice>,
    ) {
        let counts = counts.into_iter().map(|(least, most)| least..=most);
        self.stated().count_in(counts, choices, if_chosen, if_unchosen);
    }

    fn odd(&mut self, choices: Vec<Choice>) {
        self.stated().odd(choices);
    }

    fn even(&mut self, choices: Vec<Choice>) {
        self.stated().even(choices);
    }

    fn connected(&mut self, members: Vec<Choice>, neighbours: Vec<(Choice, Choice)>) {
        self.stated().connected(&members, neighbours);
    }

    fn spanning(&mut self, vertices: Vec<u32>, links: Vec<Edge>, cuts: Vec<Edge>) {
        self.stated().spanning(vertices, links, cuts);
    }

    fn acyclic(&mut self, edges: Vec<Edge>) {
        self.stated().acyclic(edges);
    }

    fn components(&mut self, vertices: Vec<u32>, cuts: Vec<Edge>, number: (u32, u32), sizes: (u32, u32)) {
        self.stated().components(vertices, cuts, number.0..=number.1, sizes.0..=sizes.1);
    }

    fn cycle(&mut self, edges: Vec<Edge>, through: Vec<u32>) {
        self.stated().cycle(edges, through);
    }

    fn path(&mut self, edges: Vec<Edge>, ends: [u32; 2], through: Vec<u32>) {
        self.stated().path(edges, ends, through);
    }

    fn count(
        &self,
        py: Python,
        method: Method,
        journal: Option<PathBuf>,
        certificate: Option<PathBuf>,
    ) -> PyResult<Rows> {
        self.ask(py, method, |question, settings| {
            let inquiry = question.ask(settings);
            let report = match (journal, certificate) {
                (_, Some(folder)) => inquiry.certify_count(stored::empty_folder(&folder)?)?,
                (Some(path), None) => {
                    let journal = question.journal(&path, None, settings)?;
                    let report = inquiry.keeping(&journal)?.count();
                    journal.sync().and(report)?
                }
                (None, None) => inquiry.count()?,
            };
            Ok(stored::rows(&report.answer))
        })
    }

    fn count_shard(&self, py: Python, method: Method, shard: String, journal: PathBuf) -> PyResult<bool> {
        self.ask(py, method, move |question, settings| {
            let journal = question.journal(&journal, Some(shard.parse()?), settings)?;
            let outcome = stored::is_finished(question.count_shard(&journal, settings));
            journal.sync().and(outcome)
        })
    }

    fn estimate(&self, py: Python, method: Method) -> PyResult<stored::Estimate> {
        self.ask(py, method, |question, settings| {
            Ok(stored::estimate(question.ask(settings).estimate(stored::PATIENCE)?.answer))
        })
    }

    fn solve(&self, py: Python, method: Method, certificate: Option<PathBuf>) -> PyResult<Option<Vec<bool>>> {
        self.ask(py, method, |question, settings| {
            let report = match certificate {
                Some(folder) => question.ask(settings).certify_solution(stored::empty_folder(&folder)?)?,
                None => question.ask(settings).solve()?,
            };
            Ok(report.answer.ok())
        })
    }

    fn solutions(&self, method: Method) -> PyResult<Assignments> {
        let (running, complete) = method.split(self.0.clone());
        let worker = Worker::start(&running, self.0.choices().len(), move |settings, give| {
            let (question, settings) = complete(settings)?;
            question.ask(&settings).list(u64::MAX, |_, values| give(values)).map(drop)
        })?;
        Ok(Assignments(Mutex::new(worker)))
    }

    fn sample(&self, py: Python, method: Method, number: u64) -> PyResult<Vec<Vec<bool>>> {
        self.ask(py, method, move |question, settings| {
            let mut drawn = Vec::new();
            question.ask(settings).sample(number, |_, values| {
                drawn.push(values);
                Ok(())
            })?;
            Ok(drawn)
        })
    }

    fn heat(&self, py: Python, method: Method) -> PyResult<Vec<Int>> {
        self.ask(py, method, |question, settings| {
            Ok(question.ask(settings).heat()?.answer.into_iter().map(int).collect())
        })
    }

    /// The formula, and its map if that is wanted.
    fn export(
        &self,
        py: Python,
        method: Method,
        format: String,
        wants_map: bool,
    ) -> PyResult<(Vec<u8>, Vec<u8>)> {
        self.ask(py, method, move |question, settings| {
            let format = text::choose("format", &format, &Format::NAMES)?;
            let mut formula = Vec::new();
            let mut map = Vec::new();
            question.ask(settings).export(format, Some(&mut formula), wants_map.then_some(&mut map))?;
            Ok((formula, map))
        })
    }

    /// Whether the formula is right, and the words for that.
    fn check(&self, py: Python, method: Method, formula: Vec<u8>) -> PyResult<(bool, String)> {
        self.ask(py, method, move |question, settings| {
            let file = CnfFile::read(&formula[..], "the formula".as_ref())?;
            let assessment = question.ask(settings).check(&file)?.answer;
            Ok((assessment.flaw.is_none(), assessment.to_string()))
        })
    }

    fn check_certificate(
        &self,
        py: Python,
        method: Method,
        folder: PathBuf,
        checker: PathBuf,
    ) -> PyResult<stored::Verdict> {
        self.ask(py, method, move |question, settings| {
            let checked = question.ask(settings).check_certificate(&folder, &checker)?;
            Ok(stored::verdict(checked, |_| "it is of this problem".into()))
        })
    }

    fn decode(&self, py: Python, answer: String) -> PyResult<Option<Vec<bool>>> {
        let problem = self.0.clone();
        worker::run(py, &Arc::default(), move |_| problem.decode(&answer))
    }
}

/// As [`Solutions`](crate::solution::Solutions), of a problem.
#[pyclass(module = "boardsat._core")]
pub struct Assignments(Mutex<Worker<Vec<bool>>>);

#[pymethods]
impl Assignments {
    fn take(&mut self, py: Python) -> PyResult<Vec<Vec<bool>>> {
        self.0.get_mut().take(py)
    }
}
