//! A solver that sees the variables under other signs, and perhaps other numbers.
//!
//! A solver's decisions try one sign first, so on an easy formula another order of the clauses leads to the
//! same model again. They also go by the numbers at first, which may be very lucky: kissat finds 61 queens on the
//! torus at once. A fair comparison permutes those too, but that makes a tour of 100x100 take ten times as long.

use fastrand::Rng;

use super::incremental::{Incremental, Judge};
use crate::base::Result;
use crate::problem::{Lit, substituted};

pub struct Scrambled {
    inner: Box<dyn Incremental>,
    /// What each variable is to the solver.
    images: Vec<Lit>,
    rng: Rng,
    renumbers: bool,
    buffer: Vec<Lit>,
}

impl Scrambled {
    /// The solver must have no variables yet. Seed 0 leaves it as it is.
    pub fn wrap(inner: Box<dyn Incremental>, seed: u64, renumbers: bool) -> Box<dyn Incremental> {
        if seed == 0 {
            return inner;
        }
        let rng = Rng::with_seed(seed);
        Box::new(Scrambled { inner, images: Vec::new(), rng, renumbers, buffer: Vec::new() })
    }

    fn fill_buffer(&mut self, lits: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(lits.iter().map(|&lit| substituted(lit, &self.images)));
    }
}

impl Incremental for Scrambled {
    fn grow(&mut self, variables: u32) {
        let first = self.images.len();
        for variable in first as u32..variables {
            self.images.push(Lit::new(variable, self.rng.bool()));
        }
        if self.renumbers {
            self.rng.shuffle(&mut self.images[first..]);
        }
        self.inner.grow(variables);
    }

    fn add_clause(&mut self, clause: &[Lit]) {
        self.fill_buffer(clause);
        self.inner.add_clause(&self.buffer);
    }

    fn solve_under(&mut self, assumptions: &[Lit]) -> Result<bool> {
        self.fill_buffer(assumptions);
        self.inner.solve_under(&self.buffer)
    }

    fn value(&self, variable: u32) -> bool {
        let image = self.images[variable as usize];
        self.inner.value(image.vidx32()) == image.is_pos()
    }

    fn conflicts(&self) -> Option<u64> {
        self.inner.conflicts()
    }

    fn decisions(&self) -> Option<u64> {
        self.inner.decisions()
    }

    fn enumerate(&mut self, judge: Judge) -> Result<bool> {
        let mut originals = self.images.clone();
        for (variable, image) in (0..).zip(&self.images) {
            originals[image.vidx()] = Lit::new(variable, image.is_neg());
        }
        let mut own_values = Vec::new();
        self.inner.enumerate(&mut |values, decisions, clause| {
            own_values.clear();
            own_values.extend(self.images.iter().map(|image| values[image.vidx()] == image.is_pos()));
            self.buffer.clear();
            self.buffer.extend(decisions.iter().map(|&lit| substituted(lit, &originals)));
            let flow = judge(&own_values, &self.buffer, clause)?;
            for lit in clause {
                *lit = substituted(*lit, &self.images);
            }
            Ok(flow)
        })
    }
}
