//! Searching a problem of at-least-one clauses, exclusions and sums with ranges, over bitsets.
//!
//! A node takes the demand with the fewest ways to meet it. Its children each make one of those options, and do
//! without the earlier ones, so no solution is met twice. What makes it quick is knowing how many more options can
//! be made at all. If those cannot meet the open clauses between them, the node is dead. And if only one is left,
//! the options that finish a solution are an intersection, which is counted and not tried.

use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bits::Bits;
use super::demands::Demands;
use super::matrix::with_width;
use super::watch::Watch;
use super::weights::{Family, Limit, Weights};
use crate::base::cpu::{Cpu, with_best_cpu};
use crate::base::{Control, Result};
use crate::problem::{Choice, Share, Tally};

/// The nodes that stand for one depth in an estimate, and the work after which it takes the rest on trust.
const SAMPLE: usize = 48;
const HOPELESS: f64 = 1e20;
/// Some milliseconds, and more than the longest descent.
const NODES_TO_PROBE: usize = 5000;

/// The solutions by their grades, to which the earlier choices have given `so_far`.
pub fn count(demands: &Demands, so_far: u32, control: &Control) -> Result<Tally> {
    // Solutions that are met a few at a time cannot outgrow a word.
    let (mut watch, mut counts) = (Watch::new(control), FxHashMap::<u32, u64>::default());
    with_width!(demands.words(), W => {
        let grades = Weights::<W>::new(demands.grades.iter().copied().enumerate());
        let mut add = |made: &Bits<W>, last: Option<&Bits<W>>, _: &mut Watch| {
            let grade = so_far + grades.of(made);
            let Some(last) = last else { return *counts.entry(grade).or_default() += 1 };
            for (more, class) in &grades.0 {
                if let options @ 1.. = class.and(last).len() {
                    *counts.entry(grade + more).or_default() += u64::from(options);
                }
            }
        };
        Search::new(demands).run(&mut watch, &mut add)
    });
    let mut tally = Tally::default();
    for (grade, count) in counts {
        tally.add(grade, count);
    }
    watch.outcome().map(|_| tally)
}

/// Visits the choices that each solution makes. Returns whether the visitor broke off.
pub fn list(
    demands: &Demands,
    control: &Control,
    visit: &mut dyn FnMut(&[Choice]) -> Result<ControlFlow<()>>,
) -> Result<bool> {
    let mut watch = Watch::new(control);
    with_width!(demands.words(), W => {
        let mut show = |made: &Bits<W>, last: Option<&Bits<W>>, watch: &mut Watch| {
            for last in last.map_or(vec![None], |last| last.members().map(Some).collect()) {
                if watch.must_end_after(1) {
                    return;
                }
                match visit(&made.members().chain(last).map(|option| demands.options[option]).collect_vec()) {
                    Ok(ControlFlow::Continue(())) => {}
                    ending => watch.end_with(ending.map(|_| true)),
                }
            }
        };
        Search::new(demands).run(&mut watch, &mut show)
    });
    watch.outcome()
}

/// The choices of a solution, if greedy descents soon come to one.
pub fn probe(demands: &Demands, rng: &mut Rng) -> Option<Vec<Choice>> {
    with_width!(demands.words(), W => {
        let made = Search::<W>::new(demands).probe(rng)?;
        Some(made.members().map(|option| demands.options[option]).collect())
    })
}

/// About what the whole search takes, in units of 20 ns. It is the same on every machine.
pub fn estimate(demands: &Demands) -> f64 {
    with_width!(demands.words(), W => Search::<W>::new(demands).estimate(), [2, 8, 32])
}

/// Receives the options that are made. Those alone are a solution, or else with any one of the last options.
type Sink<'a, const W: usize> = &'a mut dyn FnMut(&Bits<W>, Option<&Bits<W>>, &mut Watch);

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    made: Bits<W>,
    live: Bits<W>,
    /// The clauses that are not yet met.
    open: Bits<W>,
}

enum Lookahead<const W: usize> {
    Dead,
    /// Nothing can follow any of these, and each finishes a solution.
    Last(Bits<W>),
    /// Each solution below makes one of these.
    Branches(Bits<W>),
}

