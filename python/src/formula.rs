//! Reading an export back.

use std::path::Path;
use std::sync::Arc;

use boardsat::{CnfFile, Exported};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::solution::Solution;
use crate::worker;

/// Making so many lists takes some milliseconds.
const CLAUSES_BETWEEN_PAUSES: usize = 1 << 15;

#[pyfunction]
pub fn clauses(py: Python<'_>, dimacs: Vec<u8>) -> PyResult<Bound<'_, PyList>> {
    let file =
        worker::run(py, &Arc::default(), move |_| CnfFile::read(&dimacs[..], Path::new("the formula")))?;
    let clauses = PyList::empty(py);
    for (number, clause) in (1..).zip(file.clauses()) {
        clauses.append(PyList::new(py, clause.iter().map(|lit| lit.to_ipasir()))?)?;
        if number % CLAUSES_BETWEEN_PAUSES == 0 {
            // Other threads get a turn, and so does Ctrl-C.
            py.detach(|| ());
            py.check_signals()?;
        }
    }
    Ok(clauses)
}

/// `answer` is what a solver prints.
#[pyfunction]
pub fn decode(py: Python, dimacs: Vec<u8>, answer: String) -> PyResult<Option<Solution>> {
    worker::run(py, &Arc::default(), move |settings| {
        let exported = Exported::read(&dimacs[..], Path::new("the formula"))?;
        let report = exported.decode(answer.as_bytes(), Path::new("the model"), settings)?;
        Ok(report.answer.ok().map(|figure| Solution { question: Arc::new(report.question), figure }))
    })
}
