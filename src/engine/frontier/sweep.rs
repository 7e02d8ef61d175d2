//! A problem with a sweep laid out for it: what the planner holds and runs.

use super::builder::{Builder, Cutoff};
use super::count::{self, Swept};
use super::layout::Layout;
use super::memory::Memories;
use super::order::{DIRECTIONS, Order};
use super::{kinds, saver};
use crate::error::Result;
use crate::journal::SweepId;
use crate::problem::{Partial, Problem, Tally};
use crate::run::{Method, Run};

pub struct Sweep<'a> {
    /// `None` if there is plainly no solution.
    layout: Option<Box<Layout<'a>>>,
}

impl<'a> Sweep<'a> {
    /// `None`, here and below, if the problem is too wide for a key.
    pub fn best(problem: &'a Problem) -> Option<Self> {
        Sweep::new(problem, |memories| Order::ranked(problem, memories, 0))
    }

    /// A sweep that passes through other states than the best one, for a second opinion.
    pub fn second_best(problem: &'a Problem) -> Option<Self> {
        Sweep::new(problem, |memories| Order::ranked(problem, memories, 1))
    }

    /// The sweep that saved a layer, if it can still be laid out, whether or not it is now the best.
    pub fn continuing(problem: &'a Problem, saved: &SweepId) -> Option<Self> {
        let named = DIRECTIONS.iter().filter(|direction| saved.may_be(direction.name));
        let mut sweeps = named.filter_map(|direction| {
            Sweep::new(problem, |memories| Order::along(problem, memories, direction))
        });
        sweeps.find(|sweep| sweep.layout.as_ref().is_some_and(|layout| saved.fits(&saver::identify(layout))))
    }

    fn new(problem: &'a Problem, pick: impl Fn(&Memories) -> Order) -> Option<Self> {
        let Some(root) = Partial::new(problem) else { return Some(Sweep { layout: None }) };
        let memories = kinds::remember(problem, root.fixed().to_vec());
        let order = pick(&memories);
        Some(Sweep { layout: Some(Box::new(Layout::new(problem, memories, order)?)) })
    }

    /// After each step, a guess at the logarithm of the number of states.
    pub fn widths(&self) -> &[i64] {
        self.layout.as_ref().map_or(&[], |layout| &layout.widths)
    }

    pub fn count(&self, run: &Run) -> Result<Tally> {
        Ok(self
            .try_count(Cutoff::NONE, &|_| false, run)?
            .tally
            .expect("a sweep with no limit does not give up"))
    }

    /// Gives up at the limit, or after a phase that leaves it hopeless.
    pub fn try_count(
        &self,
        limit: Cutoff,
        is_hopeless: &dyn Fn(&Builder) -> bool,
        run: &Run,
    ) -> Result<Swept> {
        let swept = match &self.layout {
            Some(layout) => count::count(layout, limit, is_hopeless, run)?,
            None => Swept { tally: Some(Tally::default()), ..Swept::default() },
        };
        if swept.tally.is_some() {
            // The sweep is worth naming only where another may confirm it.
            let sweep = self.layout.as_ref().filter(|_| run.settings.cross_check).map(|layout| layout.name);
            run.used(Method::Frontier { sweep });
        }
        Ok(swept)
    }
}
