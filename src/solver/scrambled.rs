//! A solver that sees some of the variables with the other sign.
//!
//! A solver's decisions try one sign first, so on an easy formula another order of the clauses leads to the
//! same model again. Permuting the variables as well makes a tour of 100x100 take ten times as long.

use fastrand::Rng;

use super::incremental::Incremental;
use crate::error::Result;
use crate::problem::Lit;

pub struct Scrambled {
    inner: Box<dyn Incremental>,
    /// What each variable is to the solver.
    images: Vec<Lit>,
    clause: Vec<Lit>,
}

impl Scrambled {
    /// Seed 0 leaves the solver as it is.
    pub fn wrap(inner: Box<dyn Incremental>, variables: u32, seed: u64) -> Box<dyn Incremental> {
        if seed == 0 {
            return inner;
        }
        let mut rng = Rng::with_seed(seed);
        let images = (0..variables).map(|variable| Lit::new(variable, rng.bool())).collect();
        Box::new(Scrambled { inner, images, clause: Vec::new() })
    }
}

impl Incremental for Scrambled {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clause.clear();
        for lit in clause {
            let image = self.images[lit.vidx()];
            self.clause.push(if lit.is_pos() { image } else { !image });
        }
        self.inner.add_clause(&self.clause);
    }

    fn solve(&mut self) -> Result<bool> {
        self.inner.solve()
    }

    fn value(&self, variable: u32) -> bool {
        let image = self.images[variable as usize];
        self.inner.value(image.vidx32()) == image.is_pos()
    }
}
