//! The slower search of a cover, which keeps its path and minds quotas.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::bits::Bits;
use super::cover::{Cover, Quota};
use super::matrix::{Items, Matrix, with_width};
use super::watch::Watch;
use crate::control::Control;
use crate::error::Result;
use crate::problem::Choice;
use crate::run::cpu::{Cpu, with_best_cpu};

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
    /// Each weight that occurs, the heaviest first, with the options that weigh at least as much.
    heavy: Vec<(u32, Bits<W>)>,
}

impl<'a, const W: usize> Budget<'a, W> {
    fn new(Quota { weights, total }: &'a Quota) -> Self {
        let at_least = |&least: &u32| (least, Bits::of(weights.iter().positions(|&weight| weight >= least)));
        let heavy =
            weights.iter().filter(|&&weight| weight > 0).unique().sorted().rev().map(at_least).collect();
        Budget { weights, left: *total, heavy }
    }

    #[inline(always)]
    fn affordable(&self, live: Bits<W>) -> Bits<W> {
        let too_heavy = self.heavy.iter().take_while(|(weight, _)| *weight > self.left).last();
        too_heavy.map_or(live, |(_, options)| live.without(options))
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
