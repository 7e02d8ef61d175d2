//! A short search for the tilings by one shape. It fills the first vertex that is free, and gives up where there are many.

use crate::base::thresholds;
use crate::problem::{Form, Forms, Sites};

const FREE: u32 = u32::MAX;

pub struct Tiler<'a> {
    forms: &'a Forms,
    sites: Sites<'a>,
    /// For each vertex, the number of its part.
    part_of: Vec<u32>,
    /// The vertices of all the parts so far.
    covered: Vec<u32>,
    layings_left: usize,
    /// Kept only for its memory, since millions of shapes are ruled out.
    turned: Vec<Form>,
}

/// The search has ended early: it has run out of layings, or has the tilings that were wanted.
struct Halted;

impl<'a> Tiler<'a> {
    pub fn new(forms: &'a Forms) -> Self {
        Tiler {
            forms,
            sites: forms.sites(),
            part_of: vec![FREE; forms.points.len()],
            covered: Vec::new(),
            layings_left: 0,
            turned: vec![Form::new(); forms.places.len()],
        }
    }

    /// False only if no tiling has this part.
    pub fn may_tile_from(&mut self, part: &[u32]) -> bool {
        let mut turned = std::mem::take(&mut self.turned);
        for (form, places) in turned.iter_mut().zip(&self.forms.places) {
            let least =
                part.iter().map(|&vertex| places[vertex as usize]).min().expect("a part has a vertex");
            form.clear();
            form.extend(part.iter().map(|&vertex| places[vertex as usize] - least));
        }
        self.start_from(part);
        let may_tile = self.fill(0, &turned, &mut |_| Err(Halted)).is_err();
        self.turned = turned;
        may_tile
    }

    /// The part of each vertex in each tiling, unless the search is too long. The forms must differ.
    pub fn few_tilings(&mut self, shape: &[Form]) -> Option<Vec<Vec<u32>>> {
        let mut tilings = Vec::new();
        self.start_from(&[]);
        let mut keep = |part_of: &[u32]| {
            tilings.push(part_of.to_vec());
            Ok(())
        };
        self.fill(0, shape, &mut keep).ok().map(|()| tilings)
    }

    fn start_from(&mut self, part: &[u32]) {
        self.uncover(0);
        self.covered.extend(part);
        for &vertex in part {
            self.part_of[vertex as usize] = 0;
        }
        self.layings_left = thresholds::LAYINGS_OF_A_SHAPE.get();
    }

    /// All the vertices before `from` are covered.
    fn fill(
        &mut self,
        from: usize,
        shape: &[Form],
        visit: &mut dyn FnMut(&[u32]) -> Result<(), Halted>,
    ) -> Result<(), Halted> {
        let Some(first) = (from..self.part_of.len()).find(|&vertex| self.part_of[vertex] == FREE) else {
            return visit(&self.part_of);
        };
        let before = self.covered.len();
        for form in shape {
            if self.lay(form, first as u32) {
                self.layings_left = self.layings_left.checked_sub(1).ok_or(Halted)?;
                self.fill(first + 1, shape, visit)?;
            }
            self.uncover(before);
        }
        Ok(())
    }

    /// Covers what it can, and returns whether that is the whole form.
    fn lay(&mut self, form: &[i64], first: u32) -> bool {
        let part = self.covered.len() as u32;
        for &offset in form {
            match self.sites.beyond(first, offset) {
                Some(vertex) if self.part_of[vertex as usize] == FREE => {
                    self.part_of[vertex as usize] = part;
                    self.covered.push(vertex);
                }
                _ => return false,
            }
        }
        true
    }

    /// Leaves only the first so many vertices covered.
    fn uncover(&mut self, kept: usize) {
        for vertex in self.covered.drain(kept..) {
            self.part_of[vertex as usize] = FREE;
        }
    }
}
