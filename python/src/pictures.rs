//! Pictures, and what they can be made of.

use std::sync::Arc;

use boardsat::draw::{self, ColourBy, Look, Medium, Style};
use boardsat::{Fault, Question, Result, Solution, text};
use pyo3::prelude::*;

use crate::worker;

/// An answer that can be drawn in any look.
#[pyclass(frozen, module = "boardsat._core")]
pub struct Drawable {
    question: Arc<Question>,
    draw: Arc<dyn Fn(&Look) -> draw::Picture + Send + Sync>,
}

impl Drawable {
    pub fn new(
        question: Arc<Question>,
        draw: impl Fn(&Look) -> draw::Picture + Send + Sync + 'static,
    ) -> Drawable {
        Drawable { question, draw: Arc::new(draw) }
    }

    pub fn figure(question: Arc<Question>, figure: Solution, fault: Option<Fault>) -> Drawable {
        Drawable::new(question, move |look| draw::solution(&figure, fault.as_ref(), look))
    }
}

#[pymethods]
impl Drawable {
    fn draw(
        &self,
        py: Python,
        style: Option<String>,
        colour_by: Option<String>,
        mono: bool,
        bare: bool,
        title: Option<String>,
    ) -> PyResult<Picture> {
        let (question, draw) = (self.question.clone(), self.draw.clone());
        worker::run(py, &Arc::default(), move |_| {
            let mut look = Look::default();
            (look.mono, look.bare, look.title) = (mono, bare, title);
            look.style = named("style", style, &Style::NAMES)?;
            look.colour_by = named("colour_by", colour_by, &ColourBy::NAMES)?;
            look.check(question.spec())?;
            Ok(Picture(Arc::new(draw(&look.about(&question)))))
        })
    }
}

fn named<T: Clone>(what: &str, name: Option<String>, table: &[(&str, T)]) -> Result<Option<T>> {
    name.map(|name| text::choose(what, &name, table)).transpose()
}

#[pyclass(frozen, module = "boardsat._core")]
pub struct Picture(Arc<draw::Picture>);

#[pymethods]
impl Picture {
    /// The file that a name with this ending should hold.
    fn file(&self, py: Python, ending: String) -> PyResult<Vec<u8>> {
        let picture = self.0.clone();
        worker::run(py, &Arc::default(), move |_| {
            picture.file(text::choose("ending for a picture", &ending, &Medium::ENDINGS)?)
        })
    }
}
