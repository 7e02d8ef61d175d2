//! What an engine is given.

use std::ops::ControlFlow;

use crate::error::Result;
use crate::problem::{Problem, Symmetry};

/// A problem, and symmetries of it that an engine may use to save work.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub problem: &'a Problem,
    pub symmetry: Option<&'a dyn Symmetry>,
}

/// Receives each solution as the values of the choices.
pub type Visitor<'a> = &'a mut dyn FnMut(&[bool]) -> Result<ControlFlow<()>>;