struct Search<const W: usize> {
    root: Node<W>,
    /// For each option, those that it rules out and the clauses that it meets.
    conflicts: Vec<Bits<W>>,
    meets: Vec<Bits<W>>,
    /// The options of each clause.
    clauses: Vec<Bits<W>>,
    quotas: Vec<Limit<W>>,
    families: Vec<Family<W>>,
    has_overlaps: bool,
    /// Scratch: the open clauses that each option meets, and for each such number the clauses of those options.
    gains: Vec<u32>,
    by_gain: Vec<Bits<W>>,
}

impl<const W: usize> Search<W> {
    fn new(demands: &Demands) -> Self {
        let options = demands.options.len();
        let (mut conflicts, mut meets) = (vec![Bits::EMPTY; options], vec![Bits::EMPTY; options]);
        for rivals in demands.exclusions.iter() {
            let set = Bits::of(rivals.iter().copied());
            for &option in rivals {
                conflicts[option] = conflicts[option].or(&set);
            }
        }
        for (clause, members) in demands.clauses.iter().enumerate() {
            for &option in members {
                meets[option].insert(clause);
            }
        }
        let quotas =
            demands.quotas.iter().map(|own| Limit::new(own.terms.iter().copied(), own.least, own.most));
        Search {
            root: Node {
                made: Bits::EMPTY,
                live: Bits::of(0..options),
                open: Bits::of(0..demands.clauses.len()),
            },
            conflicts,
            meets,
            clauses: demands.clauses.iter().map(|members| Bits::of(members.iter().copied())).collect(),
            quotas: quotas.collect(),
            families: Family::tightest(demands),
            has_overlaps: demands.has_overlaps,
            gains: vec![0; options],
            by_gain: vec![Bits::EMPTY; demands.clauses.len() + 1],
        }
    }

    fn run(&mut self, watch: &mut Watch, sink: Sink<W>) {
        with_best_cpu!(|cpu| cpu.run(
            #[inline(always)]
            || self.descend(watch, sink)
        ))
    }

    /// A solution may make thousands of options, so the path is not kept on the call stack.
    #[inline(always)]
    fn descend(&mut self, watch: &mut Watch, sink: Sink<W>) {
        let (mut node, mut path) = (self.root, Vec::new());
        while !watch.must_end_after(W as u32) {
            if self.is_solution(&node) {
                sink(&node.made, None, watch);
            }
            match self.examine(&mut node) {
                Lookahead::Dead => {}
                Lookahead::Last(options) => sink(&node.made, Some(&options), watch),
                Lookahead::Branches(options) => path.push((node, options.members())),
            }
            node = loop {
                let Some((parent, options)) = path.last_mut() else { return };
                match options.next() {
                    Some(option) => break self.branch(parent, option),
                    None => path.pop(),
                };
            };
        }
    }

    /// The child that makes the option. The node goes on without it.
    #[inline(always)]
    fn branch(&self, node: &mut Node<W>, option: usize) -> Node<W> {
        node.live.remove(option);
        let live = node.live.without(&self.conflicts[option]);
        let open = node.open.without(&self.meets[option]);
        let mut child = Node { made: node.made, live, open };
        child.made.insert(option);
        child
    }

    #[inline(always)]
    fn is_solution(&self, node: &Node<W>) -> bool {
        node.open.is_empty() && self.quotas.iter().all(|quota| quota.weights.of(&node.made) >= quota.least)
    }

    /// Also drops the options that no solution below can make.
    #[inline(always)]
    fn examine(&mut self, node: &mut Node<W>) -> Lookahead<W> {
        for quota in &self.quotas {
            let room = quota.most - quota.weights.of(&node.made);
            if room < quota.heaviest {
                node.live = node.live.without(&quota.weights.at_least(room + 1));
            }
        }
        let mut picks = node.live.len();
        for family in &self.families {
            picks = picks.min(family.picks(&node.made, &node.live));
        }
        if picks <= 1 {
            return self.finishers(node);
        }
        if self.has_overlaps && picks < node.open.len() && !self.can_cover(node, picks) {
            return Lookahead::Dead;
        }
        self.tightest(node, picks)
    }

    #[inline(always)]
    fn finishers(&self, node: &Node<W>) -> Lookahead<W> {
        let mut options = node.live;
        for clause in node.open.members() {
            options = options.and(&self.clauses[clause]);
            if options.is_empty() {
                return Lookahead::Dead;
            }
        }
        for quota in &self.quotas {
            if let need @ 1.. = quota.least.saturating_sub(quota.weights.of(&node.made)) {
                options = options.and(&quota.weights.at_least(need));
            }
        }
        Lookahead::Last(options)
    }

