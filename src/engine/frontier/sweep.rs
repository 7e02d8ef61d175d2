//! A problem with a sweep laid out for it: what the planner holds and runs.

use std::cell::Cell;

use itertools::Itertools;
use num_bigint::BigUint;

use super::back::{self, Archive, Diagram, Needs, Wanted};
use super::builder::{Cutoff, Headway, Hopeless};
use super::count::{self, Swept};
use super::half::{self, Half};
use super::layout::Layout;
use super::memory::Memories;
use super::order::Order;
use super::race::{self, Entrant};
use super::trace::Trace;
use super::{disk, kinds};
use crate::base::{Lists, Result};
use crate::engine::job::{Job, Visitor};
use crate::engine::run::{Method, Note, Run};
use crate::problem::{Choice, Goal, Marginals, Problem, Propagator, Tally};
use crate::store::SweepId;

#[derive(Default)]
pub struct Sweep<'a> {
    /// `None` if there is plainly no solution.
    layout: Option<Box<Layout<'a>>>,
    half: Option<Box<Half<'a>>>,
    trace: Option<Box<Trace<'a>>>,
    /// What it did in its race, which the first count takes over.
    headway: Cell<Option<Headway>>,
}

/// A finished sweep, which has given each solution a rank.
pub struct Ranking<'a>(Option<(Box<Layout<'a>>, Archive)>);

impl Ranking<'_> {
    pub fn total(&self) -> BigUint {
        self.0.as_ref().map_or(BigUint::ZERO, |(_, archive)| archive.total())
    }

    /// The values of the choices for each rank. One walk back serves them all.
    pub fn unrank(&mut self, ranks: &[BigUint], run: &Run) -> Result<Vec<Vec<bool>>> {
        let (layout, archive) = self.0.as_mut().expect("a rank is below the total");
        back::unrank(ranks, layout, archive, run)
    }
}

/// What a sweep is chosen for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Count,
    /// To count, and to walk back with the counts. That needs every solution, and not one case of each orbit.
    Ranks,
    Solutions,
    /// To count only the solutions for which the problem's last sum is the best. That total is then their grade.
    Optimum(Goal),
}

/// The ways to sweep one problem.
struct Orders<'a> {
    problem: &'a Problem,
    fixed: Vec<Option<bool>>,
    goal: Option<Goal>,
}

impl<'a> Orders<'a> {
    /// `None` if there is plainly no solution.
    fn new(problem: &'a Problem) -> Option<Self> {
        Some(Orders { problem, fixed: Propagator::new(problem)?.fixed().to_vec(), goal: None })
    }

    fn memories(&self) -> Memories<'a> {
        let mut memories = kinds::remember(self.problem, self.fixed.clone());
        memories.goal = self.goal;
        memories
    }

    fn promising(&self, purpose: Purpose) -> Vec<Order> {
        let memories = self.memories();
        let by_lines = (purpose != Purpose::Solutions).then(|| Order::line_by_line(self.problem, &memories));
        by_lines.flatten().into_iter().chain(Order::narrowest(self.problem, &memories)).collect()
    }

    fn lay_out(&self, order: Order) -> Option<Layout<'a>> {
        Layout::new(self.problem, self.memories(), order)
    }

    /// The sweep along a wrapped board, unless it is so much wider than the narrowest that its trace saves nothing.
    fn traced(&self, job: Job, narrowest: &Layout) -> Option<Sweep<'a>> {
        job.symmetry?;
        let layout = self.lay_out(Order::lengthwise(self.problem, &narrowest.memories))?;
        let trace = Trace::new(&layout, job)?;
        let excess = layout.widths.iter().max()? - narrowest.widths.iter().max()?;
        let is_narrow = excess <= 10 * i64::from(trace.saving().ilog2()) && narrowest.twins.is_empty();
        is_narrow.then(|| Sweep { trace: Some(Box::new(trace)), ..Sweep::new(layout, None, None) })
    }

    /// The winner of a race. Only a long sweep is raced against the later orders, or halved.
    fn fastest(
        &self,
        orders: Vec<Order>,
        job: Job,
        may_trace: bool,
        is_hopeless: Hopeless,
        run: &Run,
    ) -> Result<Option<Sweep<'a>>> {
        let mut layouts = orders.into_iter().filter_map(|order| self.lay_out(order));
        let Some(first) = layouts.next().map(|layout| Entrant { layout, half: None }) else {
            return Ok(None);
        };
        let Some(alone) = race::try_alone(&first, is_hopeless, &run.control)? else { return Ok(None) };
        if !alone.is_long {
            return Ok(Some(Sweep::new(first.layout, None, Some(alone.headway))));
        }
        if may_trace && let Some(sweep) = self.traced(job, &first.layout) {
            return Ok(Some(sweep));
        }
        let (swaps, all) = (half::swaps(job), [first.layout].into_iter().chain(layouts));
        let mut entrants =
            all.map(|layout| Entrant { half: Half::new(&layout, &swaps), layout }).collect_vec();
        let winner = race::run(&entrants, alone.headway, is_hopeless, &run.control)?;
        let Some(winner) = winner else { return Ok(None) };
        let Entrant { layout, half } = entrants.swap_remove(winner.index);
        let half = half.filter(|_| winner.is_halved);
        let is_in_time = half.as_ref().is_none_or(|half| winner.headway.layer.step <= half.start);
        Ok(Some(Sweep::new(layout, half, is_in_time.then_some(winner.headway))))
    }
}

