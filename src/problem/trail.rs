//! The values of the choices so far, and the order in which they got them.

use super::choice::Lit;

#[derive(Default)]
pub struct Trail {
    pub values: Vec<Option<bool>>,
    pub lits: Vec<Lit>,
}

impl Trail {
    pub fn is_open(&self, lit: Lit) -> bool {
        self.values[lit.vidx()].is_none()
    }

    /// Makes a literal true, unless it is false. Returns whether it is true now.
    pub fn set(&mut self, lit: Lit) -> bool {
        if let Some(value) = self.values[lit.vidx()] {
            return value == lit.is_pos();
        }
        self.values[lit.vidx()] = Some(lit.is_pos());
        self.lits.push(lit);
        true
    }
}