    /// A clause whose best option meets g of the open ones takes a g-th of a pick, or more. This is the bound of
    /// `problem::covering`, on what is left.
    #[inline(always)]
    fn can_cover(&mut self, node: &mut Node<W>, picks: u32) -> bool {
        let mut best = 0;
        for option in node.live.members() {
            let met = self.meets[option].and(&node.open);
            let gain = met.len();
            self.by_gain[gain as usize] = self.by_gain[gain as usize].or(&met);
            (self.gains[option], best) = (gain, best.max(gain));
        }
        let (mut unpriced, mut needed) = (node.open, Share::default());
        for gain in (1..=best).rev() {
            let met = std::mem::replace(&mut self.by_gain[gain as usize], Bits::EMPTY);
            if let clauses @ 1.. = met.and(&unpriced).len() {
                (unpriced, needed) = (unpriced.without(&met), needed + Share::of(clauses, gain));
            }
        }
        if !unpriced.is_empty() || needed.rounded_up() > picks {
            return false;
        }
        // An option must meet what the other picks cannot.
        if let least @ 1.. = node.open.len().saturating_sub((picks - 1) * best) {
            for option in node.live.members().filter(|&option| self.gains[option] < least) {
                node.live.remove(option);
            }
        }
        true
    }

    /// The options of the demand that has the fewest to spare, or with no demand left all that are live.
    #[inline(always)]
    fn tightest(&self, node: &Node<W>, picks: u32) -> Lookahead<W> {
        let (mut fewest, mut branches) = (u32::MAX, node.live);
        for clause in node.open.members() {
            let options = self.clauses[clause].and(&node.live);
            if options.len() < fewest {
                (fewest, branches) = (options.len(), options);
            }
        }
        for quota in &self.quotas {
            let need = quota.least.saturating_sub(quota.weights.of(&node.made));
            let (options, needed_picks) = (quota.members.and(&node.live), need.div_ceil(quota.heaviest));
            if needed_picks > picks || quota.weights.of(&options) < need {
                return Lookahead::Dead;
            }
            if need > 0 && options.len() + 1 - needed_picks < fewest {
                (fewest, branches) = (options.len() + 1 - needed_picks, options);
            }
        }
        Lookahead::Branches(branches)
    }

    /// Each step makes the option that meets the most open clauses, give or take a quarter.
    fn probe(&mut self, rng: &mut Rng) -> Option<Bits<W>> {
        let mut node = self.root;
        for _ in 0..NODES_TO_PROBE {
            if self.is_solution(&node) {
                return Some(node.made);
            }
            let options = match self.examine(&mut node) {
                Lookahead::Dead => Bits::EMPTY,
                Lookahead::Last(options) | Lookahead::Branches(options) => options,
            };
            let worth = |&option: &usize| (1 + self.meets[option].and(&node.open).len()) * rng.u32(768..1024);
            node = match options.members().max_by_key(worth) {
                Some(option) => self.branch(&mut node, option),
                None => self.root,
            };
        }
        None
    }

    /// Goes down with a random sample of each depth, as `scan` does.
    fn estimate(&mut self) -> f64 {
        let (mut rng, mut level, mut stands_for, mut work) = (Rng::with_seed(0), vec![self.root], 1.0, 0.0);
        let sums = self.quotas.len() * (1 + self.families.len());
        let mut parents = Vec::new();
        while !level.is_empty() && work < HOPELESS {
            for mut node in level.drain(..) {
                // Measured on queens, knights and two stars to a line: a set costs about 2 ns a word.
                let sets = match self.examine(&mut node) {
                    Lookahead::Branches(options) => {
                        parents.push((node, options));
                        (node.live.len() + node.open.len()) as usize
                    }
                    _ => (node.live.len() / 8) as usize,
                };
                work += stands_for * (1.0 + ((sets + sums) * W) as f64 / 10.0);
            }
            rng.shuffle(&mut parents);
            stands_for *= (parents.len() as f64 / SAMPLE as f64).max(1.0);
            for (mut node, options) in parents.drain(..).take(SAMPLE) {
                for option in options.members() {
                    level.push(self.branch(&mut node, option));
                }
            }
        }
        work
    }
}