impl<'a> Sweep<'a> {
    fn new(layout: Layout<'a>, half: Option<Half<'a>>, headway: Option<Headway>) -> Self {
        Sweep {
            layout: Some(Box::new(layout)),
            half: half.map(Box::new),
            trace: None,
            headway: Cell::new(headway),
        }
    }

    /// `None`, here and below, if the problem is too wide for a key. Here also if even the best starts hopelessly.
    pub fn best(job: Job<'a>, purpose: Purpose, is_hopeless: Hopeless, run: &Run) -> Result<Option<Self>> {
        let Some(orders) = Orders::new(job.problem) else { return Ok(Some(Sweep::default())) };
        let orders =
            Orders { goal: if let Purpose::Optimum(goal) = purpose { Some(goal) } else { None }, ..orders };
        orders.fastest(orders.promising(purpose), job, purpose != Purpose::Ranks, is_hopeless, run)
    }

    /// That for the best total of the problem's last sum, with no race.
    pub fn narrowest(problem: &'a Problem, goal: Goal) -> Option<Self> {
        let Some(orders) = Orders::new(problem) else { return Some(Sweep::default()) };
        let orders = Orders { goal: Some(goal), ..orders };
        let layout =
            orders.promising(Purpose::Solutions).into_iter().find_map(|order| orders.lay_out(order))?;
        Some(Sweep::new(layout, None, None))
    }

    /// A whole sweep that passes through other states than the best one, for a second opinion.
    pub fn second_best(job: Job<'a>, run: &Run) -> Result<Option<Self>> {
        let Some(orders) = Orders::new(job.problem) else { return Ok(Some(Sweep::default())) };
        let best = Sweep::best(job, Purpose::Count, &|_| false, run)?.and_then(|best| best.layout);
        let Some(best) = best else { return Ok(None) };
        let mut others = orders.promising(Purpose::Count);
        others.retain(|order| order.name != best.name);
        others.push(Order::new("backwards", best.steps.iter().rev().cloned().collect(), &best.memories));
        orders.fastest(others, Job { symmetry: None, ..job }, false, &|_| false, run)
    }

    /// The sweep that the journal's count was making. What it saved is set aside if that cannot be continued.
    pub fn resumed(job: Job<'a>, run: &Run) -> Result<Option<Self>> {
        let Some(journal) = run.journal else { return Ok(None) };
        if let Some(saved) = disk::saved_sweep(job.problem, run)? {
            if let Some(sweep) = Sweep::continuing(job, &saved) {
                return Ok(Some(sweep));
            }
            disk::set_aside(job.problem, run)?;
        }
        if let Some(saved) = journal.layer.heading(job.problem.fingerprint())? {
            if let Some(sweep) = Sweep::continuing(job, &saved.sweep) {
                return Ok(Some(sweep));
            }
            journal.layer.set_aside(&saved, &run.control)?;
            run.note(Note::LayerSetAside { layer: journal.layer.path.clone() });
        }
        Ok(None)
    }

