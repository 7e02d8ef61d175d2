//! Encodings that are written in Python. Each constraint crosses with variables of its own, numbered from 2, while
//! 1 always holds. So the function's clauses for one shape serve every constraint of that shape.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use boardsat::encoding::{self, Encoding, Encodings, Formula, Lit, Network};
use boardsat::{Error, Result};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use crate::convert::exception;
use crate::worker;

/// As `_encodings.Registered` has it.
#[derive(Clone, FromPyObject)]
pub struct Registered {
    key: String,
    name: String,
    keeps_count: bool,
    #[pyo3(from_py_with = shared)]
    encode: Arc<Py<PyAny>>,
}

fn shared(function: &Bound<PyAny>) -> PyResult<Arc<Py<PyAny>>> {
    Ok(Arc::new(function.clone().unbind()))
}

impl Registered {
    pub fn encoding(&self) -> Encoding {
        let encode = self.encode.clone();
        let encoding = match self.key.as_str() {
            "amo" => Encoding::at_most_one(&self.name, move |lits: &[Lit], formula: &mut Formula| {
                let mut numbers = Numbers::new();
                let lits = numbers.of_each(lits.iter().copied());
                numbers.add(&encode, (lits,), formula)
            }),
            "cardinality" => Encoding::cardinality(
                &self.name,
                move |terms: &[(Lit, u32)], total: u32, formula: &mut Formula| {
                    let mut numbers = Numbers::new();
                    let terms: Vec<_> =
                        terms.iter().map(|&(lit, weight)| (numbers.of(lit), weight)).collect();
                    numbers.add(&encode, (terms, total), formula)
                },
            ),
            _ => Encoding::connectivity(&self.name, move |network: &Network, formula: &mut Formula| {
                let mut numbers = Numbers::new();
                let present = numbers.of_each(network.present.iter().copied());
                let root = numbers.of_each(network.root.iter().copied());
                let links =
                    network.links.iter().map(|link| (link.ends[0], link.ends[1], numbers.of(link.on)));
                let links: Vec<_> = links.collect();
                numbers.add(&encode, (present, root, links, network.is_cycle), formula)
            }),
        };
        if self.keeps_count { encoding.keeping_count() } else { encoding }
    }
}

struct Numbers {
    /// What each number stands for, from 1 on.
    lits: Vec<Lit>,
    known: HashMap<Lit, i32>,
}

impl Numbers {
    fn new() -> Numbers {
        Numbers {
            lits: vec![Formula::TRUE],
            known: HashMap::from([(Formula::TRUE, 1), (Formula::FALSE, -1)]),
        }
    }

    fn of(&mut self, lit: Lit) -> i32 {
        if !self.known.contains_key(&lit) {
            self.lits.push(lit);
            let number = self.lits.len() as i32;
            self.known.extend([(lit, number), (!lit, -number)]);
        }
        self.known[&lit]
    }

    fn of_each(&mut self, lits: impl Iterator<Item = Lit>) -> Vec<i32> {
        lits.map(|lit| self.of(lit)).collect()
    }

    /// Python has seen to it that the literals are among the variables.
    fn add(
        mut self,
        encode: &Py<PyAny>,
        arguments: impl for<'py> PyCallArgs<'py>,
        formula: &mut Formula,
    ) -> Result<()> {
        let call = |py: Python| -> PyResult<(usize, Vec<Vec<i32>>)> {
            encode.call1(py, (self.lits.len(),))?.call1(py, arguments)?.extract(py)
        };
        let called = Python::try_attach(call).ok_or(Error::Stopped(boardsat::Stop::Terminated))?;
        let failed =
            |raised| Error::Io { action: "an encoding failed".into(), source: io::Error::other(raised) };
        let (variables, clauses) = called.map_err(failed)?;
        formula.expect(clauses.len())?;
        self.lits.resize_with(variables, || formula.variable());
        for clause in clauses {
            let lit = |number: i32| self.lits[number.unsigned_abs() as usize - 1];
            formula
                .clause(clause.into_iter().map(|number| if number > 0 { lit(number) } else { !lit(number) }));
        }
        Ok(())
    }
}

/// The exception of an encoding's function, if that is what ended the work.
pub fn raised_in(error: Error) -> std::result::Result<PyErr, Error> {
    match error {
        Error::Io { source, .. } if source.get_ref().is_some_and(|cause| cause.is::<PyErr>()) => {
            Ok(source.into())
        }
        error => Err(error),
    }
}

/// Refuses a name that is built in.
#[pyfunction]
pub fn require_new(registered: Registered) -> PyResult<()> {
    Encodings::default().register(registered.encoding()).map_err(exception)
}

/// What is wrong with it, if anything.
#[pyfunction]
pub fn check_encoding(py: Python, registered: Registered) -> PyResult<Option<String>> {
    worker::run(py, &Arc::default(), move |_| match encoding::check(&registered.encoding()) {
        Err(Error::Disagreement(fault)) => Ok(Some(fault.replace("keeping_count()", "keeps_count=True"))),
        outcome => outcome.map(|()| None),
    })
}
