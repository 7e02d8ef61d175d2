//! The slower search of a cover, which keeps its path and minds quotas.

use std::ops::ControlFlow;

use super::bits::Bits;
use super::cover::{Cover, Quota};
use super::matrix::{Items, Matrix, with_width};
use super::watch::Watch;
use super::weights::Weights;
use crate::base::cpu::{Cpu, with_best_cpu};
use crate::base::{Control, Result};
use crate::problem::Choice;

/// Receives the choices of each cover.
type Visitor<'a> = &'a mut dyn FnMut(&[Choice]) -> Result<ControlFlow<()>>;

/// Visits the covers that meet the quotas. Returns whether the visitor broke off.
pub fn list(cover: &Cover, control: &Control, visit: Visitor) -> Result<bool> {
    let watch = Watch::new(control);
    let (options, items) = (0..cover.options.len(), Items::of(0..cover.items.len()));
    with_best_cpu!(|cpu| {
        with_width!(cover.words(), W => {
            let budgets = cover.quotas.iter().map(Budget::<W>::new).collect();
            let mut lister = Lister { cover, budgets, path: Vec::new(), watch, visit };
            lister.list(&Matrix::new(cover), &Bits::of(options), items, cpu);
            lister.watch.outcome()
        })
    })
}

/// What is left of a quota.
struct Budget<'a, const W: usize> {
    weights: &'a [u32],
    left: u32,
    by_weight: Weights<W>,
}

impl<'a, const W: usize> Budget<'a, W> {
    fn new(Quota { weights, total }: &'a Quota) -> Self {
        let terms = weights.iter().copied().enumerate().filter(|term| term.1 > 0);
        Budget { weights, left: *total, by_weight: Weights::new(terms) }
    }

    #[inline(always)]
    fn affordable(&self, live: Bits<W>) -> Bits<W> {
        live.without(&self.by_weight.at_least(self.left + 1))
    }
}

struct Lister<'a, const W: usize> {
    cover: &'a Cover,
    budgets: Vec<Budget<'a, W>>,
    path: Vec<Choice>,
    watch: Watch<'a>,
    visit: Visitor<'a>,
}

impl<const W: usize> Lister<'_, W> {
    #[inline(always)]
    fn list(&mut self, matrix: &Matrix<W>, live: &Bits<W>, open: Items, cpu: impl Cpu) {
        if self.watch.must_end_after(1) {
            return;
        }
        if open.is_empty() {
            if self.budgets.iter().all(|budget| budget.left == 0) {
                match (self.visit)(&self.path) {
                    Ok(ControlFlow::Continue(())) => {}
                    ending => self.watch.end_with(ending.map(|_| true)),
                }
            }
            return;
        }
        for option in matrix.tightest(live, open).members() {
            let row = &matrix.rows[option];
            let mut live = live.without(&row.conflicts);
            for budget in &mut self.budgets {
                budget.left -= budget.weights[option];
                live = budget.affordable(live);
            }
            self.path.push(self.cover.options[option]);
            cpu.run(
                #[inline(always)]
                || self.list(matrix, &live, open.without(&row.items), cpu),
            );
            self.path.pop();
            for budget in &mut self.budgets {
                budget.left += budget.weights[option];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn only_the_options_that_fit_what_is_left_stay_live() {
        let quota = Quota { weights: vec![0, 2, 900_000, 2, 5], total: 0 };
        for (left, fitting) in
            [(0, &[0][..]), (2, &[0, 1, 3]), (899_999, &[0, 1, 3, 4]), (900_000, &[0, 1, 2, 3, 4])]
        {
            let budget = Budget::<1> { left, ..Budget::new(&quota) };
            assert_eq!(budget.affordable(Bits::of(0..5)).members().collect_vec(), fitting);
        }
    }
}
