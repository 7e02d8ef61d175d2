//! Congruent components as an exact cover by one shape, with a derived choice for each way to lay it.

use std::ops::ControlFlow;

use itertools::{Itertools, iproduct};

use crate::base::{Lists, Result, limits};
use crate::problem::choice::Lit;
use crate::problem::components::Components;
use crate::problem::definition::Problem;
use crate::problem::forms::{Form, Forms};

impl Problem {
    /// Requires that the components all have one of these shapes, each given by all its forms. They must have a size
    /// that the rules allow.
    pub(crate) fn cover_by_one_of(
        &mut self,
        shapes: &[Vec<Form>],
        rules: &Components,
        forms: &Forms,
    ) -> Result<()> {
        let entries: usize = shapes.iter().flatten().map(Vec::len).sum();
        limits::ENTRIES.check(4 * entries * rules.graph.vertices)?;
        let (sites, incidence) = (forms.sites(), rules.graph.incidence());
        let mut covering = vec![Vec::new(); rules.graph.vertices];
        let mut joining = rules.cuts().map(|cut| vec![cut]).collect_vec();
        let mut picks = Vec::new();
        for shape in shapes {
            let pick = self.derived([]);
            picks.push(pick);
            for (digit, value) in rules.spelling(rules.vertices() / shape[0].len() as u32) {
                self.clause([Lit::negative(pick), Lit::new(digit, !value)]);
            }
            let ways =
                iproduct!(0..rules.vertices(), shape).filter_map(|(first, form)| sites.lay(form, first));
            for part in ways.filter(|part| may_be_a_part(rules, part)) {
                let laying = self.derived(part.iter().map(|&vertex| forms.points[vertex as usize]));
                if shapes.len() > 1 {
                    self.any_of([pick], [laying]);
                }
                for &vertex in &part {
                    covering[vertex as usize].push(laying);
                    for &bond in &incidence[vertex as usize] {
                        let [a, b] = rules.graph.bonds[bond].ends;
                        if a == vertex && part.contains(&b) {
                            joining[bond].push(laying);
                        }
                    }
                }
            }
        }
        self.exactly_one(picks);
        for choices in covering.into_iter().chain(joining) {
            self.exactly_one(choices);
        }
        Ok(())
    }

    /// The same for every shape that may lie on vertex 0.
    pub(crate) fn cover_by_any_shape(&mut self, rules: &Components, forms: &Forms) -> Result<()> {
        let neighbours = rules.graph.neighbours();
        let mut shapes = Vec::new();
        for number in rules.even_numbers() {
            each_connected_set(&neighbours, (rules.vertices() / number) as usize, &mut |part| {
                shapes.push(forms.of(part));
                Ok(ControlFlow::Continue(()))
            })
            .map(drop)?;
        }
        self.cover_by_one_of(&shapes.into_iter().sorted().dedup().collect_vec(), rules, forms)
    }
}

/// Whether a component may be just these vertices, which are in order.
fn may_be_a_part(rules: &Components, part: &[u32]) -> bool {
    let held = |group: &Vec<u32>| group.iter().filter(|vertex| part.binary_search(vertex).is_ok()).count();
    rules.together.iter().all(|group| [0, group.len()].contains(&held(group)))
        && rules.apart.iter().all(|group| held(group) <= 1)
}

type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> Result<ControlFlow<()>>;

/// Visits each connected set of this size that has vertex 0, once, by Redelmeier's method.
pub fn each_connected_set(neighbours: &Lists<u32>, size: usize, visit: Visit) -> Result<ControlFlow<()>> {
    let mut is_offered = vec![false; neighbours.len()];
    is_offered[0] = true;
    Growth { neighbours, size, set: Vec::new(), offers: vec![0], is_offered, visit }.grow(0)
}

struct Growth<'a> {
    neighbours: &'a Lists<u32>,
    size: usize,
    set: Vec<u32>,
    /// The vertices of the set and those next to it, in the order in which they were reached.
    offers: Vec<u32>,
    is_offered: Vec<bool>,
    visit: Visit<'a>,
}

impl Growth<'_> {
    /// The offers before `first` are taken, or turned down for good.
    fn grow(&mut self, first: usize) -> Result<ControlFlow<()>> {
        if self.set.len() == self.size {
            return (self.visit)(&self.set);
        }
        let known = self.offers.len();
        for offer in first..known {
            let vertex = self.offers[offer];
            self.set.push(vertex);
            for &next in &self.neighbours[vertex as usize] {
                if !std::mem::replace(&mut self.is_offered[next as usize], true) {
                    self.offers.push(next);
                }
            }
            if self.grow(offer + 1)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            for withdrawn in self.offers.drain(known..) {
                self.is_offered[withdrawn as usize] = false;
            }
            self.set.pop();
        }
        Ok(ControlFlow::Continue(()))
    }
}
