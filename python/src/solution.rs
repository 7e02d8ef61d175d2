//! Solutions, one at a time and in a stream.

use std::sync::Arc;

use boardsat::draw::Sheet;
use boardsat::{Error, Model, Question};
use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::convert::exception;
use crate::pictures::Drawable;
use crate::worker::{self, Worker};

#[pyclass(frozen, module = "boardsat._core")]
pub struct Solution {
    /// As it was settled.
    pub question: Arc<Question>,
    pub figure: boardsat::Solution,
}

#[pymethods]
impl Solution {
    fn grid(&self) -> Vec<Vec<Option<u32>>> {
        self.figure.grid()
    }

    fn tiles(&self) -> &[String] {
        self.figure.tiles()
    }

    fn uncovered(&self) -> Option<Vec<String>> {
        self.figure.uncovered()
    }

    fn links(&self) -> Option<Vec<[String; 2]>> {
        self.figure.links()
    }

    fn pieces(&self) -> Vec<&str> {
        self.figure.pieces()
    }

    fn text(&self) -> String {
        self.figure.to_string()
    }

    fn json(&self) -> String {
        self.question.json(&self.figure).to_string()
    }

    fn description(&self) -> String {
        self.question.describe()
    }

    fn model(&self) -> String {
        self.question.to_toml()
    }

    fn drawable(&self) -> Drawable {
        Drawable::figure(self.question.clone(), self.figure.clone(), None)
    }
}

/// The solution whose `model` and `json` these are.
#[pyfunction]
pub fn restore(py: Python, model: String, json: String) -> PyResult<Solution> {
    worker::run(py, &Arc::default(), move |settings| {
        let solution_of = |model: Model| {
            let question = model.question()?;
            let figure =
                question.verify(&json, settings)?.map_err(|fault| Error::Input(fault.to_string()))?;
            Ok(Solution { question: Arc::new(question), figure })
        };
        // A pickle of the first reading does not say so.
        let model = Model::parse(&model)?;
        solution_of(model.clone()).or_else(|_: Error| solution_of(model.with("reading", "1")?))
    })
}

/// The first solution gives the sheet its title.
#[pyfunction]
pub fn sheet(solutions: Bound<PyAny>) -> PyResult<Drawable> {
    let (mut sheet, mut question) = (Sheet::default(), None);
    for solution in solutions.try_iter()? {
        let solution = solution?.cast_into::<Solution>()?;
        question.get_or_insert_with(|| solution.get().question.clone());
        sheet.add(solution.get().figure.clone()).map_err(exception)?;
    }
    let question = question.ok_or_else(|| exception(Error::Input("a sheet needs a solution".into())))?;
    Ok(Drawable::new(question, move |look| sheet.picture(look)))
}

/// The lock is never waited for: it only makes the worker `Sync`, as PyO3 asks.
#[pyclass(module = "boardsat._core")]
pub struct Solutions(pub Mutex<Worker<Solution>>);

#[pymethods]
impl Solutions {
    fn take(&mut self, py: Python) -> PyResult<Vec<Solution>> {
        self.0.get_mut().take(py)
    }
}
