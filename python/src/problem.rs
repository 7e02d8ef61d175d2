//! A caller's own problem. Vertices come numbered, and each range of a sum with both its ends.

use std::ops::ControlFlow;
use std::sync::Arc;

use boardsat::encoding::Encodings;
use boardsat::{Choice, Engine, Error, Format, Point, Result, Settings, text};
use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::convert::{Int, int};
use crate::running::Running;
use crate::worker::{self, Worker};

type Edge = (Choice, [u32; 2]);

/// Work that is under way keeps the problem as it was when that began.
#[pyclass(module = "boardsat._core")]
#[derive(Default)]
pub struct Problem(Arc<boardsat::Problem>);

/// `_options.Method`: how to run, with what a built-in puzzle has in its keys `engine` and `encoding`.
#[derive(FromPyObject)]
pub struct Method {
    running: Running,
    engine: Option<String>,
    encoding: Vec<String>,
}

impl Method {
    /// How to run, and what completes the settings that this gives.
    fn split(self) -> (Arc<Running>, impl FnOnce(&Settings) -> Result<Settings> + Send) {
        let Method { running, engine, encoding } = self;
        let for_sat = running.option_for_sat().or((!encoding.is_empty()).then_some("encoding"));
        let complete = move |settings: &Settings| {
            let mut settings = settings.clone();
            for pair in encoding.iter().flat_map(|pairs| pairs.split(',')) {
                let (key, value) = Encodings::split_pair(pair)?;
                settings.encodings.choose(key, value)?;
            }
            let engine = text::choose("engine", engine.as_deref().unwrap_or("auto"), &Engine::NAMES)?;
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
            Ok(settings)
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
        work: impl FnOnce(&boardsat::Problem, &Settings) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (problem, (running, complete)) = (self.0.clone(), method.split());
        worker::run(py, &running, move |settings| work(&problem, &complete(settings)?))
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

    fn cycle(&mut self, edges: Vec<Edge>, through: Vec<u32>) {
        self.stated().cycle(edges, through);
    }

    fn path(&mut self, edges: Vec<Edge>, ends: [u32; 2], through: Vec<u32>) {
        self.stated().path(edges, ends, through);
    }

    fn count(&self, py: Python, method: Method, of_classes: bool) -> PyResult<Int> {
        let count = if of_classes { boardsat::Problem::count_classes } else { boardsat::Problem::count };
        self.ask(py, method, count).map(int)
    }

    fn count_by_grade(&self, py: Python, method: Method, of_classes: bool) -> PyResult<Vec<(u32, Int)>> {
        let count = if of_classes {
            boardsat::Problem::count_classes_by_grade
        } else {
            boardsat::Problem::count_by_grade
        };
        Ok(self.ask(py, method, count)?.into_iter().map(|(grade, count)| (grade, int(count))).collect())
    }

    fn solve(&self, py: Python, method: Method) -> PyResult<Option<Vec<bool>>> {
        self.ask(py, method, boardsat::Problem::solve)
    }

    fn solutions(&self, method: Method) -> PyResult<Assignments> {
        let (problem, (running, complete)) = (self.0.clone(), method.split());
        let worker = Worker::start(&running, problem.choices().len(), move |settings, give| {
            problem.list(&complete(settings)?, |values| match give(values.to_vec()) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            })
        })?;
        Ok(Assignments(Mutex::new(worker)))
    }

    fn sample(&self, py: Python, method: Method, number: usize) -> PyResult<Vec<Vec<bool>>> {
        self.ask(py, method, move |problem, settings| problem.sample(number, settings))
    }

    fn heat(&self, py: Python, method: Method) -> PyResult<Vec<Int>> {
        Ok(self.ask(py, method, boardsat::Problem::heat)?.into_iter().map(int).collect())
    }

    /// The formula, or else its map.
    fn export(&self, py: Python, method: Method, format: String, wants_map: bool) -> PyResult<Vec<u8>> {
        self.ask(py, method, move |problem, settings| {
            let write = if wants_map { boardsat::Problem::export_map } else { boardsat::Problem::export };
            let mut written = Vec::new();
            write(problem, text::choose("format", &format, &Format::NAMES)?, settings, &mut written)?;
            Ok(written)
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