    /// The sweep that saved a layer, if it can still be laid out, whether or not it is now the best.
    pub(super) fn continuing(job: Job<'a>, saved: &SweepId) -> Option<Self> {
        let orders = Orders::new(job.problem)?;
        let memories = orders.memories();
        let named = Order::named(job.problem, &memories, |name| saved.may_be(name));
        let swaps = half::swaps(job);
        named.filter_map(|order| orders.lay_out(order)).find_map(|layout| {
            let half = Half::new(&layout, &swaps);
            let fits = saved.fits(&layout.id()) || half.as_ref().is_some_and(|half| saved.fits(&half.id()));
            fits.then(|| Sweep::new(layout, half, None))
        })
    }

    /// After each step that is to be taken, a guess at the logarithm of the number of states.
    pub fn widths(&self) -> &[i64] {
        let widths = self.layout.as_ref().map_or(&[][..], |layout| &layout.widths);
        let end =
            self.trace.as_ref().map_or(self.half.as_ref().map(|half| half.end), |trace| trace.half_end());
        &widths[..end.unwrap_or(widths.len())]
    }

    /// Gives up at the limit, or after a phase that leaves it hopeless.
    pub fn try_count(&self, limit: Cutoff, is_hopeless: Hopeless, run: &Run) -> Result<Swept> {
        let swept = match (&self.layout, &self.trace) {
            (Some(layout), Some(trace)) => trace.count(layout, limit, is_hopeless, run)?,
            (Some(layout), None) => {
                count::count(layout, self.half.as_deref(), self.start(layout), limit, is_hopeless, run)?
            }
            (None, _) => Swept { tally: Some(Tally::default()), ..Swept::default() },
        };
        if swept.tally.is_some() {
            self.take_credit(run);
        }
        Ok(swept)
    }

    /// Visits the solutions that are wanted. False, with none visited, if it gives up as a count would.
    pub fn try_visit(
        &self,
        wanted: Wanted,
        limit: Cutoff,
        is_hopeless: Hopeless,
        run: &Run,
        visit: Visitor,
    ) -> Result<bool> {
        if let Some(layout) = &self.layout {
            let archive =
                Archive::new(layout, self.start(layout), Needs::of_a_walk(1), limit, is_hopeless, run)?;
            let Some(archive) = archive else { return Ok(false) };
            Diagram::new(layout, archive, wanted, run)?.visit(&run.control, visit)?;
        }
        self.take_credit(run);
        Ok(true)
    }

    /// `None`, here and below, if it gives up as a count would.
    pub fn try_rank(self, limit: Cutoff, is_hopeless: Hopeless, run: &Run) -> Result<Option<Ranking<'a>>> {
        let mut archive = None;
        if let Some(layout) = &self.layout {
            let needs = Needs::of_a_walk(run.settings.threads);
            archive = Archive::new(layout, self.start(layout), needs, limit, is_hopeless, run)?;
            if archive.is_none() {
                return Ok(None);
            }
        }
        self.take_credit(run);
        Ok(Some(Ranking(self.layout.zip(archive))))
    }

    /// It must not merge twins. The choices of each of the `orbits` are used equally often.
    pub fn try_marginals(
        &self,
        orbits: &Lists<Choice>,
        limit: Cutoff,
        is_hopeless: Hopeless,
        run: &Run,
    ) -> Result<Option<Marginals>> {
        let mut marginals = Marginals::none(orbits.iter().map(<[Choice]>::len).sum());
        if let Some(layout) = &self.layout {
            let needs = back::needs_of_marginals(layout, orbits, run.settings.threads);
            let archive = Archive::new(layout, self.start(layout), needs, limit, is_hopeless, run)?;
            let Some(archive) = archive else { return Ok(None) };
            marginals = back::marginals(layout, orbits, archive, run)?;
        }
        self.take_credit(run);
        Ok(Some(marginals))
    }

    pub fn merges_twins(&self) -> bool {
        self.layout.as_ref().is_some_and(|layout| !layout.twins.is_empty())
    }

    fn start(&self, layout: &Layout) -> Headway {
        self.headway.take().unwrap_or_else(|| Headway::none(layout))
    }

    fn take_credit(&self, run: &Run) {
        // The sweep is worth naming only where another may confirm it.
        let sweep = self.layout.as_ref().filter(|_| run.settings.cross_check).map(|layout| layout.name);
        run.used(Method::Frontier { sweep });
    }
}
